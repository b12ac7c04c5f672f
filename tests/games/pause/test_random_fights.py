"""Seeded fights until every action and power has worked, with the invariants checked at each step."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from roundkeeper.bots.tactics import Tactics, pick, random_details
from roundkeeper.files import encounter_from_data, load_encounter
from roundkeeper.games.pause import GAME
from roundkeeper.testing import ScriptedTable

EVERYTHING = Path(__file__).parent.parent.parent / "encounters" / "pause-everything.yaml"
ACTIONS = {
    *("walk", "run", "mode", "melee", "ranged", "brace", "handle", "unlock", "investigate", "mend", "end"),
    *("synthesis", "roll", "something-else", "throw@marble-bust-1", "throw@guide-book-2"),
}
SWITCHES = [
    {},
    {
        "success": "beat",
        "dice_rolled": "listed",
        "modifiers": "steps",
        "last_pt": "forbidden",
        "pt_cap": True,
    },
    {
        "dice_rolled": "with-surcharge",
        "criticals": "extra-damage",
        "last_pt": "end-of-round",
        "brace": "next-hit",
    },
    {
        "criticals": "all-dice",
        "critical_boxes": "marked",
        "brace": "minimum-damage",
        "accuracy_roll": "never",
    },
    {"modifiers": "steps", "accuracy_roll": "beyond-melee"},
]


class Curious(Tactics):
    """Tries whatever has yet to work, and otherwise plays as a bot does."""

    def __init__(self, untried):
        self.untried = untried

    def answer(self, question, state, generator):
        available = [option for option in question.options() if option.refusal is None]
        new = [option for option in available if option.action in self.untried]
        if not new and generator.random() < 0.7:
            return question.check(question.suggest())
        option = pick(new or available, generator)
        if option.action in ACTIONS:
            self.untried.discard(option.action)
        if option.amount is not None:  # Leave some PT for the next thing.
            option = replace(option, amount=replace(option.amount, high=option.amount.default))
        return random_details(option, generator)


class Checked(Tactics):
    def answer(self, question, state, generator):
        move = question.check(question.suggest())
        assert move.action != "spend", "a bot keeps its last PT"
        return move


class Watchful(ScriptedTable):
    """Rolls seeded dice, and strikes a power off the list once it has taken hold."""

    def __init__(self, pause, seed, tactics, untried):
        super().__init__()
        self.pause, self.generator, self.tactics, self.untried = pause, Random(seed), tactics, untried
        self.power = None

    def roll(self, who, count, sides, why):
        return [self.generator.randint(1, sides) for _ in range(count)]

    def ask(self, question):
        return self.tactics.answer(question, self.pause, self.generator)

    def say(self, event, a=None, b=None, c=None, d=None, e=None, f=None):
        super().say(event, a, b, c, d, e, f)
        assert event.rule in GAME.rules_of()
        if event.rule in ("P53", "P54"):
            self.power = getattr(b, "key", None)
        elif event.rule == "P6" and event.success:
            self.untried -= {self.power}


def play(sheet, seed, tactics, untried):
    pause = GAME.start(sheet)
    dice = pause.dice_in_play
    table = Watchful(pause, seed, tactics, untried)
    while not pause.outcome:
        GAME.step(pause, table)
        GAME.check_invariants(pause)
    GAME.aftermath(pause, table)
    assert pause.dice_in_play == dice


def test_every_action_and_power_is_used():
    sheet = load_encounter(EVERYTHING).sheet
    untried = ACTIONS | set(GAME.start(sheet).catalogue.powers)
    for seed in range(60):
        if untried:
            play(sheet, seed, Curious(untried), untried)
    assert untried == set()


@pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])
@pytest.mark.parametrize("switches", SWITCHES, ids=range(len(SWITCHES)))
def test_bots_make_only_legal_moves_under_any_switches(switches, mapped):
    written = load_encounter(EVERYTHING).sheet.as_written()
    written |= {"rules": written["rules"] | switches, "map": written["map"] if mapped else None}
    play(encounter_from_data(written).sheet, 1, Checked(), set())
