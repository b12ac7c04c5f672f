"""The home page, and the scripts that reach the server, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import OTHER_HOST, PHONE, serious_violations

pytestmark = pytest.mark.browser


def test_an_example_is_running_in_two_clicks_and_can_be_exported_deleted_and_imported(serve, open_page):
    server = serve()
    page = open_page(server.link())
    assert not serious_violations(page)
    page.click("[data-example=action-points-fair]")
    expect(page.get_by_role("dialog")).to_contain_text("our own light game")
    page.get_by_role("button", name="Start the fight").click()
    page.wait_for_url(re.compile("/fights/1"))

    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.goto(server.link())
    assert not serious_violations(page)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    menu = page.locator("#fights summary")
    menu.press("Enter")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    for answer, left in (("Cancel", 1), ("Delete", 0)):
        menu.click()
        page.locator("#fights").get_by_role("button", name="Delete").click()
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
        expect(page.locator("#fights li")).to_have_count(left)
    page.wait_for_load_state()
    page.locator("#upload").set_input_files(download.value.path())
    page.wait_for_url(re.compile("/fights/2"))


def test_an_upload_shows_the_line_that_cannot_be_read_and_other_problems_in_the_forms(
    server, open_page, tmp_path
):
    page, file = open_page(server.link()), tmp_path / "rats.yaml"
    text = (
        "game: action-points\nparty: [{name: Keen, health: 9}]\nenemies:\n  - {name: <i>Rat</i>, helth: 2}\n"
    )
    file.write_text(text.replace("2}", "2, helth: 3}"), encoding="utf-16")
    page.locator("#upload").set_input_files(file)
    expect(page.get_by_role("dialog")).to_contain_text(
        re.compile("rats.yaml, line 4: .*Did you mean 'health'")
    )
    expect(page.locator(".excerpt").first).to_have_text("- {name: <i>Rat</i>, helth: 2, helth: 3}")
    page.keyboard.press("Escape")
    file.write_text(text)
    page.locator("#upload").set_input_files(file)
    expect(page.locator("#outline")).to_contain_text("<i>Rat</i>", timeout=30_000)
    page.locator("#problems button").click()
    page.get_by_label("Use helth as").select_option("health")
    expect(page.get_by_label("Health", exact=True)).to_have_value("2")
    expect(page.locator("#problems")).to_be_hidden()


FOLLOW = """async (path) => {
  window.api = await import("/static/api.js");
  const { follow } = await import("/static/stream.js");
  const onStatus = (status) => (document.title = status);
  follow(path, { onStatus, onUpdate: (_, all) => (window.log = all.log) });
}"""


def test_off_loopback_a_lost_reply_applies_once_and_a_lost_stream_catches_up(serve, open_page):
    server = serve(public_url=f"http://{OTHER_HOST}:{{port}}")
    fight = server.fight("pause-easy")
    path = f"/api/fights/{fight.id}"
    page = open_page(server.link("/nowhere").replace("127.0.0.1", OTHER_HOST))
    assert not page.evaluate("isSecureContext")
    page.evaluate(FOLLOW, f"{path}/events")
    expect(page).to_have_title("live")

    def lose_the_reply(route):
        server.gm.post(
            f"{path}/note",
            content=route.request.post_data,
            headers={"Idempotency-Key": route.request.headers["idempotency-key"]},
        )
        route.abort()

    page.route("**/note", lose_the_reply, times=1)
    page.evaluate("(path) => api.post(path, {text: 'Once'})", f"{path}/note")
    server.stop()
    expect(page).to_have_title("lost")
    fight.note("Meanwhile")
    server.start()
    expect(page).to_have_title("live", timeout=30_000)
    assert page.evaluate("log.map((line) => line.text)") == [line.text for line in fight.log()]
    assert [note.text for note in fight.header.notes] == ["Once", "Meanwhile"]

    page.context.set_offline(True)
    expect(page).to_have_title("lost")
    server.gm.post("/api/gm/renew")
    page.context.set_offline(False)
    expect(page).to_have_title("revoked", timeout=30_000)
