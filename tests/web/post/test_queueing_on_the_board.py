import pytest
from playwright.sync_api import expect

from roundkeeper import Control, Edit, Reply, load_encounter
from roundkeeper.live.records import Wish
from roundkeeper.store.posts import Outbox
from tests.live.fights import GAMES, started
from tests.posts.tables import answer, by_post, tattlers
from tests.web.table.tapping import sit

pytestmark = pytest.mark.browser


def tap(page, selector):
    page.wait_for_timeout(400)  # Any quicker, and it would be the second half of a double tap.
    page.locator(selector).first.click()


@pytest.mark.parametrize("game", GAMES)
def test_a_turn_is_queued_from_the_live_menus_with_the_board_in_sight(server, open_page, game):
    controls = {"@enemies": Control(bot="default")}
    fight = started(load_encounter(f"{game}-fair"), server.database, controls=controls, by_post=True)
    who = next(one.id for one in fight.everyone if one.side == "party" and one.id not in fight.waiting_for())
    phone = sit(open_page, server, fight, who)
    tap(phone, "#post-line [data-plan]")
    expect(phone.locator("#plan-hint")).to_contain_text("As things stand")
    if game == "paper-story":
        tap(phone, "#planner [data-action=attack]")
        expect(phone.locator("#planner [data-ui-open] .pick .odds").first).to_contain_text(
            "%", timeout=20_000
        )
        tap(phone, "#board [data-ui-aimed]")
    else:
        tap(phone, "#planner [data-action=walk], #planner [data-action=move]")
        tap(phone, "#lit [data-square]")
        expect(phone.locator("#board .planned")).to_have_count(1)
    expect(phone.locator("#plan-moves li")).to_have_count(1)
    tap(phone, "#plan-send")
    expect(phone.locator("#post-line")).to_contain_text("Turn queued")
    fight.refresh()
    (move,) = fight.queued_turn(who).turn.moves
    assert move.square or move.target


def test_a_draft_outlasts_its_target_and_a_reload_and_its_fallback_is_told(server, open_page):
    fight = by_post(server.database)
    phone = sit(open_page, server, fight, "bo")
    tap(phone, "#post-line [data-plan]")
    tap(phone, "#planner [data-action=melee]")
    phone.locator("#planner [data-ui-open] [data-target=gnaw-2] .pick").dblclick()
    expect(phone.locator("#plan-moves li")).to_have_count(1)
    phone.reload()
    tap(phone, "#post-line [data-plan]")
    expect(phone.locator("#plan-moves")).to_contain_text("Attack Gnaw 2")
    fight.edit(Edit("remove", "gnaw-2"))
    expect(phone.locator("#plan-moves li")).to_contain_text("not on offer")
    tap(phone, "[data-part-of-turn=fallback]")
    expect(phone.locator("#plan-moves li")).to_have_count(0)
    tap(phone, "#planner [data-action=end]")
    expect(phone.locator("#plan-moves li")).to_have_count(1)
    tap(phone, "#plan-send")
    expect(phone.locator("#toast")).to_contain_text("Fallback: End turn.")
    fight.refresh()
    answer(fight)
    expect(phone.locator("#post-line")).to_contain_text("Attack Gnaw 2 was not possible.")


def test_what_was_missed_stays_until_it_is_dismissed(server, open_page):
    fight = by_post(server.database)
    phone = sit(open_page, server, fight, "bo")
    with phone.expect_response(lambda one: one.url.endswith("/visit") and one.request.method == "POST"):
        phone.reload()
    address = phone.url
    phone.goto("about:blank")
    answer(fight, Reply("end", narration="Over to Bo."))
    for _ in range(2):
        phone.goto(address)
        expect(phone.locator("#missed")).to_contain_text("Over to Bo.")
    with phone.expect_response(lambda one: one.url.endswith("/visit") and one.request.method == "POST"):
        phone.get_by_role("button", name="To the fight").click()
    with phone.expect_response(
        lambda one: one.url.endswith("/visit") and one.request.method == "GET"
    ) as visit:
        phone.reload()
    assert visit.value.json()["lines"] == []


def test_a_dead_webhook_is_shown_on_the_gms_table(server, open_page):
    fight = by_post(server.database)
    Outbox(server.database, fight.id).open("")
    server.database.execute("UPDATE webhooks SET notice = 'The webhook is gone.'")
    gm = sit(open_page, server, fight)
    expect(gm.get_by_role("button", name="Discord: The webhook is gone.")).to_be_visible()


def test_an_allotment_is_wished_for_and_says_what_it_will_do(server, open_page):
    fight = started(tattlers(), server.database, controls={"@enemies": Control(bot="default")}, by_post=True)
    who = next(one for one in ("ada", "bo") if one not in fight.waiting_for())
    phone = sit(open_page, server, fight, who)
    tap(phone, "#post-line [data-plan]")
    tap(phone, "#planner [data-shelf*=tattle]")
    tap(phone, "#planner [data-action=tattle]")
    expect(phone.locator("#plan-hint")).to_contain_text("hangs on the roll")
    tap(phone, "#planner [data-wished] [data-wish=imp-2][data-most='1']")
    expect(phone.locator("#plan-moves li")).to_have_count(2)
    tap(phone, "#planner [data-wish=imp-1]")
    expect(phone.locator("#plan-moves")).to_contain_text("With 2: Imp 2 \u00d71, Imp 1 \u00d71")
    tap(phone, "#plan-send")
    expect(phone.locator("#toast")).to_contain_text("Tattle; Divide Imp 2 up to 1, then Imp 1.")
    fight.refresh()
    assert fight.queued_turn(who).turn.moves[1].wishes == [Wish("imp-2", 1), Wish("imp-1")]
