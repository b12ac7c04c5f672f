"""Playing in a real browser: whole fights, taps, keys and real dice."""

import pytest
from playwright.sync_api import expect

from roundkeeper import Control, Edit, Reply
from roundkeeper.engine.views import SPECTATOR
from tests.web.browsing import OTHER_HOST
from tests.web.playing import eventually
from tests.web.table.scenes import SKIRMISHES, play_until, skirmish, turn_of
from tests.web.table.tapping import next_change, question_on, sit, tap_action, tap_out, track_of

pytestmark = pytest.mark.browser

REAL_DICE = {"@all": Control(dice="manual")}


def fits_its_screen(page):
    return page.evaluate(
        """() => [...document.querySelectorAll(".topbar, .tools, #dock, #board, #log")].every((part) => {
            const { right, bottom } = part.getBoundingClientRect();
            return right <= innerWidth && bottom <= innerHeight;
        })"""
    )


@pytest.mark.parametrize("game", SKIRMISHES)
def test_a_gm_and_two_phones_play_to_the_end(game, serve, open_page):
    server = serve(public_url=f"http://{OTHER_HOST}:{{port}}")
    fight = server.fight(skirmish(game))
    gm = sit(open_page, server, fight)
    phones = {
        "ada": sit(open_page, server, fight, "ada"),
        "bo": sit(open_page, server, fight, "bo", link=lambda url: url.replace("127.0.0.1", OTHER_HOST)),
    }
    assert not phones["bo"].evaluate("isSecureContext")
    answered_by = set()
    while not fight.finished:
        question = fight.questions()[0]
        page, wish = phones.get(question.who, gm), question.suggestion
        tap_out(page, question, wish)
        moment = next_change(page, fight)
        assert (moment.reply.action, moment.reply.square) == (wish.action, wish.square)
        if moment.player not in answered_by:
            assert fits_its_screen(page)
        answered_by.add(moment.player)
    assert answered_by == {"", "ada", "bo"}
    for page in (gm, *phones.values()):
        expect(page.locator(".ending h2")).to_have_text("The party wins")
    expect(gm.locator("#log li")).to_have_count(len(fight.log()))
    expect(phones["bo"].locator("#log li")).to_have_count(len(fight.log(SPECTATOR)))


def test_an_attack_is_two_taps_and_a_half_made_choice_outlasts_an_update(server, open_page):
    fight = server.fight(skirmish("pause"))
    question = play_until(fight, turn_of("ada"))
    phone = sit(open_page, server, fight, "ada", reduced_motion="no-preference")
    expect(phone.locator(".call")).to_have_text("Your turn")
    assert "Your turn" in phone.title()
    # Two d10 and the re-roll that STR 4 gives, against TN 5: 1 - 0.4 ** 3.
    expect(phone.locator(".action[data-action=melee] .odds")).to_have_text("94%")

    phone.click(".action[data-action=melee]")
    expect(phone.locator(".token[data-ui-aimed]")).to_have_attribute("data-token", "imp")
    phone.click(".details[data-ui-open] [type=radio][value='3']")
    phone.fill("[name=narration]", "With a yell")
    fight.edit(Edit("rename", "imp", "Big imp"))
    expect(phone.locator(".details[data-ui-open] .pick b")).to_have_text("Big imp")
    expect(phone.locator("[name=narration]")).to_be_focused()

    held = track_of(fight, "ada", "pt")
    phone.evaluate(
        """() => new MutationObserver((changes) => {
            const added = changes.flatMap((change) => [...change.addedNodes]);
            window.flown ||= added.filter((node) => node.matches(".flying-die")).length;
        }).observe(document.body, { childList: true })"""
    )
    phone.click("#token-imp")
    moment = next_change(phone, fight)
    assert moment.question == question.id
    assert moment.reply == Reply("melee", "imp", 3, narration="With a yell")
    expect(phone.locator("#card-ada .heap i")).to_have_count(held - 3)
    assert phone.evaluate("window.flown") == 3

    expect(phone.get_by_role("button", name="Take back")).to_have_count(0)  # Dice have been seen.
    tap_action(phone, "something-else")
    phone.keyboard.type("Swing on 1 rope\n")
    assert next_change(phone, fight).reply.text == "Swing on 1 rope"
    expect(phone.locator(".awaited")).to_have_text("Waiting for the GM")


def test_the_keyboard_alone_is_enough(server, open_page):
    fight = server.fight(skirmish("action-points", imp={"health": 90}))
    play_until(fight, turn_of("ada"))
    fight.edit(Edit("set", "ada", "ap", 9))
    gm = sit(open_page, server, fight)

    def press(*keys):
        question_on(gm, fight.questions()[0])
        for key in keys:
            gm.keyboard.press(key)
        return next_change(gm, fight)

    attack = press("1", "1").reply
    assert (attack.action, attack.target) == ("attack", "imp")
    press("z")
    assert fight.can_redo

    question_on(gm, fight.questions()[0])
    move = gm.get_attribute(".action[data-action=move]", "data-hotkey")
    assert press(move, "Enter", "A", "1", "Enter").reply.square == (0, 0)
    assert press("0").reply.action == "pass"
    assert gm.evaluate("document.activeElement.closest('#dock') !== null")
    assert press("b").reply == Reply()

    press("n", "H", "i", "Enter")
    assert fight.log()[-1].text == "GM's note: Hi"


