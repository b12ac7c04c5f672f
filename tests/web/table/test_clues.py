"""An investigation in a real browser."""

import pytest
from playwright.sync_api import expect

from roundkeeper import Control, Reply
from tests.web.browsing import serious_violations
from tests.web.table.tapping import next_change, sit, tap_out

pytestmark = pytest.mark.browser


def test_a_phone_reads_only_the_clues_that_are_found_or_handed_out(server, open_page):
    fight = server.fight("pause-mystery", controls={"yusra": Control(dice="manual")})
    gm, phone = sit(open_page, server, fight), sit(open_page, server, fight, "yusra")
    expect(phone.locator(".panes [data-pane=clues]")).to_be_hidden()
    gm.fill("#clues input", "<b>Nobody</b> blinks.")
    question = next(one for one in fight.questions() if one.who == "yusra")
    tap_out(phone, question, Reply("examine", "@card-index-3"))
    next_change(phone, fight)
    fight.answer(fight.questions()[0].id, Reply(dice="9"))
    expect(gm.locator("#clues .found")).to_have_count(1)
    gm.press("#clues input", "Enter")
    expect(gm.locator("#clues .found")).to_have_count(2)
    expect(gm.locator("#clues input")).to_have_value("")
    gm.locator("#clues li", has_text="dust").get_by_text("Hand out").dblclick()
    phone.click(".panes [data-pane=clues]")
    expect(phone.locator("#clues li")).to_contain_text(["One book", "<b>Nobody</b> blinks.", "The dust"])
    expect(gm.locator("#clues li", has_text="dust").get_by_role("button")).to_have_text("Keep")
    assert "handwriting" not in phone.content()
    assert serious_violations(phone) == []
