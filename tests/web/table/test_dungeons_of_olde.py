"""What is particular to this game in a browser: marked squares, the ways to strike, and a hero's cost."""

import pytest
from playwright.sync_api import expect

from roundkeeper import Edit
from tests.web.browsing import serious_violations
from tests.web.builder.test_building import field, press
from tests.web.table.scenes import play_until, skirmish, turn_of
from tests.web.table.tapping import next_change, sit, track_of

pytestmark = pytest.mark.browser


def test_squares_show_their_cost_and_paid_moves_are_chosen(server, open_page):
    fight = server.fight(skirmish("dungeons-of-olde", imp={"at": [5, 2]}, ada={"finesse": 12, "at": [0, 2]}))
    play_until(fight, turn_of("ada"))
    fight.edit(Edit("set", "ada", "ap", 6))
    fight.edit(Edit("move", "imp", square=(5, 2)))
    phone = sit(open_page, server, fight, "ada")
    phone.click(".action[data-action=move]")
    looks = [phone.get_attribute(f'#lit [data-square="{x},1"]', "class") for x in (2, 3, 7)]
    assert looks == ["free", "paid", "risky"]
    assert serious_violations(phone) == []
    phone.keyboard.press("Escape")
    phone.click(".action[data-action=attack]")
    phone.click("#token-imp")
    next_change(phone, fight)
    assert track_of(fight, "ada", "ap") == 6
    charge = phone.locator(".action[data-action=run-all-out-attack]")
    expect(charge).to_contain_text("5 AP, Defense -5")
    expect(charge.locator(".odds")).to_contain_text("%")


def test_a_hero_is_built_with_its_running_cost(server, open_page):
    page = open_page(server.link("/build?game=dungeons-of-olde"))
    press(page, "Add at least one character")
    press(page, "New character, from scratch")
    field(page, "Brawn").fill("9")
    expect(page.locator("#sheet")).to_contain_text("8 of 20 CP spent, 12 left")
    field(page, "Package").fill("Warrior")
    expect(page.locator("#sheet")).to_contain_text("18 of 20 CP spent")
    expect(page.locator("#sheet")).to_contain_text("Bows, Crossbows or Thrown Weapons")
    press(page, "Add to Skills")
    page.get_by_role("dialog").get_by_role("button", name="Sneak").first.click()
    expect(page.locator("#sheet")).to_contain_text("19 of 20 CP spent")
    page.click("#page-rules")
    expect(field(page, "Edition").locator("option")).to_have_text(["2016", "2017"])
