"""Queued turns and activities, put together press by press."""

import re

import pytest

from roundkeeper import Forbidden, Reply
from roundkeeper.discord.messages import Press
from roundkeeper.live.records import Wish
from tests.discord.tables import BOTS, a_table, choices, in_a_loop, skirmish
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
        await table.gm.do("end party")
        while not table.fight.finished:
            table.elsewhere("")
        gm = table.gm
        assert "Ada, between fights" in await table.ann.slash("downtime")
        assert "Coins" not in [one["label"] for _, one in choices(table.ann.seen)]
        await gm.slash("loot")
        await gm.press("Between fights")
        assert "Ada has 100 Coins" in await gm.choose("Coins")
        await table.restart()
        await gm.choose("Spend")
        spending = Press.read(choices(gm.seen)[0][1]["value"])._replace(amount="7")
        assert "done already" in table.send_again(table.ann, spending)
        assert "Done." in await gm.choose("7 ")
        assert "done already" in table.send_again(gm, spending)
        assert "Ada has 93 Coins" in await gm.slash("downtime", words="coins ada")


@in_a_loop
async def test_a_live_allotment_among_many_is_shared_out_from_one_menu(tmp_path):
    data = tattlers()
    data["enemies"][0]["count"] = 5
    async with a_table(tmp_path) as table:
        await table.begin(data | {"party": data["party"][:1]}, controls=BOTS, by_post=True)
        await table.ann.do("dice real; tattle; good")
        await table.ann.choose("Divide")
        await table.ann.choose("Imp 5: 1")
        assert "Imp 5: 1 of 2" in await table.ann.choose("Imp 1: 1")
        await table.ann.press("Done")
        assert [one.tattled for one in table.fight.everyone[1:]] == [1, 0, 0, 0, 1]
