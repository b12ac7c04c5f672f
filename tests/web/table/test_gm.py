"""The GM's tools, in a real browser."""

import pytest
from playwright.sync_api import expect

from roundkeeper import Control, Edit, Reply
from roundkeeper.service.library import Library
from tests.web.browsing import PHONE
from tests.web.table.scenes import play_until, skirmish, turn_of
from tests.web.table.tapping import card_of, next_change, sit, tap_action, track_of

pytestmark = pytest.mark.browser


def square_of(fight, who):
    return next(token.at for token in fight.view().board.tokens if token.id == who)


def test_edits(server, open_page):
    fight = server.fight(skirmish("action-points"))
    play_until(fight, turn_of("ada"))
    gm = sit(open_page, server, fight)
    panel = gm.locator("#panel")

    def press(name):
        panel.get_by_role("button", name=name, exact=True).first.click()
        next_change(gm, fight)

    health = track_of(fight, "imp", "health")
    gm.click("#card-imp .who-name")
    panel.locator("[data-key=health] [data-step='-1']").dblclick()
    next_change(gm, fight)
    assert track_of(fight, "imp", "health") == health - 2
    press("Show numbers")
    assert card_of(fight, "imp").revealed
    panel.get_by_label("Turns").fill("2")
    effect = panel.locator("select").first.input_value()
    press("Apply")
    assert [badge.text for badge in card_of(fight, "imp").badges] == [f"{effect} (2)"]
    press(f"End {effect}")
    assert card_of(fight, "imp").badges == []
    press("Bot")
    expect(gm.get_by_label("Played by a bot")).to_be_attached()
    panel.get_by_label("Name").fill("Ada")
    panel.get_by_role("button", name="Rename").click()
    expect(panel.get_by_role("alert")).to_have_text("Someone is called Ada already.")

    panel.get_by_role("button", name="Move", exact=True).click()
    gm.keyboard.press("ArrowDown")
    gm.keyboard.press("ArrowDown")
    column, row = square_of(fight, "imp")
    gm.keyboard.press("Enter")
    next_change(gm, fight)
    assert square_of(fight, "imp") == (column, row + 2)
    gm.locator("#token-bo").drag_to(gm.locator(".floor"), target_position={"x": 20, "y": 20}, force=True)
    next_change(gm, fight)
    assert square_of(fight, "bo") == (0, 0)

    gm.click("[data-panel=add]")
    panel.get_by_label("Hidden", exact=True).check()
    press("Add to the fight")
    expect(gm.locator(".who.unseen")).to_contain_text("Imp 2")

    gm.click("[data-panel=table]")
    press("The fight is a draw")
    expect(gm.locator(".ending h2")).to_have_text("The fight is a draw")


def test_an_edit_in_mid_action_asks_when(server, open_page):
    fight = server.fight(skirmish("pause"), controls={"ada": Control(dice="manual")})
    fight.answer(play_until(fight, turn_of("ada")).id, Reply("melee", "imp"))
    before = track_of(fight, "bo", "pt")
    gm = sit(open_page, server, fight)
    gm.click("#card-bo .who-name")
    gm.click("#panel [data-key=pt] [data-step='1']")
    gm.get_by_role("button", name="After this action").click()
    next_change(gm, fight)
    assert fight.queued_edits == [Edit("change", "bo", "pt", 1)]
    assert track_of(fight, "bo", "pt") == before
    expect(gm.locator("#history")).to_contain_text("1 edit after this action")


def test_inviting_and_revoking(server, open_page):
    gm = sit(open_page, server, server.fight(skirmish("paper-story")))
    gm.click("[data-panel=invite]")
    expect(gm.locator(".seats h3")).to_have_text(["Ada", "Bo", "Spectator"])
    seat = gm.locator(".seats li").first
    assert seat.locator("img").evaluate("async (image) => (await image.decode(), image.naturalWidth)")
    phone = open_page(seat.locator("[readonly]").input_value(), PHONE)
    expect(phone.locator("#mine .who-name")).to_have_text(["Ada"])

    seat.locator("summary").click()
    seat.get_by_label("Bo", exact=True).check()
    seat.get_by_role("button", name="Save").click()
    expect(phone.locator("#mine .who-name")).to_have_text(["Ada", "Bo"])
    seat.get_by_role("button", name="Revoke").click()
    expect(phone.locator("#link-state")).to_contain_text("revoked")


