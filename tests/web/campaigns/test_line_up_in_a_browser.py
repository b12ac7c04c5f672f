import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE, serious_violations

pytestmark = pytest.mark.browser


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def test_a_gm_lines_up_an_evening_asks_how_it_will_go_and_starts_it(serve, open_page):
    server = serve()
    server.gm.post("/api/campaigns", json={"name": "Saga", "example": "action-points-easy"})
    page = open_page(server.link("/campaigns/1"), PHONE)
    rows = page.locator("#line-up li")
    for name in ("easy", "fair"):
        press(page, "Line up an encounter")
        page.get_by_label("Encounter to line up").select_option(f"example:action-points-{name}")
        press(page, "Line it up")
    press(page, "Line up a rest")
    page.get_by_label("What the party does").select_option("short-rest")
    press(page, "Line it up")
    press(page, "Earlier: Short rest")
    expect(rows.nth(1)).to_contain_text("Short rest")
    expect(page.get_by_role("button", name="Earlier: Short rest")).to_be_focused()

    page.route("**/forecast", lambda route: route.continue_(post_data='{"precision": 0.25}'))
    press(page, "How will this go?")
    expect(page.locator("#forecast")).to_contain_text("100 runs by bots", timeout=60_000)
    expect(page.locator("#forecast")).to_contain_text("wins both fights")
    assert serious_violations(page) == []

    rows.first.get_by_role("button", name="Start").click()
    page.wait_for_url("**/fights/1?*")
    assert len(server.gm.get("/api/campaigns/1").json()["line_up"]) == 2
