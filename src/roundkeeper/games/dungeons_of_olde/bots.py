"""A bot's go: weigh each thing that it could do, with what the AP left over would buy, and do the best."""

from typing import Final

from roundkeeper.engine.advice import A_CHARGE, FINISHING, PASS, PASSING, Plan, Style, can_wait
from roundkeeper.engine.moves import Move
from roundkeeper.engine.state import PARTY
from roundkeeper.games.dungeons_of_olde import footwork, hands
from roundkeeper.games.dungeons_of_olde.actions import BLOCKING
from roundkeeper.games.dungeons_of_olde.arms import can_block, usual_use
from roundkeeper.games.dungeons_of_olde.attacks import Way, is_straightforward, ways_to_strike
from roundkeeper.games.dungeons_of_olde.budget import may_take, price, suits
from roundkeeper.games.dungeons_of_olde.catalogue import FRIGHTENED
from roundkeeper.games.dungeons_of_olde.edition import RUNNING
from roundkeeper.games.dungeons_of_olde.editions import PLAIN_ATTACK, RESET_BY_HAND, RISE, SHIELD_BLOCK
from roundkeeper.games.dungeons_of_olde.estimates import arm_with
from roundkeeper.games.dungeons_of_olde.movement import MOVE, RUN, STEP, rising
from roundkeeper.games.dungeons_of_olde.outlook import Outlook, foes_of, is_pressed
from roundkeeper.games.dungeons_of_olde.paths import in_reach
from roundkeeper.games.dungeons_of_olde.state import UPRIGHT, Crisis, Fighter
from roundkeeper.games.dungeons_of_olde.support import recover, weigh_deeds, weigh_first_aid
from roundkeeper.games.dungeons_of_olde.weaponry import cost_of_throwing, weigh_weapons

_AFTER_WALKING: Final = 0.9
_AFTER_WAITING: Final = 1.4
"""What its blows are worth if it walks up to its foe first, and if it first sees whether the foe comes."""


def choose_move(fight: Crisis, me: Fighter, style: Style) -> Move:
    foes = foes_of(fight, me)
    if not foes:
        return FINISHING
    if me.hindrances & FRIGHTENED:
        return footwork.flee(fight, me, foes) or _at_bay(fight, me, style, foes) or FINISHING
    if me.posture != UPRIGHT and not fight.gait and may_take(fight, me, rising(fight, me)):
        return Move(RISE)
    view = Outlook(fight, me, style, foes, None)
    move = footwork.take_aim(view) if view.arm.ranged else None
    move = move or _act(view) or _reload(fight, me) or footwork.close_in(view) or _make_do(view)
    if move is not None:
        return move
    # AP are kept while a foe might yet come within reach of them.
    is_waiting = view.holds_back or (me.ap >= view.purse.cheapest and view.clearance() <= A_CHARGE)
    return PASSING if is_waiting or fight.freed or fight.gait or fight.reloaded else FINISHING


def _at_bay(fight: Crisis, me: Fighter, style: Style, foes: list[Fighter]) -> Move | None:
    """The frightened must flee, so they strike only when they have nowhere left to go."""
    for foe in [] if fight.freed or fight.gait else foes:
        if is_straightforward(fight, me, usual_use(fight, me), foe):
            plan = Plan(0.0)
            _weigh_blows(Outlook(fight, me, style, foes, foe), plan)
            return plan.move
    return None


def _act(view: Outlook) -> Move | None:
    """Whatever is better than walking up to its foe, to strike in a later Round."""
    fight, me, walk = view.fight, view.me, view.walk
    plan = Plan(_AFTER_WALKING * view.later(0) if walk and not fight.gait else 0.0)
    if not view.holds_back:
        may_wait = walk > 0 and not (fight.freed or fight.gait) and can_wait(fight, me, view.foes)
        if may_wait and not is_pressed(fight, me, view.arm.reach):
            plan.weigh(_AFTER_WAITING * view.purse.buys(me.ap - walk), PASS, "")
        _weigh_blows(view, plan)
    if me.items or me.sheet.spells:
        weigh_deeds(view, plan)
    if me.spare_weapons or fight.dropped:
        weigh_weapons(view, plan)
    if me.side == PARTY:  # Enemies leave their dying where they lie.
        weigh_first_aid(view, plan)
    block = view.arm.edition.acts.get(SHIELD_BLOCK) if me.sheet.shield.rating and not walk else None
    if block is not None and can_block(fight, me) and may_take(fight, me, block):
        plan.weigh(view.guard * BLOCKING + view.later(block.cost), SHIELD_BLOCK, "")
    return plan.move


def _weigh_blows(view: Outlook, plan: Plan) -> None:
    fight, me, use = view.fight, view.me, view.arm.use
    if view.arm.spell is None and is_straightforward(fight, me, use, view.foe):
        for act in view.arm.edition.attacks:
            if suits(act, use) and may_take(fight, me, act):
                worth = view.gain(view.blow, act, act.defense) + view.later(price(me, act))
                plan.weigh(worth, act.key, view.foe.id)
    else:
        for way in ways_to_strike(fight, me, view.foe):
            _weigh_way(view, plan, way)


def _weigh_way(view: Outlook, plan: Plan, way: Way) -> None:
    worth = way_worth(view, way)
    if not way.gait:
        plan.weigh(worth, way.style.key if way.is_plain(view.me) else PLAIN_ATTACK, view.foe.id)
    else:
        plan.weigh_walk(worth, MOVE if way.free else RUN if way.gait == RUNNING else STEP, way.path[-1])


def way_worth(view: Outlook, way: Way) -> float:
    me, blow = view.me, view.blow
    if way.use is not view.arm.use or view.arm.spell is not None:
        blow = view.blow_with(arm_with(view.fight, me, me.weapon, way.use), view.foe)
    worth = view.gain(blow, way.style, way.defense())
    if way.use.thrown and not me.weapon.natural and way.throws(me):
        return worth - cost_of_throwing(view)
    return worth + view.later(way.cost - view.walk if way.path else way.cost)


def _reload(fight: Crisis, me: Fighter) -> Move | None:
    reset = hands.resetting(fight, me)
    return Move(RESET_BY_HAND) if reset is not None and may_take(fight, me, reset) else None


def _make_do(view: Outlook) -> Move | None:
    """With its own foe out of the question, it strikes any other, or else gets its breath back."""
    fight, me = view.fight, view.me
    for foe in view.foes:
        if foe is not view.foe and in_reach(fight, me.at, foe.at, view.arm.reach, me.span, foe.span):
            move = _act(Outlook(fight, me, view.style, view.foes, foe))
            if move is not None:
                return move
    return recover(fight, me)


def best_way(fight: Crisis, me: Fighter, style: Style, foe: Fighter, ways: list[Way]) -> Way | None:
    view = Outlook(fight, me, style, foes_of(fight, me), foe)
    return max(ways, key=lambda way: way_worth(view, way)) if ways else None