def test_stepping_through_a_lost_fight_and_trying_again(server, open_page):
    doomed = skirmish("action-points", imp={"health": 300, "might": 20})
    fight = server.fight(doomed, controls={"@all": Control(bot="default")})
    gm = sit(open_page, server, fight)
    expect(gm.locator(".ending h2")).to_have_text("The enemies win")
    gm.locator("#log summary", has_text="Step 1").first.click()
    expect(gm.locator("#log .rule")).to_contain_text("A8 · from the book")

    gm.get_by_role("button", name="Step through it").click()
    expect(gm.locator("#scene-number")).to_have_text("0")
    gm.wait_for_url("**scene=0**")
    gm.keyboard.press("End")
    expect(gm.locator("#party .who.fallen")).to_have_count(2)
    expect(gm.locator("[data-retry]")).to_be_disabled()
    gm.keyboard.press("Home")
    gm.keyboard.press("ArrowRight")
    expect(gm.locator("#scene-number")).to_have_text("1")
    expect(gm.locator("#party .who.fallen")).to_have_count(0)

    gm.get_by_role("button", name="Try again from here").click()
    gm.wait_for_selector("#dock.asking")
    again = Library(server.database).fight(gm.get_attribute("body", "data-fight"))
    assert again.id != fight.id
    assert again.view(step=0) == fight.now.view(step=1)


def test_the_chance_of_winning(server, open_page):
    gm = sit(open_page, server, server.fight(skirmish("action-points", imp={"health": 1, "might": 1})))
    gm.keyboard.press("w")
    expect(gm.locator("#chance output")).to_have_text("100%", timeout=60_000)


def test_the_gm_stops_the_bots_and_after_two_undos_the_phone_waits(server, open_page):
    fight = server.fight(skirmish("action-points", imp={"health": 900}, ada={"health": 900}))
    play_until(fight, turn_of("ada"))
    gm, phone = sit(open_page, server, fight), sit(open_page, server, fight, "ada")
    control = f"/api/fights/{fight.id}/control"
    server.gm.post(control, json={"scope": "@all", "control": {"bot": "look-ahead"}})
    expect(phone.locator("#dock")).to_contain_text("Waiting for")
    gm.get_by_role("button", name="Stop them").dblclick(delay=60)
    expect(gm.locator("#dock")).to_contain_text("The bots are waiting for your word.")
    state = server.gm.get(f"/api/fights/{fight.id}").json()
    assert (state["running"], state["gm"]["held"]) == (False, True)

    server.gm.post(control, json={"scope": "@all", "control": {"bot": "off"}})
    question = play_until(fight, turn_of("ada"))
    fight.answer(question.id)
    fight.answer(fight.questions()[0].id)
    expect(gm.locator(f"#question-{fight.questions()[0].id}")).to_be_attached()
    gm.keyboard.type("zz")
    expect(gm.locator("#dock")).to_contain_text("The players and bots are waiting for your word.")
    expect(phone.locator("#dock")).to_contain_text("Waiting for the GM")
    gm.get_by_role("button", name="Let them play on").click()
    expect(phone.locator("#dock")).to_contain_text("Your turn")


def test_a_signed_number_changes_a_pool(server, open_page):
    fight = server.fight(skirmish("action-points"))
    play_until(fight, turn_of("ada"))
    gm = sit(open_page, server, fight)
    gm.click("#card-bo .who-name")
    box = gm.locator("#panel [data-key=health] input")
    for typed, health, shown in (
        ("-4", 16, "16"),
        ("+\uff11", 17, "17"),
        ("12", 12, "12"),
        ("=-4", -4, "=-4"),
    ):
        box.fill(typed)
        box.press("Enter")
        next_change(gm, fight)
        assert track_of(fight, "bo", "health") == health
        expect(box).to_have_attribute("value", shown)
        expect(box).to_have_value(shown)
    gm.click("#panel [data-key=health] [data-step='-1']")
    next_change(gm, fight)
    assert track_of(fight, "bo", "health") == -5


def test_a_reopened_roll_shows_no_buttons_on_the_phone(server, open_page):
    fight = server.fight(skirmish("pause"))
    fight.answer(play_until(fight, turn_of("ada")).id, Reply("melee", "imp", 2))
    fight.reopen_roll(fight.past_rolls()[-1].id)
    expect(sit(open_page, server, fight, "ada").locator("#dock")).to_have_text("Waiting for the GM")


def test_an_object_is_thrown_to_a_square(server, open_page):
    fight = server.fight(skirmish("pause", ada={"pt": 9}))
    play_until(fight, turn_of("ada"))
    phone = sit(open_page, server, fight, "ada")
    tap_action(phone, "toss@loose")
    phone.click('.details[data-for="toss@loose"] .option[data-target="@band-1"] .pick')
    phone.click('#lit [data-square="6,2"]')
    thrown = next_change(phone, fight).reply
    assert (thrown.square, thrown.amount) == ((6, 2), 4)
