"""A GM at a laptop and two players on phones, from the invitation to the second fight."""

import pytest
from playwright.sync_api import expect

from roundkeeper import Fight
from roundkeeper.campaigns.belongings import Belongings
from roundkeeper.campaigns.commands import SetFate, WriteSheet
from roundkeeper.campaigns.shops import Listing, OpenShop
from roundkeeper.engine.state import PARTY
from roundkeeper.service.players import Invite, SetApproval
from roundkeeper.web.examples import examples_of, installed_games, starter_of
from tests.campaigns.evenings import Evening, win
from tests.campaigns.parties import finish, found
from tests.live.fights import delete
from tests.web.browsing import PHONE, serious_violations

pytestmark = pytest.mark.browser
expect.set_options(timeout=15_000)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def live(page):
    page.wait_for_selector("body[data-link=live]")
    return page


def at_the_table(number, *pages):
    for page in pages:
        page.wait_for_selector(f"body[data-fight='{number}'][data-link=live]")


def join(open_page, game, gm, player, character):
    phone = open_page(gm.get_by_label("The invitation", exact=True).input_value(), PHONE)
    phone.get_by_label("Your name").fill(player)
    phone.get_by_role("button", name="Ask to join").dblclick()
    phone.get_by_text("Keep this link.").wait_for()
    press(gm, f"Let in {player}")
    phone.get_by_role("link", name="Make a character").click()
    phone.get_by_label("Name", exact=True).first.fill(character)
    if game.newcomer:
        phone.get_by_label("Name", exact=True).first.blur()
        phone.get_by_role("navigation", name="Steps").get_by_role("button").last.click()
    else:
        phone.get_by_role("region", name="As it will play").get_by_role("heading", name=character).wait_for()
    press(phone, "Save" if game.newcomer else "Save the sheet")
    phone.get_by_role("region", name=character).wait_for()
    return live(phone)


def level(campaign, gm, phone, name):
    """Whatever the game lets a player do, once the GM has awarded what it can."""
    always_open = next(one for one in campaign.profiles() if one.card.name == name).activities
    if any(one.key == "experience" for one in campaign.activities):
        gm.click("[data-activity=experience]")
        gm.get_by_role("dialog").get_by_role("spinbutton").fill("100")
        press(gm, "Go on")
        press(gm, "Done")
    profile = next(one for one in campaign.profiles() if one.card.name == name)
    for activity in [one for one in profile.activities if one.for_players][:1]:
        phone.click(f"[data-activity={activity.key}]")
        button = phone.locator("dialog footer .primary:enabled")
        while button.inner_text() != "Done":
            with phone.expect_response("**/activities/*"):
                button.click()
            phone.wait_for_timeout(100)
        button.click()
        assert campaign.last_change.title == f"{name}: {activity.label}"
        # One that is always open may have nothing to spend.
        assert activity in always_open or campaign.character(name).sheet != profile.character.sheet


@pytest.mark.parametrize("game", list(installed_games()), ids=lambda game: game.name)
def test_an_evening(serve, open_page, game):
    server = serve()
    campaign = found(starter_of(game), database=server.database)
    for character in campaign.party:
        campaign.do(SetFate(character.name, "Retired"))
    gm = live(open_page(server.link("/campaigns/1")))
    press(gm, "Invite the group")
    sam, kit = join(open_page, game, gm, "Sam", "Wren"), join(open_page, game, gm, "Kit", "Moss")
    assert [one["name"] for one in server.gm.get("/api/campaigns/1/players").json()][1:] == ["Sam", "Kit"]

    press(gm, "Start a scene")
    press(gm, "Start the scene")
    at_the_table(1, gm, sam, kit)
    assert "Your turn" not in sam.title() + sam.inner_text("#dock")
    if checks := game.editor.checks(Fight(server.database, "1").state()):
        gm.locator("[data-ui-shown] [data-action^=check-]").first.click()
        gm.click("[data-ui-open] [data-target=wren] .pick")
        expect(kit.locator("#log")).to_contain_text(f"calls on Wren for a check of {checks[0]}")
    while not Fight(server.database, "1").questions()[0].turn:
        Fight(server.database, "1").answer(Fight(server.database, "1").questions()[0].id)
    expect(gm.locator("[data-any-time][data-ui-shown]")).to_be_visible()
    gm.click("[data-ui-shown] [data-action=end-scene]")
    press(gm, "Back to the campaign")

    press(gm, "Next fight")
    gm.get_by_label("Encounter").first.select_option(f"example:{next(iter(examples_of(game)))}")
    press(gm, "Start the fight")
    at_the_table(2, gm, sam, kit)
    finish(Fight(server.database, "2"))
    if game.name == "paper-story":  # Three silverfish and a mote, shared by two.
        assert {key: [*shares.values()] for key, shares in campaign.roster.shared.shares.items()} == {
            "coins": [9, 9],
            "experience": [20, 20],
        }
    press(gm, "Next fight")
    for phone in (sam, kit):
        phone.click("#dock [data-visit='/player']")
    gm.get_by_label("A thing to add to the loot").fill("rusty key")
    press(gm, "Add to the loot")
    press(sam, "Take rusty key")
    press(sam, "Give rusty key")
    press(sam, "Hand it over")
    kit.get_by_role("button", name="Give rusty key").wait_for()
    if money := game.campaign.goods.money:
        campaign.do(WriteSheet(campaign.character("Moss").sheet | {money: 9}, "Moss"))
        press(gm, "Open a shop")
        gm.get_by_label("Search the catalogue").fill("Map of the fen")
        press(gm, "Add Map of the fen")
        gm.get_by_label("Price of Map of the fen").fill("4")
        wares = [one for one in Belongings(campaign.now).wares.values() if one.name == "Mushroom"]
        for ware in wares:
            gm.get_by_label("Search the catalogue").fill(ware.name)
            press(gm, f"Add {ware.name}")
        press(gm, "Open the shop")
        press(kit, "Buy Map of the fen for 4")
        expect(kit.locator(".purse")).to_contain_text("5")
        for ware in wares:
            press(kit, f"Buy {ware.name} for 5")
            expect(kit.locator(".purse")).to_have_text(game.campaign.goods.worded(money, 0))
    level(campaign, gm, sam, "Wren")

    press(gm, "Next fight")
    press(gm, "Start the fight")
    at_the_table(3, gm, sam, kit)
    party = [who for who in Fight(server.database, "3").state().combatants() if who.side == PARTY]
    assert [(who.name, "rusty key" in who.carries) for who in party] == [("Wren", False), ("Moss", True)]


