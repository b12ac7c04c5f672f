"""Small fights for testing one rule at a time."""

from roundkeeper.engine.views import GM
from roundkeeper.games.action_points import GAME
from roundkeeper.games.action_points.go import GoQuestion
from roundkeeper.testing import ScriptedTable

MAP = {"width": 16, "height": 5}
HIT = [6, 6, 1, 1]
MISS = [1, 1, 6, 6]


def hero(name="Ada", **fields):
    """Ordinary scores (1d6+1), unarmed, no Armor."""
    return {"name": name, "health": 20, **fields}


def foe(name="Gnaw", **fields):
    return hero(name, **fields)


def encounter(party=None, enemies=None, **fields):
    written = {"game": "action-points", "party": party or [hero()], "enemies": enemies or [foe()]}
    return GAME.encounter_model().model_validate(written | fields)


def opening(party=None, enemies=None, **fields):
    sheet = encounter(party, enemies, **fields)
    assert [problem for problem in sheet.problems() if not problem.warning] == []
    return GAME.start(sheet)


def scene(party=None, enemies=None, ap=6, **fields):
    """Turn 1, Round 1, on the first character's go. Everyone has the same AP and green Free Steps."""
    fight = opening(party, enemies, **fields)
    fight.round, fight.action_round, fight.awaiting_ap = 1, 1, False
    standing = [fighter for fighter in fight.fighters.values() if fighter.standing()]
    for fighter in standing:
        fighter.ap, fighter.free_steps_green, fighter.rolled_in_turn = ap, True, 1
    fight.current, *fight.yet_to_go = [fighter.id for fighter in standing]
    return fight


def give_go(fight, who):
    fight.current, fight.moved, fight.acted = who, False, False


def step(fight, *moves, dice=()):
    """Run one step, which must use up exactly these moves and dice."""
    table = ScriptedTable(dice, moves)
    GAME.step(fight, table)
    assert table.spent
    GAME.check_invariants(fight)
    return table


def go(fight, who, *moves, dice=()):
    """One step of a fresh go."""
    give_go(fight, who)
    return step(fight, *moves, dice=dice)


def end_phase(fight, *moves, dice=()):
    """End the Action Phase, and run the Reset up to the AP roll."""
    fight.current, fight.yet_to_go, fight.stirred = "", [], False
    return step(fight, *moves, dice=dice)


def reset(fight, ap_dice):
    end_phase(fight)
    return step(fight, dice=ap_dice)


def question(fight):
    return GoQuestion(fight, fight.fighters[fight.current])


def tracks(fight, who, viewer=GM):
    card = next(card for card in GAME.view(fight, viewer).cards if card.id == who)
    return {track.key: track for track in card.tracks}


def public_log(table):
    return [entry.public for entry in table.entries if entry.public]
