"""Making a character step by step."""

from random import Random

import pytest

from roundkeeper import Illegal, InvalidFile, NotFound
from roundkeeper.web.examples import game_called
from roundkeeper.web.walk import WalkBody, walk
from tests.web.browsing import PHONE, serious_violations


class Walker:
    def __init__(self, edition="1.6.2"):
        self.setting = {"rules": {"edition": edition}}
        self.at = walk(game_called("paper-story"), self.setting, WalkBody())

    def send(self, **body):
        body = {"sheet": self.at.sheet, "step": self.at.step} | body
        self.at = walk(game_called("paper-story"), self.setting, WalkBody(**body))

    def take(self, control, *entries, **more):
        for entry in entries or [""]:
            self.send(control=control, entry=entry, **more)

    def controls(self):
        return {one["key"]: one for section in self.at.sections for one in section["controls"]}

    def untaken(self, control):
        return [one for one in self.controls()[control]["entries"] if not one.count and not one.refusal]

    def meters(self):
        return {one.label: one.left for one in self.at.meters}

    def wanting(self):
        return next(one.wanting for one in self.at.steps if one.key == self.at.step)

    def loose_ends(self):
        return [text for one in self.at.steps for text in (one.wanting, *one.warnings) if text]


def make_by_the_meters(species, edition):
    """Takes the first thing on offer wherever something is left."""
    walker = Walker(edition)
    walker.take("species", species)
    for key, control in walker.controls().items():
        if key == "environment":
            walker.take(key, text="Lava")
        elif key in ("element", "opposing"):
            walker.take(key, control["entries"][key == "element"].name)
        elif key.startswith("menu"):
            for _ in range(int(next(filter(str.isdigit, control["hint"].partition("at most")[0] + "0")))):
                walker.take(key, walker.untaken(key)[0].name)
    walker.send(step="stats")
    walker.take("stats", *["Heart"] * walker.meters()["Stat points"])
    walker.send(step="skills")
    for stat, skill, points in (("Heart", "Guard", 4), ("Spirit", "Magic", 3), ("Courage", "Steady", 2)):
        walker.take(stat, *[skill] * points)
    walker.send(step="specialisations")
    for label, left in walker.meters().items():
        skill = {"Heart": "Aim", "Spirit": "Notice", "Courage": "Cheer", "Anywhere": "Heal"}.get(
            label, label[3:]
        )
        for number in range(left):
            walker.take("word", skill, text=f"{label} {number}")
    walker.send(step="techniques")
    for _ in range(2):
        walker.take("add", next(one.name for one in walker.untaken("add") if one.tag == "0 FP"))
    walker.send(step="sheet")
    return walker


@pytest.mark.parametrize("species", ["Koopa", "Human", "Siren", "Thwomp"])
def test_following_the_meters_gives_a_legal_character(species):
    assert make_by_the_meters(species, "1.6.2").loose_ends() == []


def test_a_species_brings_its_modifiers_and_placed_points_stay_when_it_changes():
    walker = Walker()
    walker.take("species", "Koopa")
    walker.send(step="stats")
    walker.take("stats", "Courage")
    assert (walker.at.sheet["stats"], walker.meters()) == (
        {"heart": 3, "spirit": 1, "courage": 2},
        {"Stat points": 0},
    )
    walker.send(step="species", control="species", entry="Boo")
    assert walker.at.sheet["stats"] == {"heart": 1, "spirit": 3, "courage": 2}


def test_overspending_is_a_warning_that_names_the_rule():
    walker = Walker()
    walker.take("species", "Koopa")
    walker.send(step="stats")
    walker.take("stats", "Heart", "Heart")
    assert walker.meters() == {"Stat points": -1}
    assert "(SC25)" in walker.at.steps[1].warnings[0]


def test_the_shop_counts_coins_slots_and_bp_and_takes_things_back():
    walker = Walker()
    walker.send(step="shop")
    walker.take("Item", "Mushroom", "Mushroom", "Life Shroom")
    assert walker.meters() == {"Coins": 40, "Slots": 7, "BP": 3}
    with pytest.raises(Illegal, match="costs 50 Coins"):
        walker.take("Item", "Life Shroom")
    walker.take("Item", "Life Shroom", "Life Shroom", by=-1)
    assert (walker.at.sheet["items"], walker.at.sheet["coins"]) == (["Mushroom x2"], 90)


