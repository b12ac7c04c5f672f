"""Who may do what, what stays secret, and channels that refuse the bot."""

import json
import re

from roundkeeper.discord.messages import Press
from roundkeeper.service.seats import AddSeat
from roundkeeper.service.service import THE_GM
from tests.discord.tables import BOTS, Person, a_table, choices, in_a_loop, skirmish, text


@in_a_loop
async def test_nobody_acts_for_another_or_in_another_server(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(skirmish(), controls=BOTS, campaign="Saga")
        await table.ann.slash("act")
        defend = Press.read(
            next(one["value"] for _, one in choices(table.ann.seen) if one["label"] == "Defend")
        )
        guild, eve, revision = table.env.create_guild("Elsewhere"), table.join("eve"), table.fight.revision
        abroad = guild.create_text_channel("theirs")

        forged = table.send_again

        assert "for somebody else" in forged(table.bob, defend)
        assert "for somebody else" in forged(eve, defend)
        assert "Nothing is played" in forged(table.ann, defend, guild, abroad)
        assert "Only the GM" in forged(table.ann, Press("redo"))
        assert "own characters" in await table.bob.slash("queue", moves="defend", character="Ada")
        assert "not for this seat" in await table.ann.do("/damage rat 1 5")
        assert "play nobody" in await eve.slash("loot")
        assert "Only the GM" in await table.ann.slash("gm untie")
        assert await table.ann.offers("gm tie", "table", "") == []
        assert table.fight.revision == revision

        gm = Person(table, guild.add_member(table.gm.member.user), abroad)
        assert "another server" in await gm.slash("gm tie", table="Saga")
        assert "another server" in await gm.slash("gm tie", table=table.fight.id)
        assert "another server" in await gm.slash("gm start", encounter="action-points-easy", campaign="Saga")
        await table.ann.slash("act")
        await table.gm.slash("gm unseat", player=table.ann.member)
        assert "for somebody else" in await table.ann.choose("Defend")


@in_a_loop
async def test_a_claim_joins_the_seat_that_has_a_link_and_takes_from_another_user(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(skirmish(), seated=False, controls=BOTS)
        gm = THE_GM.at(table.fight.id)
        linked = table.service.read.seat(gm, table.service.execute(gm, AddSeat(["Ada"])))
        await table.ann.slash("claim", character="ada")
        assert "share the seat of Ada" in table.log
        await table.gm.press("Allow", table.public[-1])
        assert linked.token in await table.ann.slash("link")
        await table.bob.slash("claim", character="ada")
        assert "ann would lose it" in table.log
        await table.gm.press("Allow", table.public[-1])
        assert {one.name: one.sittings[gm.fight] for one in table.service.read.seats(gm)} == {
            "ann": (),
            "bob": ("ada",),
        }
        await table.gm.slash("gm start", file=table.upload(skirmish()))
        assert table.service.read.seats(THE_GM.at(table.fight.id))[1].sittings[table.fight.id] == ("ada",)


@in_a_loop
async def test_names_ping_nobody(tmp_path):
    async with a_table(tmp_path) as table:
        data = skirmish()
        data["party"][0]["name"] = f"@everyone <@{table.bob.id}> **"
        await table.begin(data, controls=BOTS)
        pinged = table.pings(table.bob)
        await table.ann.do(f"roll d6 # @here <@{table.bob.id}>")
        assert "here" in table.log
        assert not re.search("@everyone|@here", table.log + text(table.state))
        sent = [
            one.json
            for one in table.env.http_requests
            if re.search("/messages|/webhooks", one.path) and one.json
        ]
        assert {tuple(one["allowed_mentions"]["parse"]) for one in sent} == {()}
        assert table.pings(table.bob) == pinged


@in_a_loop
async def test_a_free_roll_is_only_a_roll_whatever_follows_a_semicolon(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(skirmish(), controls=BOTS)
        await table.ann.slash("roll", dice="d1 # hold; defend")
        assert table.log.endswith("Ada rolls 1d1 (hold; defend): 1.")
        assert "poison" in await table.gm.slash("roll", dice="d20 # trap; roll d6 # poison", secret=True)
        await table.gm.slash("roll", dice="d20; roll d6 # poison", secret=True)
        assert "poison" not in table.log


async def all_that_players_get(folder, health, lurker, edits):
    data = skirmish()
    data["enemies"] = [data["enemies"][0] | {"health": health, "notes": lurker}]
    data["enemies"].append(
        data["enemies"][0] | {"name": lurker, "count": 1, "hidden": True, "at": [7, health % 6]}
    )
    async with a_table(folder) as table:
        await table.begin(data, controls=BOTS)
        ann, got = table.ann, []
        for edit, words in zip(edits, ["board", "attack", "sheet rat 1; odds; log"], strict=True):
            start = len(table.env.http_requests)
            await table.gm.do(edit)
            got.append([one.path for one in table.env.http_requests[start:] if "/channels/" in one.path])
            start = len(table.env.http_requests)
            got += [await ann.offers("do", "words", "sheet "), await ann.do(words), await ann.slash("act")]
            await ann.choose("Move")
            got += [await ann.slash("queue")]
            got += [[one.method, one.json] for one in table.env.http_requests[start:]]
        got += [
            await ann.do("attack rat 1"),
            table.log,
            text(table.state),
            (await table.state.attachments[0].read()).hex(),
        ]
        # Discord's own ids hold the time and count everything, and a nonce is made of one.
        return re.sub(r'\d{17,20}|"nonce": "\w+"', "ID", json.dumps(got))


@in_a_loop
async def test_players_get_the_same_bytes_whatever_the_secrets(tmp_path):
    one = await all_that_players_get(
        tmp_path / "one", 30, "Troll", ["note Soon", "set troll health 3", "undo"]
    )
    other = await all_that_players_get(
        tmp_path / "other", 41, "Wyrm", ["log", "add rat hidden", "sheet wyrm"]
    )
    assert "% to hit" in one
    assert one == other


@in_a_loop
async def test_posts_wait_for_a_channel_that_refuses_them(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(skirmish(), controls=BOTS)
        await table.state.delete()
        table.env.inject_error(
            "POST", "/channels/*/messages", status=403, code=50013, message="Missing Permissions"
        )
        await table.ann.do("attack rat 1")
        assert "Ada uses Attack" not in table.log
        assert "Missing Permissions" in await table.gm.slash("act")
        assert table.log.count("Ada uses Attack") == 1
        assert "Ada" in text(table.state)
        table.env.inject_error(
            "POST", "/channels/*/messages", status=404, code=10003, message="Unknown Channel"
        )
        await table.gm.do("say Hello")
        assert "Nothing is played" in await table.ann.slash("act")
        assert len(table.reports) == 2
