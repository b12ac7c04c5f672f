"""Queued turns and activities, put together press by press."""

import re

import pytest

from roundkeeper import Forbidden, Reply
from roundkeeper.discord.messages import Press
from roundkeeper.live.records import Wish
from tests.discord.tables import BOTS, a_table, choices, in_a_loop, skirmish, text
from tests.posts.tables import tattlers


@in_a_loop
async def test_a_turn_is_queued_with_the_live_menus_across_a_restart(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(skirmish(), controls=BOTS, by_post=True)
        bob = table.bob
        assert re.search(r"Attack\*\* 3 AP .* \d+%", await bob.press("Queue my turn", table.state))
        await bob.fill("Narrate", "Mine!")
        assert re.search(r"Rat 2 .* \d+% to hit", await bob.choose("Attack"))
        pressed = Press.read(next(one["value"] for _, one in choices(bob.seen) if one["label"] == "Rat 2"))
        await table.restart()
        assert "Attack Rat 2" in await bob.choose("Rat 2")
        assert "done already" in table.send_again(bob, pressed)
        with pytest.raises(Forbidden):
            table.send_again(table.ann, pressed)
        await bob.choose("Defend")
        assert "Defend\n" not in await bob.press("Remove the last")
        await bob.press("Fallback")
        await bob.fill("Type\u2026", "defend; pass")
        await bob.press("The rest: ask me")
        assert table.fight.queued_turn("bo") is None
        assert "queued turn is waiting" in await bob.press("Queue the turn")
        turn = table.fight.queued_turn("bo").turn
        assert turn.moves == [Reply("attack", "rat-2", narration="Mine!")]
        assert ([one.action for one in turn.fallback], turn.otherwise) == (["defend", "pass"], "bot")
        assert "Mine!" not in table.log
        assert "Attack Rat 2" in await bob.slash("queue")
        assert "no queued turn" in await bob.press("Unqueue")


@in_a_loop
async def test_wishes_are_pressed_or_typed_to_the_same_end(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(tattlers(), controls=BOTS, by_post=True)
        who, person = ("bo", table.bob) if table.fight.waiting_for() == ["ada"] else ("ada", table.ann)
        await person.slash("queue")
        assert "hangs on the roll" in await person.choose("Tattle")
        await person.choose("Imp 2: up to 1")
        assert "With 3: Imp 2 \u00d71, Imp 1 \u00d72" in await person.choose("Imp 1: all")
        await person.press("Queue the turn")
        pressed = table.fight.queued_turn(who).turn.moves
        assert pressed[1].wishes == [Wish("imp-2", 1), Wish("imp-1")]
        assert "tattle; Divide Imp 1" in await person.offers("queue", "moves", "tattle; div")
        assert "With 3" in await person.slash("queue", moves="tattle; divide imp 2 up to 1, then imp 1")
        assert table.fight.queued_turn(who).turn.moves == pressed


@in_a_loop
async def test_an_activity_is_answered_from_menus_and_done_once(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(tattlers(), controls=BOTS, campaign="Saga")
        await table.gm.do("set ada hp 0; end fight party")
        while not table.fight.finished:
            table.elsewhere("")
        gm = table.gm
        assert "Ada, between fights" in await table.ann.slash("downtime")
        assert "Coins" not in [one["label"] for _, one in choices(table.ann.seen)]
        await gm.slash("loot")
        await gm.press("Between fights")
        assert "in no state" in await gm.choose("Craft")
        assert "Ada has 100 Coins" in await gm.choose("Coins")
        await table.restart()
        await gm.choose("Spend")
        spending = Press.read(choices(gm.seen)[0][1]["value"])._replace(amount="7")
        assert "done already" in table.send_again(table.ann, spending)
        assert "Done." in await gm.choose("7 ")
        assert "done already" in table.send_again(gm, spending)
        assert "Ada has 93 Coins" in await gm.slash("downtime", words="coins ada")
        assert "Ada spends" not in table.log


@in_a_loop
async def test_the_channel_follows_the_party_between_fights(tmp_path):
    data = tattlers()
    data["party"][0] |= {"name": "Ada Quill"}
    async with a_table(tmp_path) as table:
        await table.begin(data, seated=False, controls=BOTS, campaign="Saga")
        gm = table.gm
        await gm.do("set ada hp 7; end fight party")
        while not table.fight.finished:
            table.elsewhere("")
        assert "Ada Quill has" in await gm.slash("downtime", words="coins ada")
        assert "Ada Quill** HP 7/10" in text(table.state)
        await gm.slash("downtime", words="rest")
        assert table.log.count("Ada Quill rests") == 1
        assert "Ada Quill** HP 10/10" in text(table.state)
        await gm.slash("downtime", words="experience")
        assert "Give a number" in await gm.fill("Type it", "lots")
        await gm.fill("Type it", "100")
        assert "Bo has earned a level" in table.log


@in_a_loop
async def test_a_queued_dismissal_keeps_its_meaning_when_another_status_ends(tmp_path):
    data = tattlers()
    data["party"][1] |= {
        "skills": {"heal": 3},
        "techniques": [{"name": "Shoo", "traits": "Dismiss, Harmless"}],
    }
    data["party"][0] |= {"statuses": "Weakened (Attack) 1 for 5 turns, Weakened (Defense) 1 for 5 turns"}
    async with a_table(tmp_path) as table:
        await table.begin(data, controls=BOTS, by_post=True)
        await table.bob.do("ask detail")
        await table.bob.slash("queue")
        await table.bob.fill("Type\u2026", "shoo ada; dismiss weakened defense")
        table.elsewhere("clear weakened attack on ada")
        assert "Dismiss Weakened Defense" in await table.bob.slash("queue")


@in_a_loop
async def test_a_slip_keeps_the_choice_and_a_failed_queued_turn_is_explained(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin(skirmish(), controls=BOTS, by_post=True)
        assert "next turn is queued" in await table.bob.slash("queue", moves="attack rat 2")
        await table.ann.slash("act")
        await table.ann.choose("Attack")
        assert "which target?" in await table.ann.fill("Type it", "dragon")
        table.elsewhere("remove rat 2")
        reply = await table.ann.do("attack rat 1; end")
        assert "Waiting for Bo" in reply
        assert "Nothing is asked" not in reply
        assert "Nothing is asked" in await table.ann.do("end")
        assert "not possible" not in reply
        assert "was not possible" in await table.bob.slash("act")


@in_a_loop
async def test_a_live_allotment_among_many_is_shared_out_from_one_menu(tmp_path):
    data = tattlers()
    data["enemies"][0]["count"] = 5
    async with a_table(tmp_path) as table:
        await table.begin(data | {"party": data["party"][:1]}, controls=BOTS, by_post=True)
        await table.ann.do("dice real; tattle; good")
        await table.ann.choose("Imp 5: 1")
        assert "Imp 5: 1 of 2" in await table.ann.choose("Imp 1: 1")
        await table.ann.press("Done")
        assert [one.tattled for one in table.fight.everyone[1:]] == [1, 0, 0, 0, 1]
