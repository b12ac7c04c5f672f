import pytest

from tests.web.browsing import PHONE, serious_violations

pytestmark = pytest.mark.browser


def test_a_gm_sees_what_changes_moves_and_takes_it_back(serve, open_page):
    server = serve()
    party = [{"name": "Ada", "stats": {"heart": 2}, "techniques": [{"name": "Sweep", "traits": "Group"}]}]
    server.gm.post(
        "/api/campaigns", json={"name": "Saga", "encounter": {"game": "paper-story", "party": party}}
    )
    page = open_page(server.link("/campaigns/1"), PHONE)
    page.get_by_label("More for the campaign").click()
    page.get_by_role("link", name="Move to edition 1.6.2").click()
    page.get_by_role("region", name="Ada").get_by_text("Now: 5 FP").wait_for()
    assert serious_violations(page) == []
    page.get_by_role("button", name="Move to 1.6.2").click()
    page.get_by_text("Paper Story 1.6.2 campaign").wait_for()
    page.get_by_role("button", name="Undo", exact=True).click()
    page.get_by_role("button", name="Undo it").click()
    page.get_by_text("Paper Story 1.6.1 campaign").wait_for()
