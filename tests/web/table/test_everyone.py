"""A page serves whoever opens it: on a poor link, with a screen reader, among hostile names."""

import pytest
from playwright.sync_api import expect

from roundkeeper import Control, Reply
from tests.web.browsing import serious_violations
from tests.web.table.scenes import play_until, skirmish, turn_of
from tests.web.table.tapping import next_change, sit

pytestmark = pytest.mark.browser

HOSTILE = """<img src=x onerror=alert(1)>"'><!--card:bo-->{{7*7}}$&"""


def test_a_lost_connection_shows_and_catches_up(serve, open_page):
    server = serve()
    fight = server.fight(skirmish("action-points", imp={"health": 90}))
    phone = sit(open_page, server, fight, "ada")
    server.stop()
    expect(phone.locator("#link-state")).to_contain_text("The connection is lost")
    fight.answer(fight.questions()[0].id)
    fight.note("While you were away", public=True)
    question = play_until(fight, turn_of("ada"))
    server.start()
    expect(phone.locator("#link-state")).to_be_empty()
    expect(phone.locator("#log")).to_contain_text("While you were away")
    phone.click(".action[data-action=defend]")
    assert next_change(phone, fight).question == question.id


def test_hostile_names_stay_text(server, open_page):
    encounter = skirmish("pause", imp={"name": HOSTILE}, ada={"name": "W" * 80}, title=HOSTILE)
    fight = server.fight(encounter)
    ada, _, imp = (card.id for card in fight.view().cards)
    question = play_until(fight, turn_of(ada))
    gm, phone = sit(open_page, server, fight), sit(open_page, server, fight, ada)
    phone.click(".action[data-action=melee]")
    expect(phone.locator(".details[data-ui-open] .pick b")).to_have_text(HOSTILE)
    assert phone.evaluate("document.querySelector('.answers').scrollWidth <= innerWidth")
    fight.answer(question.id, Reply("melee", imp, narration=HOSTILE))
    gm.click(f'[data-sheet="{imp}"]')
    expect(gm.locator("#panel h2")).to_have_text(HOSTILE)
    for page in (gm, phone):
        expect(page.locator("h1")).to_have_text(HOSTILE)
        expect(page.locator("#log")).to_contain_text(f"strikes at {HOSTILE}")
        expect(page.locator("img, #log #card-bo")).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "scheme", "gm_opens", "phone_opens"),
    [
        ("pause", "light", "#card-imp .who-name", ".action[data-action=melee]"),
        ("paper-story", "dark", "[data-panel=table]", ".panes [data-pane=people]"),
        ("action-points", "dark", "[data-panel=invite]", ".action[data-action=move]"),
    ],
)
def test_axe_finds_nothing_serious(game, scheme, gm_opens, phone_opens, server, open_page):
    fight = server.fight(skirmish(game), controls={"bo": Control(dice="manual")})
    play_until(fight, turn_of("ada"))
    other = "dark" if scheme == "light" else "light"
    gm = sit(open_page, server, fight, color_scheme=scheme)
    assert serious_violations(gm) == []
    gm.click(gm_opens)
    gm.wait_for_selector("#panel[open]")
    assert serious_violations(gm) == []
    phone = sit(open_page, server, fight, "ada", color_scheme=other)
    phone.click(phone_opens)
    assert serious_violations(phone) == []
