import pytest

from roundkeeper import Edit, encounter_from_data
from tests.art import BLUE, GREEN, RED, plain_picture, striped
from tests.live.test_fog import ROOM, cellar
from tests.web.browsing import PHONE, serious_violations
from tests.web.table.scenes import skirmish
from tests.web.table.tapping import sit

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect


def choose(page, button, data):
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files({"name": "art.png", "mimeType": "image/png", "buffer": data})


def drag(page, canvas, start, end):
    """Between two points in an SVG's own units."""
    script = """(svg, [x, y]) => {
        const at = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return [at.x, at.y];
    }"""
    page.mouse.move(*page.locator(canvas).evaluate(script, start))
    page.mouse.down()
    page.mouse.move(*page.locator(canvas).evaluate(script, end), steps=3)
    page.mouse.up()


def test_the_gm_lines_a_picture_up_and_paints_fog_away(server, open_page):
    fight = server.fight(encounter_from_data(cellar()))
    gm = open_page(server.link(f"/fights/{fight.id}"))
    player = open_page(server.link(f"/fights/{fight.id}", server.seat(fight, "ada")), PHONE)
    choose(gm, gm.locator("#hang"), striped([GREEN, BLUE] * 4, 20, 60))
    drag(gm, ".easel svg", [1.5, 1.5], [1, 1])
    drag(gm, ".easel svg", [4, 2], [7, 3])
    assert serious_violations(gm) == []
    gm.get_by_role("button", name="Use it").click()
    expect(player.locator("#map-picture image")).to_have_count(1)
    fight.refresh()
    assert fight.view().board.frame == pytest.approx((-2, -2, 16, 6), abs=0.1)

    gm.keyboard.press("f")
    drag(gm, "#board > svg", [35, 5], [45, 15])
    expect(player.locator(".walls")).to_have_attribute("d", "M10 20h10V30h-10zM40 0h10V10h-10z")
    for key in ("ArrowRight", "Shift+ArrowRight", "Enter"):
        gm.keyboard.press(key)
    expect(player.locator(".token.combatant")).to_have_count(4)
    fight.refresh()
    assert ROOM - set(fight.view().board.fog) == {(3, 0), (4, 0), (3, 1), (4, 1), (5, 1), (6, 1)}
    assert serious_violations(gm) == []
    gm.keyboard.press("Escape")
    expect(gm.locator("#fog-tool")).to_be_focused()


def test_a_large_token_is_dragged_and_the_fallen_stay_in_sight(server, open_page):
    ogre = {"name": "Ogre", "health": 9, "span": 2, "at": [5, 1]}
    fight = server.fight(skirmish("action-points", more_enemies=[ogre]))
    fight.edit(Edit("damage", "bo", value=20), "now")
    fight.edit(Edit("move", "imp", square=(1, 3)), "now")
    gm = sit(open_page, server, fight)
    for name in ("Bo", "Imp"):
        gm.click(f"#token-{name.lower()}")
        expect(gm.locator("#panel[open] h2")).to_have_text(name)
        gm.keyboard.press("Escape")
    # Held by its top left square, it stops at the map's edge.
    drag(gm, "#board > svg", [57, 17], [75, 45])
    expect(gm.locator("#token-ogre")).to_have_attribute("aria-label", "Ogre at G4 to H5")


def test_a_player_sets_a_portrait_and_the_gm_a_backdrop(server, open_page):
    fight = server.fight("paper-story-fair")
    who = fight.view().cards[0].id
    gm = open_page(server.link(f"/fights/{fight.id}"))
    player = open_page(server.link(f"/fights/{fight.id}", server.seat(fight, who)), PHONE)
    player.get_by_role("button", name="Sheet", exact=True).click()
    choose(player, player.get_by_role("button", name="Add a portrait"), b"not a picture")
    expect(player.locator("#panel .notice.bad")).to_contain_text("PNG, JPEG or WebP")
    choose(player, player.get_by_role("button", name="Add a portrait"), plain_picture(RED))
    expect(gm.locator(f"#card-{who} .avatar img")).to_have_js_property("naturalWidth", 40)
    assert serious_violations(player) == []
    choose(gm, gm.locator("#hang"), plain_picture(BLUE, (90, 40)))
    expect(player.locator("#backdrop img")).to_have_js_property("naturalWidth", 90)
    gm.locator("#hang").click()
    gm.get_by_role("dialog", name="The backdrop").get_by_role("button", name="Remove").click()
    expect(player.locator("#backdrop")).to_have_count(0)


def test_the_builder_takes_a_portrait_a_picture_and_fog(server, open_page):
    data = cellar(map={"width": 8, "height": 3})
    saved = server.gm.post("/api/encounters", json={"data": data}).json()["id"]
    page = open_page(server.link(f"/build/{saved}"))
    page.locator("#page-party-0").click()
    choose(page, page.locator(".is-picture button"), plain_picture(RED))
    expect(page.locator("#outline .face img")).to_have_js_property("naturalWidth", 40)
    assert serious_violations(page) == []
    page.locator("#page-map").click()
    choose(page, page.locator("#map-picture"), plain_picture(GREEN, (80, 60)))
    page.locator(".easel").press("Shift+ArrowUp")
    page.get_by_role("button", name="Use it").click()
    page.get_by_role("button", name="Fog", exact=True).click()
    drag(page, "#map > svg", [3.5, 0.5], [7.5, 2.5])
    drag(page, "#map > svg", [3.5, 2.5], [7.5, 2.5])
    expect(page.locator("#saved")).to_have_text("Saved")
    assert serious_violations(page) == []
    plan = server.gm.get(f"/api/encounters/{saved}").json()["data"]["map"]
    assert (plan["fog"], plan["frame"]) == (["D1-H2"], {"left": 0, "top": -0.2, "width": 8, "height": 6})
