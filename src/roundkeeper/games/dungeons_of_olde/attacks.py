"""The ways in which a character can move and strike in what is left of its go, and taking one."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.squares import Square
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde.arms import shot, style_bonus, usual_use
from roundkeeper.games.dungeons_of_olde.budget import NO_PRICE, joins, pay_for_action, price, suits
from roundkeeper.games.dungeons_of_olde.catalogue import DEFENSE, Use
from roundkeeper.games.dungeons_of_olde.edition import RUNNING, STEPPING, STILL, Act
from roundkeeper.games.dungeons_of_olde.editions import RESET_BY_CRANK
from roundkeeper.games.dungeons_of_olde.hands import loose, reset_crossbow, resetting
from roundkeeper.games.dungeons_of_olde.movement import free_steps, longest_move, move_cost, walk
from roundkeeper.games.dungeons_of_olde.paths import NO_PATH, in_reach, route
from roundkeeper.games.dungeons_of_olde.reactions import STOPPED, meet_with_reflex, responses
from roundkeeper.games.dungeons_of_olde.state import PHASES, Crisis, Fighter
from roundkeeper.games.dungeons_of_olde.strikes import resolve
from roundkeeper.games.dungeons_of_olde.wounding import Strike

_ATTACKS: Final = "{0} makes {1} on {2} for {3} AP{4}."


class Way:
    """A path, of which the first are Free Steps and the rest are paid for, and then an attack."""

    def __init__(self, style: Act, use: Use, path: list[Square], free: int, gait: int, cost: int) -> None:
        self.style = style
        self.use = use
        self.path = path
        self.free = free
        self.gait = gait
        self.cost = cost
        """In all, with the resetting of a crossbow."""

    def defense(self) -> int:
        """What it does to the attacker's, until Reset."""
        return self.style.defense - (
            move_cost(RUNNING, len(self.path) - self.free) if self.gait == RUNNING else 0
        )

    def throws(self, who: Fighter) -> bool:
        """Whether it lets go of a weapon that could be swung."""
        return self.use.thrown and len(who.weapon.blows) > 0

    def is_plain(self, who: Fighter) -> bool:
        """Whether naming the attack is enough to ask for it."""
        return self.gait == STILL and not self.throws(who)


def is_straightforward(fight: Crisis, who: Fighter, use: Use, target: Fighter) -> bool:
    """Whether it needs no move and no resetting, so that any attack that it `may_take` will do."""
    return not who.unloaded and in_reach(fight, who.at, target.at, use.reach, who.span, target.span)


def ways_to_strike(fight: Crisis, who: Fighter, target: Fighter) -> list[Way]:
    """It moves no further than into reach, and pays for that only where Free Steps fall short."""
    use, ways = usual_use(fight, who), list[Way]()
    if in_reach(fight, who.at, target.at, use.reach, who.span, target.span):
        _add_ways(fight, who, use, NO_PATH, 0, STILL, ways)
        if fight.grid is not None:
            return ways
    else:
        free = free_steps(fight, who)
        path = route(fight, who, target.at, use.reach, longest_move(fight, who, RUNNING, free), target.span)
        if len(path) > free:
            _add_paid_ways(fight, who, use, path, free, ways)
        elif path:
            _add_ways(fight, who, use, path, len(path), STILL, ways)
    throw = shot(fight, who)
    if (
        throw is not None
        and throw is not use
        and in_reach(fight, who.at, target.at, throw.reach, who.span, target.span)
    ):
        _add_ways(fight, who, throw, NO_PATH, 0, STILL, ways)
    return ways


def _add_paid_ways(
    fight: Crisis, who: Fighter, use: Use, path: list[Square], free: int, ways: list[Way]
) -> None:
    for gait in (STEPPING, RUNNING):
        before = len(ways)
        for taken in (free, 0) if free else (0,):
            # Running a single square costs what Stepping does.
            is_of_use = gait == STEPPING or (fight.edition().runs and len(path) - taken > 1)
            if is_of_use and len(ways) == before and len(path) <= longest_move(fight, who, gait, taken):
                _add_ways(fight, who, use, path, taken, gait, ways)


def _add_ways(
    fight: Crisis, who: Fighter, use: Use, path: list[Square], free: int, gait: int, ways: list[Way]
) -> None:
    freed, moved = fight.freed or free > 0, gait or fight.gait
    first = move_cost(gait, len(path) - free)
    reset = resetting(fight, who) if use.reset_brawn else None
    if reset is not None:
        if reset.key == RESET_BY_CRANK or not joins(fight, freed, moved, fight.ap_spent + first, reset):
            return
        first += reset.cost
    for style in fight.edition().attacks:
        cost = price(who, style, first) if suits(style, use) else NO_PRICE
        if cost != NO_PRICE and joins(fight, freed, moved, fight.ap_spent + first, style):
            ways.append(Way(style, use, path, free, gait, first + cost))


def take_way(fight: Crisis, table: Table, who: Fighter, target: Fighter, way: Way) -> None:
    if way.path:
        walk(fight, table, who, way.path, way.free, way.gait)
        if who.at != way.path[-1]:
            return
    reset = resetting(fight, who) if way.use.reset_brawn else None
    if reset is not None:
        reset_crossbow(fight, table, who, reset)
    attack(fight, table, who, target, way.style, way.use)


def attack(fight: Crisis, table: Table, who: Fighter, target: Fighter, style: Act, use: Use) -> None:
    cost = pay_for_action(fight, who, style)
    if table.listening:
        article = "an" if style.label[0] == "A" else "a"
        thrown = f", throwing the {who.weapon.name}" if use.thrown else ""
        table.say(Event(style.rule, _ATTACKS), who, f"{article} {style.label}", target, cost, thrown)
    if style.defense:
        PHASES.adjust(table, who, DEFENSE, style.defense)
    if use.reset_brawn:
        who.unloaded.append(who.weapon.name)
    strike, hp = Strike(who, target, use, style_bonus(fight, style), style.damage), target.hp
    strike.defense = meet_with_reflex(fight, table, who, target, use)
    if strike.defense != STOPPED:
        resolve(fight, table, strike)
    if use.base_range:
        loose(fight, who, use, target)
    elif responses(fight, who, target):
        fight.responder, fight.responder_lost = target.id, hp - target.hp
