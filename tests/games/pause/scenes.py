"""Small Pauses for testing one rule at a time."""

from roundkeeper.engine.moves import Move
from roundkeeper.games.pause import GAME
from roundkeeper.games.pause.state import BETWEEN_TURNS, INITIATIVE, TURN
from roundkeeper.games.pause.turn import TURN_CHOICE, TurnQuestion
from roundkeeper.testing import ScriptedTable

PLAIN = {"str": 2, "agi": 2, "hea": 2, "kno": 2, "soc": 2, "per": 2}


def hero(name="Ada", traits=None, **fields):
    """A character whose Traits give no modifier."""
    return {"name": name, "traits": PLAIN | (traits or {}), **fields}


def foe(name="Gnaw", traits=None, **fields):
    """A Lesser Aberration (TN 5, 3 PT, 1 lgt) whose Traits give no modifier."""
    return {"name": name, "type": "lesser", "traits": PLAIN | (traits or {}), **fields}


def opening(party=None, enemies=None, **fields):
    written = {
        "game": "pause",
        "party": party or [hero()],
        "enemies": [foe()] if enemies is None else enemies,
    }
    encounter = GAME.encounter_model().model_validate(written | fields)
    assert [problem for problem in encounter.problems() if not problem.warning] == []
    return GAME.start(encounter)


def scene(party=None, enemies=None, turn="ada", **fields):
    """Round 1, on someone's turn, with everyone else yet to act."""
    pause = opening(party, enemies, **fields)
    pause.round, pause.phase, pause.current = 1, TURN, turn
    pause.yet_to_act = [other for other in pause.fighters if other != turn]
    return pause


def step(pause, *moves, dice=(), results=()):
    """Run one step, which must use up exactly these moves and dice."""
    table = ScriptedTable(dice, moves, results)
    GAME.step(pause, table)
    assert table.spent
    GAME.check_invariants(pause)
    return table


MAP = {"width": 100, "height": 20}


def between_turns(party=None, enemies=None, **fields):
    """Round 1, with every turn taken: the next step is recovery."""
    pause = opening(party, enemies, **fields)
    pause.round, pause.phase = 1, BETWEEN_TURNS
    return pause


def hold(pause, external=0, **times):
    """Set External Time, and the PT of those named."""
    pause.external_time = external
    for name, time in times.items():
        pause.fighters[name].personal_time = time
    pause.dice_in_play = external + sum(one.personal_time + one.held_time for one in pause.fighters.values())
    return pause


def times(pause):
    return [fighter.personal_time for fighter in pause.fighters.values()]


def question(pause):
    """The question of the present turn."""
    return TurnQuestion(pause, pause.fighters[pause.current], TURN_CHOICE)


def refusal(pause, action, target=""):
    """The rule that forbids an option, or None."""
    refused = question(pause).option(action, target).refusal
    return refused and refused.rule


def run_to(pause, round_number, phase=INITIATIVE):
    """Have everyone wait until a phase of a round. At INITIATIVE, that round is over."""
    table = _Waiting()
    while (pause.round, pause.phase) != (round_number, phase):
        assert pause.round <= round_number
        assert not pause.outcome
        GAME.step(pause, table)
        GAME.check_invariants(pause)
    return table


class _Waiting(ScriptedTable):
    """Nobody does anything, and those who roll together roll lower and lower."""

    def die_each(self, people, sides, why):
        return list(range(sides, sides - len(people), -1))

    def roll(self, who, count, sides, why):
        return [sides] * count

    def ask(self, question):
        return Move("end") if question.topic.turn else question.suggest()
