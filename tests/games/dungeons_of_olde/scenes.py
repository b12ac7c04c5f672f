"""Small fights with forced dice. Ada stands at B2, and the Foe beside her at C2."""

from roundkeeper import encounter_from_data
from roundkeeper.engine import Move
from roundkeeper.games.dungeons_of_olde import GAME
from roundkeeper.games.dungeons_of_olde.go import GoQuestion
from roundkeeper.testing import ScriptedTable

PLAIN = {"brawn": 8, "finesse": 8, "savvy": 8, "nerve": 8, "hp": 30, "weapon": "Broadsword"}
"""Every Check is 2d8 and every Effect a d8, in both editions, and so is the damage."""
OLD, NEW, ADVANCED = {"edition": 2016}, {"edition": 2017}, {"edition": 2017, "advanced": True}


def encounter(ada=(), foe=(), rules=OLD, allies=(), foes=(), walls=(), **keys):
    trained = {"skills": {"swords": 0}}
    party = [{"name": "Ada", **PLAIN, **trained, "at": [1, 1], "character_points": 99} | dict(ada)]
    enemies = [{"name": "Foe", **PLAIN, **trained, "at": [2, 1]} | dict(foe)]
    party += [PLAIN | {"character_points": 99} | one for one in allies]
    enemies += [PLAIN | one for one in foes]
    plan = {"width": 60, "height": 6, "walls": list(walls)}
    data = {"game": GAME.name, "map": plan, "rules": rules, "party": party, "enemies": enemies}
    return encounter_from_data(data | keys)


class Scene:
    """In turn 1, with Ada's go next. Everyone else has `others_ap`, and is not in this Round's order."""

    def __init__(self, ada=(), foe=(), rules=OLD, ap=6, others_ap=0, **keys):
        self.fight = fight = GAME.start(encounter(ada, foe, rules, **keys).sheet)
        self.ada, self.foe = fight.fighters["ada"], fight.fighters["foe"]
        fight.round, fight.awaiting_ap, fight.action_round = 1, False, 1
        for who in fight.fighters.values():
            who.ap = who.began_with = (ap if who is self.ada else others_ap) * who.standing()
            who.free_steps_green, who.rolled_in_turn = who.standing(), 1
        self.next_round()

    def next_round(self):
        self.fight.forget_go()
        self.fight.current = "ada"
        return self

    def do(self, *moves, dice=()):
        """Play until the moves are used up, and require that the dice are too. A move may be its words."""
        moves = [Move(*move.split()) if isinstance(move, str) else move for move in moves]
        self.table = table = ScriptedTable(dice, moves)
        for _ in range(len(moves) + 1):
            GAME.step(self.fight, table)
            GAME.check_invariants(self.fight)
            if not table.moves:
                break
        assert table.spent, table.log
        return self

    def reset(self, dice=(), moves=()):
        """All but the AP roll."""
        self.fight.current, self.fight.stirred = "", False
        self.fight.forget_go()
        return self.do(*moves, dice=dice)

    def apply(self, who, effect, level=0, turns=0):
        GAME.editor.apply_effect(self.fight, ScriptedTable(), who, effect, level, turns)
        return self

    def option(self, action, target=""):
        return GoQuestion(self.fight, self.ada).option(action, target)

    def refusal(self, action, target=""):
        """The rule that forbids it, if any."""
        refusal = self.option(action, target).refusal
        return refusal and refusal.rule

    def actions(self):
        return {one.action for one in GoQuestion(self.fight, self.ada).options() if one.refusal is None}

    @property
    def dealt(self):
        return self.foe.damage_taken

    @property
    def log(self):
        return self.table.log


def to(action, x, y=1):
    return Move(action, square=(x, y))


def opposed(attack, defense):
    """Faces of 2d8 each that come to these totals, of 2 to 14, with no explosion."""
    return [half for total in (attack, defense) for half in (total // 2, total - total // 2)]


HIT, MISS = opposed(8, 8), opposed(7, 8)
