"""In a browser: only what is changed in a form changes, and what was built is what fights."""

import pytest
from playwright.sync_api import expect

from roundkeeper.registry import find_game, game_names
from tests.web.builder.drafts import full_draft, meaning, problems
from tests.web.builder.test_building import field, press, saved, square

pytestmark = pytest.mark.browser

KEEN = {"name": "Keen", "health": 9}


@pytest.fixture
def build(server, open_page):
    def opened(game, **data):
        draft = server.gm.post("/api/encounters", json={"data": {"game": game, **data}}).json()
        page = open_page("about:blank")
        page.route("**/api/difficulty", lambda route: route.abort())
        page.goto(server.link(f"/build/{draft['id']}"))
        return page

    return opened


def pick(page, adder, name):
    press(page, f"Add to {adder}")
    page.keyboard.type(name)
    page.keyboard.press("Enter")


# Gives the draft after each page of it has been touched.
TOUCH_EVERY_FIELD = """async () => {
  const { draft } = await import("/static/builder/draft.js");
  const { preview } = await import("/static/builder/preview.js");
  const all = (selector) => [...document.querySelectorAll(selector)];
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  const drafts = {};
  let touched = 0;
  for (const { id } of all("#outline .line")) {
    document.getElementById(id).click();
    for (let folds; (folds = all("#editor details:not([open])")).length; await pause(), await pause()) {
      for (const fold of folds) fold.open = true;
    }
    for (const input of all("#editor :is(input, select, textarea)")) {
      for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
    }
    const steppers = all("#editor .stepper").map((stepper) => [...stepper.children]);
    const shown = (input) => input.value || input.placeholder;
    const before = steppers.map(([, input]) => shown(input));
    await preview.settled();
    for (const [, , more] of steppers) more.click();
    await preview.settled().then(pause);
    for (const [index, [less, input]] of steppers.entries()) if (shown(input) !== before[index]) less.click();
    await preview.settled().then(pause);
    touched += steppers.length;
    drafts[id] = structuredClone(draft.data);
  }
  return [touched, drafts];
}"""


@pytest.mark.parametrize("name", game_names())
def test_saving_any_field_or_stepping_it_up_and_down_leaves_the_meaning(name, build):
    data = full_draft(find_game(name), each=2)
    data |= {"party": data["party"][:1], "enemies": data["enemies"][-2:]}
    touched, drafts = build(**data).evaluate(TOUCH_EVERY_FIELD)
    assert touched >= 10
    assert meaning(data)
    for page, draft in drafts.items():
        assert not problems(draft), page
        assert meaning(draft) == meaning(data), page


def test_a_profiles_values_are_counted_from(server, build):
    enemies = [{"name": "Big", "type": "greater"}, {"name": "Plain", "domains": {"exchange": 1}}]
    page = build("pause", enemies=enemies)
    page.click("#page-enemies-0")
    page.locator("#editor .more > summary").click()
    expect(field(page, "STR")).to_have_attribute("placeholder", "5")
    field(page, "STR").press("ArrowUp")
    expect(field(page, "STR")).to_have_value("6")
    page.click("#page-enemies-1")
    for name in ("Correlation", "Exchange"):
        pick(page, "Domains", name)
    big, plain = saved(server, page)["enemies"]
    assert (big["traits"], plain["domains"]) == ({"str": 6}, {"exchange": 1, "Correlation": 2})


def test_house_rules_change_only_what_is_given_and_a_renamed_weapon_keeps_its_users(server, build):
    rules = {"weapons": {"Pike": {"range": 2}}}
    page = build("action-points", party=[KEEN | {"weapon": "pike"}], enemies=[KEEN], rules=rules)
    page.click("#page-rules")
    pick(page, "Effect die", "9")
    pick(page, "Actions", "Rushed Attack")
    rushed = page.locator(".entry", has_text="Rushed Attack")
    rushed.get_by_label("Cost").press("ArrowUp")
    expect(rushed.get_by_label("Cost")).to_have_value("3")
    if rushed.locator(".more").count():
        rushed.locator(".more > summary").first.click()
    own = rushed.get_by_role("group", name="Adjust self")
    own.get_by_label("Damage").fill("1")
    expect(own.get_by_label("Defense")).to_have_value("-1")
    page.locator(".entry > details > summary", has_text="Pike").click()
    page.get_by_label("Name in Weapons").fill("Lance")
    page.keyboard.press("Enter")
    expect(page.locator(".entry-name", has_text="Lance")).to_be_visible()
    data = saved(server, page)
    assert data["party"][0]["weapon"] == {"name": "Lance"}
    assert data["rules"] == {
        "weapons": {"Lance": {"range": 2}},
        "effect_die": {"9": "1d8+1"},
        "actions": {"Rushed Attack": {"cost": 3, "adjust_self": {"defense": -1, "damage": 1}}},
    }
    expect(page.locator("#problems")).to_be_hidden()


