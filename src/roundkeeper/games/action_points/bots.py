"""A bot's go: weigh each Action, with what the AP left over would buy, and take the best or close in."""

from typing import Final

from roundkeeper.engine.advice import (
    A_CHARGE,
    FINISHING,
    PASSING,
    Plan,
    Style,
    clearance,
    spends_boons,
)
from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import apart
from roundkeeper.games.action_points import actions
from roundkeeper.games.action_points.catalogue import BOON, MEND, SELF, STANCE, STRIKE, Action
from roundkeeper.games.action_points.estimates import (
    Outlook,
    effect_worth,
    foes_of,
    formula_mean,
    pick_target,
    threat,
    useful_reach,
    worth_of_health,
)
from roundkeeper.games.action_points.footwork import close_in, keep_clear, others_at_hand, waits
from roundkeeper.games.action_points.movement import move_cost
from roundkeeper.games.action_points.state import Battle, Fighter

_LATER: Final = 0.88
"""What a blow in a later Round is worth beside one now."""
_HEALING: Final = 1.2
"""What a point of Health restored is worth, beside one not lost."""
_RAISING: Final = 1.7
"""What it is worth to have someone stand again, in turns of their threat."""
_AN_ITEM: Final = 0.7
_A_BLOW: Final = 2
"""The fewest AP that are worth keeping to strike with."""


def choose_move(fight: Battle, me: Fighter, style: Style, ready: list[Action]) -> Move:
    foes = foes_of(fight, me)
    if not foes:
        return FINISHING
    reach = useful_reach(fight, me)
    view = Outlook(fight, me, style, foes, pick_target(fight, me, reach, foes), reach)
    move = keep_clear(view) if reach > 1 else None
    move = move or _act(view, ready) or _strike_another(view, ready) or close_in(view) or _harass(view, ready)
    if move is not None:
        return move
    # AP are kept while a foe might yet come within reach of them.
    if me.ap >= _A_BLOW and clearance(me.at, me.span, foes) <= A_CHARGE and waits(view):
        return PASSING
    move = stand_fast(ready)
    return FINISHING if move is PASSING and not fight.moved else move


def stand_fast(ready: list[Action]) -> Move:
    """Nothing is banked, so spare AP may as well go on a stance."""
    for action in ready:
        if action.purpose == STANCE:
            return Move(action.key)
    return PASSING


def _act(view: Outlook, ready: list[Action]) -> Move | None:
    plan = Plan(0.0)
    gains = [view.gain(action) if action.purpose == STRIKE else 0.0 for action in ready]
    for index, action in enumerate(ready):
        if not (action.per_fight or action.per_turn):
            view.purse.offer(action.cost, gains[index])
    for index, action in enumerate(ready):
        if action.purpose == STRIKE:
            _weigh_strike(view, plan, action, gains[index])
        elif action.purpose in (MEND, BOON):
            _weigh_help(view, plan, action)
    # A stance does most good before the blows, but with none in prospect it would rather move.
    for action in ready:
        if action.purpose == STANCE and plan.move is not None:
            rest = _LATER * view.purse.buys(view.me.ap - action.cost - view.walk)
            plan.weigh(view.own_gain(action) + rest, action.key, "")
    return plan.move


def _weigh_strike(view: Outlook, plan: Plan, action: Action, gain: float) -> None:
    walk = view.walk_for(action)
    left = view.me.ap - action.cost - walk
    if left >= 0 and gain > 0.0 and not (walk and view.holds_back):
        worth = gain + _LATER * view.purse.buys(left)
        if worth > plan.worth and actions.can_get_at(view.fight, view.me, action, view.foe):
            plan.weigh(worth, action.key, view.foe.id)


def _weigh_help(view: Outlook, plan: Plan, action: Action) -> None:
    fight, me = view.fight, view.me
    price = _AN_ITEM * view.style.thrift if action.kind == "Item" else 0.0
    if price and action.purpose == BOON and not spends_boons(me, view.style, list(fight.fighters.values())):
        return
    for ally in fight.fighters.values():
        if (ally is me or (action.aim != SELF and ally.side == me.side)) and actions.can_aim(
            me, action, ally
        ):
            gain = _help(view, action, ally) - price
            if gain > 0.0:
                steps = apart(me.at, ally.at, me.span, ally.span) - action.reach
                left = me.ap - action.cost - move_cost(fight, steps, view.free) - view.walk
                worth = gain + _LATER * view.purse.buys(left)
                if worth > plan.worth and actions.can_get_at(fight, me, action, ally):
                    plan.weigh(worth, action.key, "" if action.aim == SELF else ally.id)


def _help(view: Outlook, action: Action, ally: Fighter) -> float:
    me, gain = view.me, 0.0
    if action.heal is not None and 2 * ally.health <= ally.sheet.health:
        amount = min(formula_mean(me, action.heal), float(ally.sheet.health - ally.health))
        gain = (
            _RAISING * threat(me, ally)
            if ally.down
            else _HEALING * amount * worth_of_health(me, ally) / view.unit
        )
        gain *= view.style.care
    for name in action.ends:
        running = ally.running(name)
        if running is not None:
            gain -= view.style.care * effect_worth(me, running.effect, running.turns, ally)
    if action.effect and ally.standing() and ally.running(action.effect) is None:
        gain += effect_worth(me, view.fight.catalogue.effects[action.effect], action.turns, ally)
    return gain


def _strike_another(view: Outlook, ready: list[Action]) -> Move | None:
    """A crowd or a wall may keep it from its own foe."""
    fight, me = view.fight, view.me
    for foe in others_at_hand(view) if me.ap >= view.purse.cheapest else []:
        move = _act(Outlook(fight, me, view.style, view.foes, foe, view.reach), ready)
        if move is not None:
            return move
    return None


def _harass(view: Outlook, ready: list[Action]) -> Move | None:
    """With nothing better to do, an Action that is left to the GM."""
    for action in ready:
        if (
            action.purpose == STRIKE
            and action.at_table
            and actions.can_get_at(view.fight, view.me, action, view.foe)
        ):
            return Move(action.key, view.foe.id)
    return None