def test_changes_wait_for_a_gm_at_the_table_and_typing_outlasts_them(serve, open_page):
    server = serve()
    evening = Evening(server.database)
    evening.gm(SetApproval("all"))
    evening.gm(OpenShop([Listing(f"Charm {number}", 1, 1) for number in range(300)]))
    sam = live(open_page(server.link("/join", evening.seat("Sam").token), PHONE))
    scene = evening.begin(scene=True)
    at_the_table(1, sam)
    gm = live(open_page(server.link("/fights/1")))
    press(sam, "My page")
    live(sam).get_by_label("Search the shop").fill("charm 299")
    press(sam, "Buy Charm 299 for 1")
    sam.get_by_text("Waiting", exact=True).wait_for()
    assert serious_violations(sam) == []
    press(gm, "Ada buys Charm 299 for 1 Coin?")
    press(gm, "Approve Ada buys Charm 299 for 1 Coin")
    sam.get_by_text("Sold out").wait_for()
    assert sam.get_by_label("Search the shop").input_value() == "charm 299"
    expect(sam.locator("#offers > li:visible")).to_have_count(1)

    # Ada's proposal, at a difficulty far from the usual one.
    sam.get_by_role("link", name="To the table").click()
    sam.click("[data-action=try]")
    sam.click("[data-ui-open] [data-target=check-might] .pick")
    gm.locator("[data-topic=proposal] [name=amount]").fill("11")
    expect(gm.locator("[data-topic=proposal] .pick .odds")).to_contain_text("%")

    gm.click("[data-topic=proposal] [data-action=refuse]")
    gm.click("[data-any-time][data-ui-shown] [data-action=fight]")
    expect(sam.locator("#log")).to_contain_text("A fight begins")
    win(evening.open(scene.id))
    press(gm, "Go on with the scene")
    at_the_table(2, gm, sam)

    gm.get_by_role("link", name="Saga").click()
    live(gm).locator(".shares").get_by_label("Ada").fill("7")
    evening.gm(SetApproval("none"))
    expect(gm.get_by_role("button", name="None")).to_have_attribute("aria-pressed", "true")
    gm.locator(".shares").get_by_label("Bo").fill("0")
    press(gm, "Share anew Coins")
    gm.get_by_text("Ada 7 and Bo 0.").wait_for()

    delete(evening.open("2"))
    sam.get_by_role("heading", name="The story so far").wait_for()
    sam.goto(server.link("/fights/2", evening.seat("Sam").token))
    press(live(sam), "Sell Healing Potion for 5")
    press(sam, "Sell it")
    expect(sam.locator(".purse")).to_have_text(f"{30 - 1 + 7 + 5} Coins")


def test_nobody_knocks_twice_and_one_who_is_turned_away_is_told(serve, open_page):
    server = serve()
    evening = Evening(server.database)
    evening.gm(Invite())
    gm = live(open_page(server.link("/campaigns/1")))
    invitation = gm.get_by_label("The invitation", exact=True).input_value()
    phone = open_page(invitation, PHONE)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    phone.route("**/knock", lose_the_reply)
    phone.get_by_label("Your name").fill("Lee")
    press(phone, "Ask to join")
    gm.get_by_role("button", name="Let in Lee").wait_for()
    phone.unroute_all(behavior="ignoreErrors")
    phone.goto(invitation)
    if phone.get_by_label("Your name").is_visible():
        press(phone, "Ask to join")
        phone.get_by_text("Keep this link.").wait_for()
        phone.goto(invitation)
    phone.get_by_role("link", name="Go on as Lee").click()
    assert serious_violations(live(phone)) == serious_violations(gm) == []
    assert [one["name"] for one in server.gm.get("/api/campaigns/1/players").json()].count("Lee") == 1
    press(gm, "Turn away Lee")
    phone.get_by_text("This link no longer works").wait_for()
