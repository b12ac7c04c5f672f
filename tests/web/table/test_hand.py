"""The command line, picking several, orders for copies and the newcomer's form, in the browser."""

import pytest
from playwright.sync_api import expect

from roundkeeper import Edit
from tests.live.test_hand import STURDY, health
from tests.web.browsing import serious_violations
from tests.web.table.scenes import SKIRMISHES, play_until, skirmish, turn_of
from tests.web.table.tapping import sit


def pack(server, game="action-points"):
    ghoul = skirmish(game).sheet.enemies[0].as_written() | {"name": "Ghoul", "hidden": True}
    return server.fight(skirmish(game, STURDY[game] | {"count": 3}, more_enemies=[ghoul]))


def test_a_players_lines_keep_the_gms_secrets_and_apply_once(server):
    fight = pack(server)
    play_until(fight, turn_of("ada"))
    path, seat = f"/api/fights/{fight.id}/line", {"Authorization": f"Bearer {server.seat(fight, 'ada')}"}

    def typed(text, **headers):
        return server.gm.post(path, json={"text": text}, headers=seat | headers).raise_for_status().json()

    pages = typed("help; board; sheet; sheet imp 1; options; log; why; post; bot")
    assert not pages["failed"]
    assert "Imp 3" in pages["html"]
    assert "Ghoul" not in pages["html"] + server.gm.get(path, params={"text": "sheet "}, headers=seat).text
    assert "is not for this seat" in typed("damage imps 3")["html"]
    assert typed("<b>")["html"].count("&lt;b&gt;") == 1
    for _ in range(2):
        typed("roll d20 # twice?", **{"Idempotency-Key": "one"})
    fight.refresh()
    assert sum("twice?" in line.text for line in fight.log()) == 1
    assert typed("attack")["is_unfinished"]
    assert not typed("back")["is_unfinished"]


@pytest.mark.browser
def test_the_command_line_completes_and_a_player_rolls(server, open_page):
    fight = pack(server)
    page, phone = sit(open_page, server, fight), sit(open_page, server, fight, "ada")
    page.keyboard.press("/")
    page.keyboard.type("dama")
    page.keyboard.press("Tab")
    expect(page.locator("#console input")).to_have_value("damage ")
    expect(page.locator("#completions")).to_contain_text("enemies")
    assert serious_violations(page) == []
    page.keyboard.type("imps 3; odds; help\n")
    expect(page.locator("#replies")).to_contain_text("take away health")
    fight.refresh()
    assert [health(fight, f"imp-{number}") for number in (1, 2, 3)] == [37, 37, 37]
    phone.keyboard.press("/")
    expect(phone.locator("#console input")).to_be_focused()
    phone.click("[data-dialog=free-roll]")
    for _ in range(2):
        phone.click("[data-adds-die=d6]")
    phone.fill("[name=comment]", "luck")
    phone.click("#free-roll .primary")
    expect(page.locator("#log")).to_contain_text("Ada rolls 2d6 (luck)")


@pytest.mark.browser
def test_several_are_picked_on_the_board_and_the_cards(server, open_page):
    fight = pack(server)
    page = sit(open_page, server, fight)
    page.wait_for_selector("[data-more]:disabled", state="attached")
    page.keyboard.press("m")
    expect(page.locator("#card-ada .who-name")).to_be_focused()
    page.click("#token-imp-1")
    page.press("#card-imp-3 .who-name", "Enter")
    page.keyboard.type("4\n")
    expect(page.locator("#card-imp-3")).to_contain_text("36")
    assert serious_violations(page) == []
    page.click("[data-more]")
    page.click("text=Make up a condition")
    page.fill("[data-key=condition] [name='edit.name']", "Hexed")
    page.click("#panel summary:text('Adjustments')")
    page.fill("[name='edit.adjustments.defense']", "-1")
    page.fill("[data-key=condition] [name='edit.turns']", "2")
    page.click("[data-key=condition] button")
    expect(page.locator("#panel")).to_contain_text("End Hexed")
    assert serious_violations(page) == []
    fight.refresh()
    assert [one.bearer for one in fight.state().conditions] == ["imp-1", "imp-3"]
    assert [health(fight, f"imp-{number}") for number in (1, 2, 3)] == [36, 40, 36]


@pytest.mark.browser
def test_copies_take_one_order(server, open_page):
    fight = pack(server, "paper-story")
    fight.edit(Edit("temporary", "ada", value=99), "now")
    play_until(fight, lambda one: turn_of("imp-1")(one) and fight.rounds)
    page = sit(open_page, server, fight)
    page.check("[name=together]")
    page.click(".action >> text=Bite")
    page.click(".details[data-ui-open] .option[data-target=ada] .pick")
    expect(page.locator("#log")).to_contain_text("Imp 3's Bite comes at Ada")


@pytest.mark.browser
@pytest.mark.parametrize("game", SKIRMISHES)
def test_a_newcomers_sheet_is_a_form(game, server, open_page):
    fight = server.fight(skirmish(game))
    page = sit(open_page, server, fight)
    page.keyboard.press("a")
    name, count = (
        page.locator(f"""#editor [data-path='["enemies",0,"{key}"]'] input""") for key in ("name", "count")
    )
    name.fill("Wolf")
    count.fill("1d2-1")
    page.click("#newcomer .primary")
    expect(page.locator("#editor .error")).to_contain_text("could come to 0")
    assert serious_violations(page) == []
    count.fill("1d2+1")
    count.press("Enter")
    expect(page.locator("#card-wolf-2")).to_be_visible()
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.keyboard.press("a")
    expect(name).to_have_value("Imp")
