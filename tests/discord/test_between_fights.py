"""A campaign's party between its fights, with everybody busy at once."""

from contextlib import asynccontextmanager

import pytest

from roundkeeper.campaigns.loot import SetLoot
from roundkeeper.campaigns.shops import Listing, OpenShop
from roundkeeper.discord.messages import Press
from roundkeeper.live.actor import Actor, Role
from roundkeeper.service.players import SetApproval
from tests.discord.tables import BOTS, a_table, buttons, choices, controls, in_a_loop
from tests.posts.tables import tattlers

CAMPAIGNS_GM = Actor(Role.GM, campaign="1")


@asynccontextmanager
async def after_a_fight(folder):
    """Of Paper Story. Ada and Bo have 100 Coins each, and a rope costs 10."""
    async with a_table(folder) as table:
        await table.begin(tattlers(), controls=BOTS, campaign="Saga")
        await table.gm.do("end fight party")
        while not table.fight.finished:
            table.elsewhere("")
        table.service.execute(CAMPAIGNS_GM, OpenShop([Listing("rope", 10)]))
        await table.catch_up()
        yield table


async def buy_rope(person):
    await person.slash("loot")
    return await person.choose("rope")


def press_of(person, label):
    (button,) = [one for one in controls(person.seen) if one.get("label", "").startswith(label)]
    return Press.read(button["custom_id"])


@in_a_loop
async def test_two_players_level_up_at_once(tmp_path):
    async with after_a_fight(tmp_path) as table:
        ann, bob = table.ann, table.bob
        await table.gm.slash("downtime", words="experience 100")
        assert await ann.offers("downtime", "words", "lev") == ["lev", "level"]
        assert "level Bo" in await table.gm.offers("downtime", "words", "lev")
        for person in (ann, bob):
            await person.slash("downtime", words="level heart")
        await table.restart()
        for person in (ann, bob):
            for _ in range(5):
                if "Done." in await person.press("Suggested"):
                    break
        assert table.log.count("Ada raises Heart") == table.log.count("Bo raises Heart") == 1


@in_a_loop
async def test_an_activity_is_dropped_once_what_it_showed_is_untrue(tmp_path):
    async with after_a_fight(tmp_path) as table:
        assert "Ada has 100 Coins" in await table.gm.slash("downtime", words="coins ada")
        await buy_rope(table.ann)
        assert "nothing was done" in await table.gm.press("Suggested")
        assert "Ada has 90 Coins" in await table.gm.slash("downtime", words="coins ada")
        await table.gm.slash("downtime")
        assert any("check" in one["label"].lower() for _, one in choices(table.gm.seen))


@in_a_loop
async def test_every_way_to_a_sheet_shows_what_was_bought_since_the_fight(tmp_path):
    async with after_a_fight(tmp_path) as table:
        await buy_rope(table.ann)
        for sheet in (table.ann.slash("sheet"), table.ann.do("sheet"), table.gm.do("sheet ada")):
            assert "**Coins:** 90" in await sheet


@in_a_loop
async def test_things_and_money_are_given_once(tmp_path):
    async with after_a_fight(tmp_path) as table:
        ann = table.ann
        for _ in range(2):
            await buy_rope(ann)
        await ann.press("Give")
        await ann.choose("Bo")
        giving = Press.read(next(one["value"] for _, one in choices(ann.seen) if "rope" in one["label"]))
        assert "Ada gives rope to Bo" in await ann.choose("rope")
        table.send_again(ann, giving)
        await ann.press("Give")
        await ann.choose("Bo")
        assert "above 0" in await ann.fill("Some of the 80 Coins", "lots")
        assert "Ada has 80" in await ann.fill("Some of the 80 Coins", "81")
        assert "50 Coins" in await ann.fill("Some of the 80 Coins", "30")
        theirs = await table.bob.slash("loot")
        assert "130 Coins" in theirs
        assert theirs.count("rope") == table.log.count("Ada gives rope to Bo") == 1
        assert "\u00d72" not in theirs


@in_a_loop
async def test_only_the_gm_undoes_a_purchase_and_a_second_press_undoes_nothing(tmp_path):
    async with after_a_fight(tmp_path) as table:
        for _ in range(2):
            await buy_rope(table.ann)
        assert not any(label.startswith("Undo") for label in buttons(table.ann.seen))
        await table.gm.slash("loot")
        undo = press_of(table.gm, "Undo")
        assert "Only the GM" in table.send_again(table.ann, undo)
        assert "Undone: Ada buys rope" in await table.gm.press("Undo")
        assert "Undone" not in table.send_again(table.gm, undo)
        assert "90 Coins" in await table.ann.slash("loot")
        assert table.log.count("The GM takes back") == 1


@pytest.mark.parametrize("answer", ["Approve", "Decline"])
@in_a_loop
async def test_a_player_is_told_of_the_gms_answer(answer, tmp_path):
    async with after_a_fight(tmp_path) as table:
        table.service.execute(CAMPAIGNS_GM, SetLoot(["key"]))
        table.service.execute(CAMPAIGNS_GM, SetApproval("all"))
        await buy_rope(table.bob)
        assert "Withdrawn" in await table.bob.press("Withdraw")
        await table.bob.choose("key")
        pinged = table.pings(table.bob)
        await table.gm.slash("loot")
        await table.gm.press(answer)
        assert f"{answer}d: Bo takes key" in table.log
        assert table.pings(table.bob) == pinged + 1


@in_a_loop
async def test_a_scene_hears_what_an_activity_did_and_suggests_no_end(tmp_path):
    async with after_a_fight(tmp_path) as table:
        await table.gm.slash("gm start", scene=True)
        assert not any(label.startswith("Suggested") for label in buttons(table.gm.seen))
        await table.gm.slash("downtime", words="experience 100")
        assert table.log.count("Bo has earned a level") == 1
        await buy_rope(table.ann)
        assert table.log.count("Ada buys rope") == 1


@in_a_loop
async def test_the_state_is_not_buried_by_the_last_round(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin("action-points-easy", controls=BOTS, campaign="Saga")
        await table.gm.do("say The ford is quiet")
        await table.gm.do("damage enemies 99")
        assert table.state.id in [one.id for one in table.public[-2:]]


@in_a_loop
async def test_a_long_list_turns_with_its_menu(tmp_path):
    async with a_table(tmp_path) as table:
        await table.begin("dungeons-of-olde-easy", campaign="Saga", scene=True)
        await table.ann.slash("act")
        await table.ann.choose("Try a check")
        await table.gm.slash("act")
        for person in (table.ann, table.gm):
            for _ in range(2):
                shown = await person.choose("More")
            labels = [one["label"] for menu, one in choices(person.seen) if menu == "menu0"]
            assert all(label in shown for label in labels[1:])
            assert "Axes" not in shown
        assert "End the scene" in shown