def test_picks_keep_their_own_weapons_of_one_name(server, build):
    beasts = {"Tabby": ("Claws", "1d4"), "Wyrm": ("Claws", "4d10"), "Sniper": ("Bow", "3d6")}
    for name, (weapon, damage) in beasts.items():
        enemies, rules = (
            [{"name": name, "health": 5, "weapon": weapon}],
            {"weapons": {weapon: {"damage": damage}}},
        )
        server.gm.post(
            "/api/encounters", json={"data": {"game": "action-points", "enemies": enemies, "rules": rules}}
        )
    page = build("action-points", party=[KEEN | {"weapon": "Bow"}])
    press(page, "+ Add enemies")
    for name in (*beasts, "Wyrm"):
        page.get_by_role("dialog").get_by_role("button", name=name).first.click()
    data = saved(server, page)
    weapons = data["rules"]["weapons"]
    held = [(one.get("count", 1), weapons[one["weapon"]["name"]]) for one in data["enemies"]]
    assert [(count, weapon["damage"]) for count, weapon in held] == [(1, "1d4"), (2, "4d10"), (1, "3d6")]
    assert held[2][1]["range"] == 12
    assert "Bow" not in weapons


def test_on_the_map_only_what_is_dragged_moves_and_no_wall_is_stranded(server, build):
    party = [KEEN, KEEN | {"name": "Sly"}]
    rats = [{"name": "Rat", "health": 2, "count": 3, "at": [5, 2]}]
    page = build("action-points", party=party, enemies=rats, map={"width": 8, "height": 6, "walls": [[7, 0]]})
    page.click("#page-map")
    expect(page.locator("#map :is(.party, .enemies)")).to_have_count(5)

    def squares(data):
        board = server.gm.post("/api/encounters/check", json={"data": data}).json()["board"]
        return {token["id"]: token["at"] for token in board["tokens"]}

    before = squares(saved(server, page))
    moves = {"keen": [0, 0], "rat-2": [3, 5]}
    for who, to in moves.items():
        page.mouse.move(*square(page, *before[who], 8, 6))
        page.mouse.down()
        page.mouse.move(*square(page, *to, 8, 6), steps=3)
        page.mouse.up()
        saved(server, page)
    assert squares(saved(server, page)) == before | moves
    field(page, "Width").fill("7")
    assert saved(server, page)["map"] == {"width": 7, "height": 6}
    field(page, "Width").fill("12")
    assert saved(server, page)["map"]["walls"] == [[7, 0]]


def test_a_campaign_is_preselected_only_while_its_sheets_are_what_was_built(serve, open_page):
    server = serve()
    server.gm.post("/api/campaigns", json={"name": "Saga", "example": "pause-easy"})
    page = open_page(server.link("/build?campaign=1"))
    campaign = page.get_by_label("Campaign", exact=True)
    press(page, "Start the fight")
    expect(campaign).to_have_value("1")
    page.keyboard.press("Escape")
    page.click("#page-party-0")
    field(page, "Notes").fill("Limps")
    press(page, "Start the fight")
    expect(campaign).to_have_value("")
    campaign.select_option("1")
    expect(page.get_by_role("dialog")).to_contain_text("Not as they are built here: Odile.")


def test_a_campaigns_sheet_is_saved_past_a_note_and_merged_with_another_edit(serve, open_page):
    server, path = serve(), "/api/campaigns/1"
    server.gm.post("/api/campaigns", json={"name": "Saga", "example": "pause-easy"})
    page = open_page(server.link("/campaigns/1/edit?name=Odile"))
    field(page, "Notes").fill("Limps")
    server.gm.post(f"{path}/history", json={"text": "Rain"})
    with page.expect_navigation():
        press(page, "Save the sheet")
    page.get_by_role("link", name="Edit Odile").click()
    field(page, "Notes").fill("Runs")
    odile = server.gm.get(path).json()["characters"][0]
    assert odile["notes"] == "Limps"
    server.gm.put(f"{path}/sheet", json={"name": "Odile", "sheet": odile | {"wounds": 2}})
    press(page, "Save the sheet")
    expect(page.locator(".trouble")).to_contain_text("Odile has been changed meanwhile (Wounds 1 mod)")
    with page.expect_navigation():
        press(page, "Save the sheet")
    assert server.gm.get(path).json()["characters"][0] == odile | {"wounds": 2, "notes": "Runs"}
