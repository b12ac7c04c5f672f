"""Small Pauses for testing one rule at a time."""

from roundkeeper.games.pause import GAME
from roundkeeper.games.pause.state import TURN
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