def test_real_dice_go_in_on_the_keypad(server, open_page):
    fight = server.fight(skirmish("pause"), controls=REAL_DICE)
    gm, phone = sit(open_page, server, fight), sit(open_page, server, fight, "bo")

    everyone = gm.locator("#question-everyone")
    gm.keyboard.type("10")  # A ten, and not a one and a ten.
    phone.click("[data-face='7']")
    next_change(phone, fight)
    expect(everyone.locator(".slot")).to_have_count(2)
    everyone.locator("[data-face='6']").click()
    everyone.locator("[data-send-dice]").click()
    next_change(gm, fight)
    assert [(place.id, place.note) for place in fight.view().order] == [
        ("ada", "10"),
        ("bo", "7"),
        ("imp", "6"),
    ]

    tap_out(gm, fight.questions()[0], Reply("melee", "imp", 2))
    next_change(gm, fight)
    question_on(gm, fight.questions()[0])
    gm.keyboard.press("c")
    gm.fill("dialog[open] [name^=terms] >> nth=0", "3")
    term = fight.questions()[0].terms[0].name
    gm.click("dialog[open] footer button")
    next_change(gm, fight)
    assert {one.name: one.value for one in fight.questions()[0].terms}[term] == 3

    question_on(gm, fight.questions()[0]).locator(".signs [data-result=success]").click()
    next_change(gm, fight)
    expect(gm.locator("#log")).to_contain_text("Ada hits Imp.")


def test_a_tap_nudges_a_die_and_steppers_spread_a_block(server, open_page):
    wishes = Control(dice="manual", orders={"nudge": "ask", "spread": "ask"})
    bites = {"hp": 60, "attacks": [{"name": "Bites", "strikes": [2, 2]}]}
    fight = server.fight(skirmish("paper-story", imp=bites), controls={"ada": wishes})
    roll = play_until(fight, lambda question: question.who == "ada" and question.count > 1)
    phone = sit(open_page, server, fight, "ada")
    phone.keyboard.type("3" + "2" * (roll.count - 1))
    phone.keyboard.press("Enter")
    next_change(phone, fight)
    phone.click(".hand button:has(.f3)")
    assert next_change(phone, fight).reply == Reply("nudge", "3")

    block = play_until(fight, lambda question: any(one.action == "block" for one in question.options))
    panel = question_on(phone, block)
    panel.locator("[data-step='1']").nth(1).click()
    expect(panel.locator("output")).to_have_text(str(block.options[0].allotment.points - 1))
    panel.locator(".pick").click()
    assert next_change(phone, fight).reply.shares == {"1": 0, "2": 1}


def test_a_phones_log_keeps_to_its_latest_line_unless_its_reader_scrolls(server, open_page):
    fight = server.fight(skirmish("pause", imp={"at": [35, 10]}), controls={"ada": Control(dice="manual")})
    phone = sit(open_page, server, fight, "ada")
    # The log's room changes with each question, and the browser scrolls it meanwhile.
    question_on(phone, play_until(fight, turn_of("ada")))
    for number in range(30):
        fight.note(f"Line {number}", public=True)
    fight.note("The latest", public=True)
    expect(phone.locator("#log li").last).to_contain_text("The latest")
    expect(phone.locator("#log li").last).to_be_in_viewport()

    phone.click(".panes [data-pane=log]")
    phone.hover("#log")
    phone.mouse.wheel(0, -5000)
    expect(phone.locator("#log li").first).to_be_in_viewport()
    fight.note("Later still", public=True)
    expect(phone.locator("#log li").last).to_contain_text("Later still")
    expect(phone.locator("#log li").first).to_be_in_viewport()


def test_a_question_that_keeps_coming_is_made_a_standing_order_on_the_spot(server, open_page):
    fight = server.fight(
        skirmish("paper-story"), controls={"ada": Control(dice="manual", orders={"defence": "ask"})}
    )
    phone = sit(open_page, server, fight, "ada")
    phone.get_by_role("button", name="Always roll these for me").click()
    next_change(phone, fight)
    defence = play_until(fight, lambda question: question.topic == "defence")
    question_on(phone, defence).get_by_label("Always give this answer").check()
    tap_out(phone, defence, Reply("dodge"))
    phone.wait_for_selector("[data-topic=dodge]")
    orders = f"/api/fights/{fight.id}"
    eventually(lambda: server.gm.get(orders).json()["controls"]["ada"]["orders"]["defence"] == "dodge")
    assert server.gm.get(orders).json()["controls"]["ada"]["orders"]["initiative"] == "auto"
