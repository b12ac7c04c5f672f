"""Every button applies once, and no update destroys input."""

import pytest
from playwright.sync_api import expect

from roundkeeper import Control, Edit
from roundkeeper.campaigns.players import Give
from roundkeeper.campaigns.shops import Listing, OpenShop
from roundkeeper.service.players import SetApproval
from tests.campaigns import evenings
from tests.campaigns.evenings import Evening, win
from tests.web.table.scenes import play_until, skirmish, turn_of
from tests.web.table.tapping import next_change, sit, track_of

pytestmark = pytest.mark.browser

COMMANDS = "button:is([data-post], [data-put], [data-delete]), form:not([method=dialog]) button:not([type])"
WORDS = "input:not([type], [readonly], .slot, [data-pool]), textarea:not([readonly]), input[type=url]"


def stub_commands(page):
    """Each is noted and succeeds at once, changing nothing: so a second click meets the same button."""
    sent = []

    def note(route):
        if route.request.method == "GET" or route.request.url.endswith("/check"):
            return route.continue_()
        sent.append(route.request.url)
        return route.fulfill(json={})

    page.route("**/api/**", note)
    return sent


# Opens the way to a button, and fills what its form needs.
PREPARE = """(button) => {
  const dialog = button.closest("dialog");
  for (const other of document.querySelectorAll("dialog[open]")) if (other !== dialog) other.close();
  if (dialog && !dialog.open) dialog.showModal();
  if (button.closest("details")) button.closest("details").open = true;
  for (const field of button.form?.querySelectorAll("[required]:not([type=file])") ?? []) {
    field.value ||= "https://a.test/";
  }
  return button.checkVisibility() && button.ariaDisabled !== "true";
}"""


def test_every_command_of_a_fight_applies_once_when_double_clicked(server, open_page):
    fight = server.fight(skirmish("action-points"))
    play_until(fight, turn_of("ada"))
    fight.edit(Edit("set", "imp", "health", 9))
    server.seat(fight, "ada")
    gm = sit(open_page, server, fight)
    sent, tried = stub_commands(gm), set()

    def try_all(selector):
        for button in gm.locator(selector).element_handles():
            # Switches differ only in their values.
            kind = button.evaluate("(one) => one.closest('.segments') ? 'switch' : one.textContent.trim()")
            if kind in tried or not button.evaluate(PREPARE):
                continue
            tried.add(kind)
            if kind == "Connect":
                gm.wait_for_selector("#post-styles button")
                gm.wait_for_selector("#post-queue [data-plan]")
            sent.clear()
            with gm.expect_request(lambda one: one.method != "GET" and not one.url.endswith("/check")):
                button.dblclick(delay=15)
            gm.wait_for_timeout(60)
            assert len(sent) == 1, (kind, sent)
        gm.evaluate("document.querySelector('dialog[open]')?.close()")

    try_all(f":is({COMMANDS}, [data-at-once])")
    for opener in ("#card-imp .who-name", "[data-panel=add]", "[data-panel=table]", "[data-panel=invite]"):
        gm.dblclick(opener, delay=30)
        gm.wait_for_selector("#panel[open]")
        try_all(f"#panel :is({COMMANDS})")
    assert tried >= {"Undo", "Add the note", "Extra turn", "Add to the fight", "Revoke", "Connect", "Apply"}


def test_trying_again_and_a_campaigns_buttons_apply_once(serve, open_page):
    server = serve()
    doomed = skirmish("action-points", imp={"health": 300, "might": 20})
    gm = sit(open_page, server, server.fight(doomed, controls={"@all": Control(bot="default")}))
    gm.get_by_role("button", name="Try it again").dblclick(delay=30)
    gm.wait_for_url("**/fights/2?*")
    assert len(server.gm.get("/api/fights").json()) == 2

    server.gm.post("/api/campaigns", json={"name": "Saga", "example": "pause-easy"})
    gm.goto(server.link("/campaigns/1"))
    gm.fill("#note input", "Once")
    gm.dblclick("#note button", delay=30)
    expect(gm.locator("[data-undo='A note']")).to_be_visible()
    expect(gm.locator("#note input")).to_have_value("")
    gm.fill("#note input", "Half a tho")
    gm.get_by_label("More for Odile").click()
    gm.get_by_role("button", name="Retire").dblclick(delay=30)
    expect(gm.locator("[data-undo^='Odile leaves']")).to_be_visible()
    expect(gm.locator("#note input")).to_have_value("Half a tho")
    titles = [entry["title"] for entry in server.gm.get("/api/campaigns/1/history").json()]
    assert titles[1:] == ["A note", "Odile leaves the party (Retired)"]


