"""Pause's default tactics. Nobody spends a last PT.

Whatever anyone spends is shared among all, so head for head each side has as much, and the one that wastes
less wins. Characters put their PT into the Break, unless a foe is cheap to fell. Enemies let them pay for the
journey, and put theirs into blows.
"""

from typing import Final

from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import apart
from roundkeeper.engine.state import PARTY
from roundkeeper.games.pause import bot_care, bot_mending
from roundkeeper.games.pause.attacks import MELEE_COST
from roundkeeper.games.pause.bot_budget import budget, give_time_back, may_save, raised
from roundkeeper.games.pause.bot_fighting import Aim, Blow, count_within, foes_of, has_good_weapon
from roundkeeper.games.pause.bot_powers import repertoire
from roundkeeper.games.pause.bot_searching import investigate, search
from roundkeeper.games.pause.bot_styles import Style
from roundkeeper.games.pause.bot_travel import can_walk, travel
from roundkeeper.games.pause.movement import WALK_SQUARES
from roundkeeper.games.pause.state import BREAK_ID, Fighter, Pause

END_TURN: Final = Move("end")
_PLENTY: Final = 5
"""A character with nothing to save for who holds more PT than this is starving the others."""
_NEST_EGG: Final = 5
"""What one who can mend may keep beyond that."""


def choose_move(pause: Pause, me: Fighter, style: Style) -> Move:
    if pause.moved_this_turn and budget(pause, me) <= 0:
        return END_TURN
    return (_as_character(pause, me, style) if me.side == PARTY else _as_enemy(pause, me, style)) or END_TURN


def _as_character(pause: Pause, me: Fighter, style: Style) -> Move | None:
    if pause.the_break.is_understood():
        move = bot_mending.mend(pause, me, style) or bot_care.rescue(pause, me)
    else:
        move = investigate(pause, me) or bot_care.rescue(pause, me) or search(pause, me)
    move = move or bot_care.heal(pause, me) or bot_care.get_clear(pause, me)
    if move is not None:
        return move
    if bot_mending.can_mend(pause, me):
        return _as_mender(pause, me, style) or bot_care.brace(pause, me)
    # While the Break is still to be found, its PT may yet be needed there.
    if pause.break_shows() or pause.the_break.is_understood() or has_good_weapon(me):
        move = _fight(pause, me, style)
    return move or _spend_surplus(pause, me, style, min(_PLENTY, me.sheet.starting_time))


def _as_mender(pause: Pause, me: Fighter, style: Style) -> Move | None:
    """Everyone who can mend goes to the Break: each has an income, and only there does it count."""
    if has_good_weapon(me) and me.has_weapon_ready():
        aim = Aim(pause, me, style)
        best = aim.best
        if best is not None and best.steps <= WALK_SQUARES and _is_worth_felling(pause, me, best, style):
            move = aim.strike(may_save(pause, me))
            if move is not None or (
                not best.steps and me.personal_time < min(_PLENTY, me.sheet.starting_time)
            ):
                return move
    if bot_mending.should_hang_back(pause, me, style):
        return None
    move = bot_mending.go_to_break(pause, me)
    if move is not None or bot_mending.is_at_work(pause, me):
        return move
    kept = _PLENTY + _NEST_EGG if may_save(pause, me) else min(_PLENTY, me.sheet.starting_time)
    return _spend_surplus(pause, me, style, kept)


def _is_worth_felling(pause: Pause, me: Fighter, blow: Blow, style: Style) -> bool:
    """The fewer the enemies and the longer the work, the more it helps to be rid of one."""
    enemies = len(foes_of(pause, me))
    return blow.price_of_felling() * enemies <= style.zeal * bot_mending.successes_to_go(pause)


def _fight(pause: Pause, me: Fighter, style: Style) -> Move | None:
    if not me.has_weapon_ready() and foes_of(pause, me):
        return bot_mending.change_mode(pause, me)
    aim = Aim(pause, me, style)
    best = aim.best
    return None if best is None else aim.strike(may_save(pause, me)) or _close_in(pause, me, aim, best)


def _close_in(pause: Pause, me: Fighter, aim: Aim, best: Blow) -> Move | None:
    return travel(pause, me, best.foe.id, best.foe.at) or aim.strike(False) if best.steps else None


def _spend_surplus(pause: Pause, me: Fighter, style: Style, kept: int) -> Move | None:
    if me.personal_time <= kept:
        return None
    return Aim(pause, me, style).strike(False) or give_time_back(pause, me, kept)


def _as_enemy(pause: Pause, me: Fighter, style: Style) -> Move | None:
    """Enemies come back when defeated, so they neither heal nor flee."""
    most = budget(pause, me)
    is_spent = most < MELEE_COST and not repertoire(pause, me).has_cheap_harm
    if is_spent and (not can_walk(pause, me) or count_within(me, me.at, 1, foes_of(pause, me))):
        return None
    aim = Aim(pause, me, style)
    best = aim.best
    if best is None:
        return give_time_back(pause, me, me.sheet.starting_time)
    can_wait, to_go = may_save(pause, me), bot_mending.successes_to_go(pause)
    move = aim.strike(can_wait and not (pause.the_break.successes and to_go == 1))
    if move is not None:
        # Near the end, an odd PT will never be of use unless it is rolled now.
        has_odd_one = not best.steps and most == move.amount + 1 and to_go <= 2
        return raised(pause, move, most) if has_odd_one else move
    if best.steps and can_wait and _is_in_the_way(pause, me, best.foe, style):
        return _keep_watch(pause, me)
    move = _close_in(pause, me, aim, best)
    if move is not None or pause.acted_this_turn or (can_wait and not best.steps):
        return move
    return give_time_back(pause, me, max(me.sheet.starting_time, best.time + 1))


def _is_in_the_way(pause: Pause, me: Fighter, foe: Fighter, style: Style) -> bool:
    """Whether the foe must come this way, so that going to meet it would be PT thrown away."""
    goal = pause.the_break.at
    if me.damage_seen:
        return False  # It will not stand and be shot at.
    return pause.round <= style.keeps_watch and apart(me.at, goal, me.span) < apart(foe.at, goal, foe.span)


def _keep_watch(pause: Pause, me: Fighter) -> Move | None:
    """From within a walk of the Break. Falling back to one that players cannot see would give it away."""
    goal = pause.the_break.at
    is_far = apart(me.at, goal, me.span) > WALK_SQUARES
    return (
        travel(pause, me, BREAK_ID, goal) if is_far and pause.break_shows() and can_walk(pause, me) else None
    )
