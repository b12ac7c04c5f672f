"""Holds the counts of benchmarks/taps.py to the page: a finger takes the shortest way that it can see."""

from random import Random

import pytest
from playwright.sync_api import expect

from benchmarks.taps import give_dice, taps_for
from roundkeeper import Control, Edit, Reply
from roundkeeper.live.habits import Memory
from tests.web.browsing import serious_violations
from tests.web.table.scenes import play_until, skirmish, turn_of
from tests.web.table.tapping import next_change, question_on, sit, tap_action

pytestmark = pytest.mark.browser

_NO_DOUBLE_TAP = 360
_ANSWERS = 7


class Finger:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, within, selector):
        """Only what is showing."""
        found = within.locator(selector).locator("visible=true")
        if found.count():
            self.page.wait_for_timeout(_NO_DOUBLE_TAP)
            found.first.tap()
            self.taps += 1
            return True
        return False

    def roll(self, panel, dice):
        if not self.tap(panel, f'.sums [data-result="{dice}"]'):
            self.tap(panel, "[data-each-die]")
            assert all(self.tap(panel, f'[data-face="{face}"]') for face in dice.split())

    def choose(self, panel, reply):
        for whole in panel.locator("[data-whole]:visible").all():
            move = whole.evaluate("({ dataset }) => JSON.parse(dataset.whole)")
            if (move["action"], move["target"], move["amount"] or 0, move["square"]) == (
                reply.action,
                reply.target,
                reply.amount,
                reply.square and list(reply.square),
            ):
                return self.tap(whole, ":scope")
        square = reply.square and "{},{}".format(*reply.square)
        strolls = panel.locator(f'[data-stroll="{reply.action}"]').count()
        if square and strolls and self.tap(self.page, f'[data-near="{square}"]'):
            expect(self.page.locator("#lit .chosen")).to_be_in_viewport()
            return self.tap(self.page, "#lit .chosen")
        details, button = (
            panel.locator(f'.details[data-for="{reply.action}"]'),
            f'[data-action="{reply.action}"]',
        )
        takes_details = details.count()
        if not details.is_visible() and not self.tap(panel, button):
            assert self.tap(panel, f"""[data-shelf*='"{reply.action}"']""")
            assert self.tap(panel, button)
        if takes_details:
            self.fill_in(details, reply, square)
        return True

    def fill_in(self, details, reply, square):
        option = details.locator(f'.option[data-target="{reply.target}"]')
        if reply.amount and int(option.get_attribute("data-amount").split()[1]) != reply.amount:
            assert self.tap(details, f'[type=radio][value="{reply.amount}"]')
        if not square or option.get_attribute("data-ui-chosen") is None:
            self.tap(option, ".pick")
        for _ in range(bool(square) + bool(square and option.get_attribute("data-through") is not None)):
            assert self.tap(self.page, f'#lit [data-square="{square}"]')


@pytest.mark.parametrize("game", ["pause", "paper-story", "dungeons-of-olde"])
def test_the_page_takes_as_many_taps_as_the_benchmark_counts(server, open_page, game):
    controls = {"@party": Control(dice="manual"), "@enemies": Control(bot="default")}
    fight = server.fight(f"{game}-fair", controls=controls)
    party = [who.id for who in fight.everyone if who.side == "party"]
    play_until(fight, lambda question: question.turn and question.who in party)
    phone, generator = sit(open_page, server, fight, *party, has_touch=True), Random(1)
    for _ in range(_ANSWERS):
        question = play_until(fight, lambda question: question.who in party)
        panel, finger = question_on(phone, question), Finger(phone)
        if question.count:
            reply, counted = give_dice(question, fight.now, generator)
            finger.roll(panel, reply.dice)
            assert next_change(phone, fight).reply.dice == reply.dice
        else:
            reply, counted = question.suggestion, taps_for(question, fight.now, Memory(), True)
            finger.choose(panel, reply)
            assert repr(next_change(phone, fight).reply.as_move()) == repr(reply.as_move())
        assert finger.taps == counted, question.prompt


def test_the_way_to_a_target_is_drawn_before_the_one_tap_that_takes_it(server, open_page):
    fight = server.fight(
        skirmish("action-points", imp={"at": [4, 2]}), controls={"imp": Control(dice="auto")}
    )
    play_until(fight, turn_of("ada"))
    for edit in (Edit("move", "ada", square=(1, 2)), Edit("move", "bo", square=(0, 4))):
        fight.edit(edit)
    fight.edit(Edit("move", "imp", square=(7, 2)))
    fight.edit(Edit("set", "ada", "ap", 9))
    phone = sit(open_page, server, fight, "ada", has_touch=True)
    assert serious_violations(phone) == []
    tap_action(phone, "move")
    toward = phone.locator('.details[data-for=move] [data-target="imp"] .way')
    expect(toward).to_contain_text("5 squares · Paid 3 AP")
    phone.fill(".details[data-for=move] [name=amount]", "2")
    expect(toward).to_contain_text("2 squares · Free Steps")
    phone.click("[data-back]:visible")
    end = phone.locator("#lit .ways circle").first
    square = tuple(int(float(end.get_attribute(along)) // 10) for along in ("cx", "cy"))
    phone.wait_for_timeout(600)
    phone.get_by_role("button", name="Attack Imp", exact=True).tap()
    assert next_change(phone, fight).reply == Reply("attack", "imp")
    assert fight.state().fighters["ada"].at == square != (1, 2)


@pytest.mark.parametrize("edition", ["1.6.1", "1.6.2"])
def test_a_nudge_roll_goes_in_on_one_screen(server, open_page, edition):
    encounter = skirmish("paper-story", rules={"edition": edition})
    fight = server.fight(encounter, controls={"ada": Control(dice="manual")})
    play_until(fight, lambda question: question.count == 2)
    phone = sit(open_page, server, fight, "ada")
    keys = phone.locator("[data-face='4']").bounding_box()
    for face in ("6", "", "5"):
        phone.click(f"[data-face='{face}']")
    expect(phone.locator(".slot:visible")).to_have_count(2)
    phone.click("[data-face='6']")
    expect(phone.locator(".slot:visible")).to_have_count(3)
    phone.click("[data-face='3']")
    assert next_change(phone, fight).reply.dice == "5 6 3"
    expect(phone.locator(".so-far")).to_contain_text("automatically nudged 5 to 6")
    expect(phone.locator(".lying .die")).to_have_count(3)
    phone.mouse.move(0, 0)
    assert phone.locator("[data-face='4']").bounding_box() == pytest.approx(keys, abs=3)
    phone.click("[data-face='4']")
    expect(phone.locator("#log")).to_contain_text("Nudged automatically, Ada's dice become")