def test_every_button_of_the_other_pages_applies_once_when_double_clicked(serve, open_page):
    server, sent, commands = serve(), [], set()
    evening = Evening(server.database)
    win(evening.begin())
    for command in (OpenShop([Listing("Charm", 1)]), SetApproval("all")):
        evening.gm(command)
    evening.does("Sam", Give("Ada", "Bo", money=1))
    saved = server.gm.post("/api/encounters", json={"data": evenings.skirmish()}).json()["id"]
    page, sam = open_page(server.link("/nowhere")), evening.seat("Sam").token

    def refuse(route):
        """At once, so that a second click meets the same button, ready again."""
        if route.request.method == "GET" or route.request.url.endswith(("/check", "/difficulty")):
            return route.continue_()
        sent.append(route.request.url)
        return route.fulfill(status=422, json={"error": "illegal", "message": "No."})

    def press_twice(button):
        sent.clear()
        name = button.text_content().strip()
        button.dblclick(delay=15)
        page.wait_for_timeout(80)
        while unanswered:
            page.wait_for_timeout(80)
        assert len(sent) <= 1, (name, sent)
        commands.update([name] * len(sent))

    page.route("**/api/**", refuse)
    unanswered = set()
    page.on("request", lambda one: "/parts" in one.url or unanswered.add(one))
    for event in ("requestfinished", "requestfailed"):
        page.on(event, lambda one: unanswered.discard(one))
    buttons = "main button:not(dialog *, #editor *, [data-choose], .game ~ * *, .examples li ~ * *)"
    for path, token in (("/", None), ("/campaigns", None), ("/player", sam), ("/player/edit?name=Ada", sam)):
        page.goto(server.link(path, token))
        for button in page.locator(buttons).element_handles():
            if button.evaluate(PREPARE):
                press_twice(button)
                for last in page.locator("dialog[open] footer button:enabled").element_handles()[-1:]:
                    last.evaluate(PREPARE)
                    press_twice(last)
    assert commands >= {
        "Start the fight",
        "Delete",
        "Make a copy",
        "Hand it over",
        "Sell it",
        "Send it to the GM",
    }

    page.unroute_all()
    page.goto(server.link(f"/build/{saved}"))
    page.click("#page-party-0")
    for name, party in (("Duplicate", 3), ("Duplicate", 4), ("Remove", 3), ("Undo", 4), ("Redo", 3)):
        page.get_by_role("button", name=name, exact=True).first.dblclick(delay=15)
        page.wait_for_timeout(100)
        assert page.locator("#outline [id^=page-party-]").count() == party, name


NEW_FORM = """async () => {
  const { post } = await import("/static/api.js");
  const place = document.body.appendChild(document.createElement("div"));
  window.draw = () => (place.innerHTML = `<form><input name=a><select name=b><option>x<option>y</select>
    <input name=c type=checkbox><button>Send</button></form>`);
  place.onsubmit = (event) => (event.preventDefault(), post("/api/new").then(draw));
  draw();
}"""


def test_a_form_that_knows_of_neither_is_served_by_both(server, open_page):
    page, held = open_page(server.link("/nowhere")), []
    page.route("**/api/new", lambda route: held.append(route))
    page.evaluate(NEW_FORM)
    page.select_option("[name=b]", "y")
    page.check("[name=c]")
    page.fill("[name=a]", "ac")
    page.keyboard.press("ArrowLeft")
    page.evaluate("draw()")
    page.keyboard.type("b")
    assert page.evaluate("[...new FormData(document.forms[0]).values()]") == ["abc", "y", "on"]
    for _ in range(3):
        page.keyboard.press("Enter")
    page.click("form button")
    page.wait_for_timeout(100)
    (request,) = held
    request.fulfill(json={})
    expect(page.locator("[name=a]")).to_have_value("")


def test_a_double_tap_counts_once(server, open_page):
    page = open_page(server.link("/nowhere"), has_touch=True)
    page.evaluate(NEW_FORM)
    box = page.locator("[name=c]").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 5, box["y"] + 5)
    expect(page.locator("[name=c]")).to_be_checked()


def test_every_form_of_a_fight_keeps_its_input_while_others_act(server, open_page):
    fight = server.fight(skirmish("action-points"))
    play_until(fight, turn_of("ada"))
    gm = sit(open_page, server, fight)
    openers = ["", "#card-imp .who-name", "[data-panel=add]", "[data-dialog=note]", "[data-dialog=post]"]
    for number, opener in enumerate(openers):
        if opener:
            gm.click(opener)
            gm.wait_for_selector("#post-queue [data-plan]" if "post" in opener else "dialog[open]")
        fields = gm.locator(f"{'dialog[open]' if opener else '#dock'} :is({WORDS}):visible")
        for field in fields.all():
            field.fill("Half a tho")
        typed = fields.count()
        fight.edit(Edit("rename", "imp", f"Imp the {number}th"))
        fight.edit(Edit("add", side="enemies", sheet={"name": f"Rat {number}", "health": 3}))
        expect(gm.locator("#enemies")).to_contain_text(f"Rat {number}")
        gm.wait_for_timeout(250)
        gm.keyboard.type("ught")
        values = [field.input_value() for field in fields.all()]
        assert values == ["Half a tho"] * (typed - 1) + ["Half a thought"], opener
        gm.keyboard.press("Escape")


def test_dice_on_the_everyone_keypad_outlast_the_others_answers(server, open_page):
    fight = server.fight(skirmish("paper-story"), controls={"@party": Control(dice="manual")})
    ada, bo = fight.questions()
    gm = sit(open_page, server, fight)
    gm.click("#question-everyone [data-face='4']")
    fight.answer(bo.id)
    expect(gm.locator("#question-everyone")).to_have_count(0)
    gm.click("[data-face='5']")
    assert [slot.input_value() for slot in gm.locator(".slot:not(.added)").all()] == [
        "4",
        "5",
        *[""] * (ada.count - 2),
    ]


def test_a_number_typed_on_a_sheet_that_is_then_closed_is_saved_or_spoken_of(server, open_page):
    fight = server.fight(skirmish("action-points"))
    play_until(fight, turn_of("ada"))
    gm = sit(open_page, server, fight)
    for typed in ("99", "5"):
        gm.click("#card-imp .who-name")
        gm.fill("#panel[open] [data-key=health] input", typed)
        gm.keyboard.press("Escape")
        if typed == "99":
            expect(gm.locator("#toast")).to_contain_text("Health was not changed to 99.")
    next_change(gm, fight)
    assert track_of(fight, "imp", "health") == 5
