import pytest
from playwright.sync_api import expect

from roundkeeper import Fight
from tests.campaigns.parties import finish
from tests.posts.tables import answer, by_post
from tests.web.browsing import OTHER_HOST, PHONE, serious_violations

pytestmark = pytest.mark.browser


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_gm_keeps_a_campaign_from_its_start_to_its_deletion(serve, open_page):
    server = serve()
    page = open_page(server.link("/campaigns"))
    press(page, "New campaign")
    page.get_by_label("Name", exact=True).fill("Saga")
    page.get_by_label("Its party comes from").select_option("example:pause-easy")
    press(page, "Begin")
    page.get_by_role("link", name="Edit Odile").click()
    page.get_by_label("Name", exact=True).first.fill("Odette")
    press(page, "Save the sheet")
    press(page, "Next fight")
    press(page, "Start the fight")
    page.wait_for_url("**/fights/1?*")
    finish(Fight(server.database, "1"), "KNO")
    press(page, "Open the campaign")
    press(page, "Spend a Domain point for Odette")
    page.get_by_label("Exchange").check()
    assert serious_violations(page) == []
    press(page, "Go on")
    press(page, "Done")
    page.get_by_role("listitem", name="Odette").get_by_text("Exchange 3").wait_for()
    press(page, "Undo")
    press(page, "Undo it")
    page.get_by_role("listitem", name="Odette").get_by_text("Exchange 2").wait_for()

    page.goto(server.link("/campaigns/1/print"))
    assert page.pdf(format="Letter").count(b"/Type /Page\n") == 4
    page.goto(server.link("/campaigns/1"))
    page.get_by_label("More for the campaign").click()
    press(page, "Delete the campaign")
    assert len(server.gm.get("/api/campaigns").json()) == 1
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    page.get_by_text("No campaigns yet").wait_for()


def test_a_player_queues_a_turn_leaves_and_reads_what_they_missed(serve, open_page):
    server = serve(public_url=f"http://{OTHER_HOST}:{{port}}")
    fight = by_post(server.database)
    link = server.link(f"/fights/{fight.id}", server.seat(fight, "bo")).replace("127.0.0.1", OTHER_HOST)
    page = open_page(link, PHONE)
    page.locator("#post-line").get_by_text("Ada").wait_for()
    press(page, "Queue my turn")
    page.get_by_label("Narration").fill("For Ada!")
    page.locator("#planner [data-action=melee]").click()
    page.locator("#planner [data-ui-open] [data-target=gnaw-2] .pick").press("Enter")
    page.locator("#plan-moves li").wait_for()
    assert serious_violations(page) == []
    press(page, "Queue the turn")
    page.locator("#post-line").get_by_text("Turn queued").wait_for()
    press(page, "By post")
    page.locator("#post").get_by_text("Queued: Attack Gnaw 2 with 2 PT.").wait_for()
    press(page, "Copy for a forum")
    page.get_by_text("Copied for a forum.").wait_for()
    assert page.get_by_label("The text to paste").input_value().startswith("[b]Stopped: Round 1[/b]")
    assert serious_violations(page) == []
    page.close()

    answer(fight)
    missed = open_page(link, PHONE).get_by_role("dialog", name="Since you left").get_by_role("listitem")
    missed.first.wait_for()
    assert missed.all_inner_texts()[:3] == [
        "Ada stays still.",
        "Bo: For Ada!",
        "Bo strikes at Gnaw 2 with 2 PT.",
    ]


def test_a_button_cannot_be_pressed_in_vain_while_its_script_is_on_the_way(serve, open_page):
    server = serve()
    server.gm.post("/api/campaigns", json={"name": "Saga", "example": "pause-easy"})
    page = open_page(server.link("/campaigns"))
    page.route("**/campaign.js", lambda route: (page.wait_for_timeout(700), route.continue_()))
    page.goto(server.link("/campaigns/1"), wait_until="commit")
    press(page, "Next fight")
    expect(page.locator("dialog#next")).to_be_visible()
