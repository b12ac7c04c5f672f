"""A turn on a phone: the usual few, a move's path, second thoughts, real dice, presets and alerts."""

import pytest
from playwright.sync_api import expect

from roundkeeper import Control, Edit, Reply
from tests.web.browsing import serious_violations
from tests.web.table.scenes import play_until, skirmish, turn_of
from tests.web.table.tapping import next_change, question_on, sit, tap_action, tap_out

pytestmark = pytest.mark.browser


def test_a_turn_shows_a_few_actions_and_can_be_taken_back_and_repeated(server, open_page):
    fight = server.fight(skirmish("paper-story", imp={"hp": 90}))
    play_until(fight, turn_of("ada"))
    phone = sit(open_page, server, fight, "ada")
    expect(phone.locator(".action:visible")).to_have_count(6)
    phone.get_by_role("button", name="Not now").click()
    reasons = phone.locator(".action.refused small:visible")
    assert reasons.evaluate_all("all => all.length && all.every((one) => one.scrollWidth <= one.clientWidth)")
    phone.keyboard.press(".")
    phone.keyboard.press("0")
    assert next_change(phone, fight).reply.action == "wait"
    phone.click(".second-thoughts button")
    next_change(phone, fight)

    tap_out(phone, fight.questions()[0], Reply("attack", "imp"))
    next_change(phone, fight)
    told = len(fight.log())
    question_on(phone, play_until(fight, turn_of("ada")))
    expect(phone.locator("#log li").nth(told)).to_have_attribute("data-since", "Since your last turn")
    assert serious_violations(phone) == []
    phone.keyboard.press("x")
    assert next_change(phone, fight).reply == Reply("attack", "imp")


def test_a_finger_sees_the_path_and_its_cost_before_it_moves(server, open_page):
    fight = server.fight(skirmish("action-points"))
    play_until(fight, turn_of("ada"))
    fight.edit(Edit("set", "ada", "ap", 9))
    phone = sit(open_page, server, fight, "ada", has_touch=True)
    tap_action(phone, "move")
    expect(phone.locator('#lit .free[data-square="0,2"]')).to_be_visible()
    phone.tap('#lit .paid[data-square="4,2"]')
    # Round the Imp on C3: two Free Steps, and one more.
    expect(phone.locator("p.route:visible")).to_have_text("E3 · 3 squares · Paid 1 AP")
    assert "25,25" not in phone.get_attribute("#lit polyline", "points")
    assert not fight.refresh()
    phone.wait_for_timeout(600)
    phone.tap('#lit [data-square="4,2"]')
    assert next_change(phone, fight).reply.square == (4, 2)


def test_a_sum_is_one_tap(server, open_page):
    fight = server.fight(skirmish("action-points"), controls={"ada": Control(dice="manual")})
    roll = play_until(fight, lambda question: question.sums)
    assert roll.sums == list(range(roll.count, roll.count * roll.sides + 1))
    phone = sit(open_page, server, fight, "ada")
    assert serious_violations(phone) == []
    phone.click(".sums [data-result='7']")
    assert next_change(phone, fight).reply.dice == "7"


def test_a_preset_sets_every_order_and_the_timer_outlasts_a_reload(server, open_page):
    fight = server.fight(skirmish("paper-story"))
    play_until(fight, turn_of("ada"))
    phone = sit(open_page, server, fight, "ada")
    phone.click("[data-dialog=alerts]")
    phone.get_by_label("Chime when my turn comes").check()
    phone.get_by_label("Time each turn").select_option("300")
    phone.reload()
    expect(phone.locator(".timer")).to_contain_text("4:5")
    expect(phone.locator("[name=sound]")).to_be_checked()
    phone.click(".panes [data-sheet]")
    expect(phone.locator("[aria-label='Ask for'] [aria-pressed=true]")).to_have_text("Usual")
    phone.get_by_role("button", name="Everything").click()
    expect(phone.locator("[aria-label='Ask for'] [aria-pressed=true]")).to_have_text("Everything")
    orders = server.gm.get(f"/api/fights/{fight.id}").json()["controls"]["ada"]["orders"]
    assert set(orders.values()) == {"ask"}
