"""The builder, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from roundkeeper import Fight
from roundkeeper.files import parse_encounter
from roundkeeper.service.library import Library
from tests.web.browsing import PHONE, serious_violations
from tests.web.playing import eventually

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def field(page, label):
    return page.locator("#editor").get_by_label(label, exact=True)


def saved(server, page):
    expect(page.locator("#saved")).to_have_text("Saved")
    return server.gm.get(f"/api/encounters/{re.search('/build/([0-9]+)', page.url)[1]}").json()["data"]


def square(page, x, y, columns, rows):
    box = page.evaluate("document.querySelector('#map .lattice').getBoundingClientRect().toJSON()")
    return box["x"] + (x + 0.5) * box["width"] / columns, box["y"] + (y + 0.5) * box["height"] / rows


def test_an_encounter_is_built_from_nothing_balanced_and_started(server, open_page):
    page = open_page(server.link("/build?game=action-points"))
    expect(page.locator("main > .notice.warn")).to_contain_text("our own light game")
    page.get_by_label("Title").fill("The <b>ford</b>")
    press(page, "Add at least one character")
    press(page, "New character, from scratch")
    page.keyboard.type("Keen")
    field(page, "Health").fill("lots")
    expect(field(page, "Health")).to_have_attribute("aria-invalid", "true")
    expect(field(page, "Health")).to_have_accessible_description(re.compile("should be a whole number"))
    field(page, "Health").fill("30")

    press(page, "+ Add enemies")
    for _ in range(2):
        page.get_by_role("dialog").get_by_role("button", name="Cutpurse").first.click()
    press(page, "Done")
    page.click("#page-map")
    field(page, "Width").fill("6")
    field(page, "Height").fill("4")
    page.locator(".palette").get_by_role("button", name="Cutpurse").click()
    page.mouse.click(*square(page, 5, 0, 6, 4))
    press(page, "Walls")
    page.mouse.move(*square(page, 2, 0, 6, 4))
    page.mouse.down()
    page.mouse.move(*square(page, 2, 1, 6, 4))
    page.mouse.up()
    press(page, "House rules")
    field(page, "Free steps").press("ArrowUp")

    data = saved(server, page)
    assert data["party"] == [{"name": "Keen", "health": 30}]
    assert (data["enemies"][0]["count"], data["enemies"][0]["at"]) == (2, [5, 0])
    assert data["map"] == {"width": 6, "height": 4, "walls": [[2, 0], [2, 1]]}
    assert data["rules"] == {"free_steps": 3}
    expect(page.locator("#difficulty")).to_contain_text("the party wins")

    press(page, "Balance")
    press(page, "Deadly")
    page.get_by_label("What may change").select_option("number")
    page.route(
        "**/api/balance",
        lambda route: route.continue_(
            post_data=route.request.post_data_json | {"win": 0.02, "tolerance": 0.25}
        ),
    )
    press(page, "Search")
    expect(page.get_by_role("group", name="More enemies").get_by_role("button")).to_be_visible()
    press(page, "Hard")
    expect(page.get_by_role("button", name="Make these changes")).to_have_count(0)
    press(page, "Deadly")
    press(page, "Search")
    press(page, "Make these changes")
    assert saved(server, page)["enemies"][0]["count"] > 2
    press(page, "Undo")
    with page.expect_download() as download:
        press(page, "Download")
    assert parse_encounter(download.value.path().read_bytes()).sheet.enemies[0].count == 2

    press(page, "Start the fight")
    page.get_by_label("Campaign", exact=True).select_option("new")
    page.keyboard.type("The river road")
    page.get_by_label("The party rolls real dice").check()
    assert not serious_violations(page)
    page.get_by_role("dialog").get_by_role("button", name="Start the fight").click()
    page.wait_for_url(re.compile("/fights/"))
    fight = Fight(server.database, re.search("/fights/([0-9]+)", page.url)[1])
    assert fight.title == "The <b>ford</b>"
    assert [card.name for card in fight.view().cards] == ["Keen", "Cutpurse 1", "Cutpurse 2"]
    assert (Library(fight.database).campaign_of(fight.id).name, fight.questions()[0].count) == (
        "The river road",
        1,
    )


def test_a_technique_shows_its_cost_and_grades_as_it_is_built_by_keyboard(server, open_page):
    page = open_page(server.link("/build?game=paper-story&party=1"), color_scheme="dark")
    page.locator("#add-party").press("Enter")
    page.get_by_role("button", name="from scratch").press("Enter")
    page.get_by_label("Add to Techniques").press("Enter")
    page.keyboard.type("Whack")
    technique = page.locator(".entry")
    for typed, cost in (("stron", "2 FP"), ("Charm x2", "6 FP")):
        technique.get_by_label("Add to Traits").press("Enter")
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(technique.locator(".headline")).to_have_text(cost)
    expect(technique.locator("summary").first).to_contain_text(re.compile("Whack.*Nice: Charmed"))
    expect(technique.get_by_label("Traits 2", exact=True)).to_be_focused()
    page.keyboard.press("Home")
    page.keyboard.type("x")
    expect(technique.locator(".error")).to_contain_text("Did you mean 'Charm'?")
    assert not serious_violations(page)

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert saved(server, page)["party"][0]["techniques"] == [{"name": "Whack", "traits": ["Strong"]}]
    press(page, "Build an encounter for them")
    expect(page.locator("#problems")).to_contain_text("Add at least one enemy")


def test_the_map_works_by_keyboard_on_a_phone_and_leaving_stops_the_simulation(server, open_page):
    page = open_page(server.link("/build?example=pause-fair"), PHONE)

    def without_end(route):
        route.continue_(post_data=route.request.post_data_json | {"precision": 0.005})

    page.route("**/api/difficulty", without_end)
    page.locator("#page-party-0").press("Enter")
    expect(field(page, "Position")).to_have_value("B5")
    page.locator("#map").focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(field(page, "Position")).to_have_value("D5")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    expect(page.locator(".report:not(.outdated) .gauge")).to_be_visible()
    assert not serious_violations(page)
    saved(server, page)
    assert server.hub.simulators.jobs
    page.goto("about:blank")
    eventually(lambda: not server.hub.simulators.jobs)


def test_changes_in_two_windows_are_both_kept(server, open_page):
    first = server.gm.post("/api/encounters", json={"data": {"game": "pause", "title": "One"}}).json()
    page = open_page(server.link(f"/build/{first['id']}"))
    server.gm.put(f"/api/encounters/{first['id']}", json={"data": {"game": "pause", "title": "Elsewhere"}})
    page.get_by_label("Title").fill("Here")
    press(page, "Save this as a new one")
    assert saved(server, page)["title"] == "Here"
    assert server.gm.get(f"/api/encounters/{first['id']}").json()["data"]["title"] == "Elsewhere"


def test_problems_are_in_the_words_of_the_forms(server, open_page):
    data = server.gm.get("/api/examples/pause-easy").json()
    data["objects"] = [{"name": "Door"}]
    data["enemies"][0]["at"] = [500, 10]
    draft = server.gm.post("/api/encounters", json={"data": data}).json()
    page = open_page(server.link(f"/build/{draft['id']}"))
    problems = page.locator("#problems")
    expect(problems).to_contain_text(re.compile("Door.*“Position”"))
    expect(problems).to_contain_text("CW3 is off the map")
    page.click("#page-enemies-0")
    field(page, "Position").fill("4c")
    expect(problems).to_contain_text("Name a square by its column and row")
    field(page, "Position").fill("c4")
    assert saved(server, page)["enemies"][0]["at"] == [10, 15]