def test_a_change_that_would_break_the_sheet_is_refused():
    walker = Walker()
    walker.send(step="techniques", control="add", entry="From scratch")
    with pytest.raises(InvalidFile, match="Did you mean 'Strong'"):
        walker.take("traits-0", text="Strnog")


@pytest.mark.parametrize(("edition", "seed", "touches"), [("1.6.1", 1, 60), ("1.6.2", 2, 60)])
def test_any_touch_is_taken_or_refused(edition, seed, touches):
    walker, generator = Walker(edition), Random(seed)
    for _ in range(touches):
        if generator.random() < 0.25 or not walker.controls():
            walker.send(step=generator.choice(walker.at.steps).key)
            continue
        control = generator.choice(list(walker.controls().values()))
        entry = generator.choice(control["entries"]).name if control["entries"] else ""
        text = generator.choice(["", "2, 1", "Strong", "7", "é (", "Any"])
        try:
            walker.take(control["key"], entry, by=generator.choice([1, 1, -1]), text=text)
        except (Illegal, InvalidFile):
            continue


def test_a_secret_is_neither_offered_nor_sold():
    setting = {"catalogue": {"items": [{"name": "Doom", "coins": 1, "damage": 9}]}}
    game, buying = game_called("paper-story"), WalkBody(step="shop", control="Item", entry="Doom")
    assert walk(game, setting, buying).sheet["items"] == ["Doom"]
    assert "Doom" not in str(walk(game, setting, WalkBody(step="shop"), {"doom"}))
    with pytest.raises(NotFound):
        walk(game, setting, buying, {"doom"})


def test_the_api_refuses_what_is_not_on_offer(server):
    def status(game, **body):
        return server.gm.post(f"/api/games/{game}/walk", json=body).status_code

    assert status("paper-story") == server.gm.get("/create?game=paper-story").status_code == 200
    assert status("paper-story", step="dance") == status("paper-story", control="species", entry="Elf") == 404
    assert status("paper-story", sheet={"name": "Ada"}) == 422
    assert status("action-points") == 400


def test_a_player_makes_a_character_under_the_campaigns_rules(serve):
    server = serve()
    assert server.gm.post("/api/campaigns", json={"name": "Saga", "example": "paper-story-easy"}).is_success
    seat = server.gm.post("/api/campaigns/1/players", json={"name": "Sam"}).json()
    sam = server.client(seat["token"])
    assert sam.get("/player/create").status_code == 200
    sheet = sam.post("/api/me/walk", json={"control": "species", "entry": "Koopa"}).json()["sheet"]
    assert sam.put("/api/campaigns/1/own-sheet", json={"name": "", "sheet": sheet, "was": None}).is_success
    assert "Koopa" in sam.get("/player/print?name=New hero").text
    assert "Koopa" in sam.get("/player/create?name=New hero").text
    for path in ("/api/campaigns/1/walk", "/api/games/paper-story/walk"):
        assert sam.post(path, json={}).status_code == 403


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name).last.click()


@pytest.mark.browser
def test_a_character_is_made_on_a_phone_and_kept(server, open_page):
    page = open_page(server.link("/create?game=paper-story"), PHONE)
    page.get_by_label("Name").fill("Tully")
    tap(page, "Choose a species")
    page.get_by_role("searchbox").fill("koopa")
    assert serious_violations(page) == []
    page.locator("dialog button.walk-row", has=page.get_by_text("Koopa", exact=True)).click()
    tap(page, "Next: Stats", "More Courage", "Next: Skills")
    tap(page, *["More Guard"] * 4, *["More Steady"] * 3, *["More Notice"] * 2, "Next: Specialisations")
    page.get_by_role("heading", name="Your own").wait_for()
    page.reload()
    for skill, name in (("Guard", "Rocks"), ("Aim", "Slings"), ("Steady", "Storms"), ("Notice", "Tracks")):
        page.get_by_role("combobox").select_option(skill)
        page.get_by_role("textbox").fill(name)
        page.keyboard.press("Enter")
        page.get_by_text(f"{skill} ({name})").wait_for()
    tap(page, "Next: Techniques", "Add a Technique", "Indirect attack")
    page.locator("dialog").wait_for(state="detached")
    tap(page, "Add a Technique", "Strong Overrun", "Next: Shop", "Buy Items", "More Mushroom", "Done")
    assert serious_violations(page) == []
    tap(page, "Next: Sheet")
    page.get_by_text("This character is complete").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    tap(page, "Save")
    page.wait_for_url("**/build/*")
    page.get_by_text("Tully").first.wait_for()
