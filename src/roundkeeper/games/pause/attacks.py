"""Melee and ranged attacks, bracing, and the Anchor's modes."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.squares import apart, gap_between
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.costs import (
    action_surcharge,
    buy_dice,
    dice_rolled,
    known_defence,
    movement_surcharge,
    pay,
    priced,
    priced_roll,
)
from roundkeeper.games.pause.dice import (
    CRITICAL_SUCCESS,
    NO_CRITICALS,
    SIDES,
    SUCCESS,
    PoolCheck,
    critical_rule,
    modifier,
    roll_unopposed,
)
from roundkeeper.games.pause.health import LIGHT, wound
from roundkeeper.games.pause.movement import WALK_COST, WALK_SQUARES, head_for, walk_to
from roundkeeper.games.pause.state import Fighter, Pause

MELEE_COST: Final = 2
BRACE_COST: Final = 1
MODE_COST: Final = 1
_RANGED_COST: Final = 3
BRACE_TARGET: Final = 6
RANGE_BAND: Final = 6
"""30 ft, in squares."""

_ATTACK: Final = Topic("attack", "Attack", "P46")
_BRACE: Final = Topic("brace", "Bracing", "P44")

_STRIKES: Final = Event("P45", "{0} strikes at {1} with {2} PT.")
_SHOOTS: Final = Event("P45", "{0} shoots at {1} with {2} PT.")
_HITS: Final = Event("P48", "{0} hits {1}.", success=True)
_MISSES: Final = Event("P48", "{0} misses {1}.")
_CRITICAL_HIT: Final = Event("P9", "A critical hit adds 1 lgt.")
_BRACE_HOLDS: Final = Event("P48", "{0} is braced, and takes 1 lgt less.")
_TRIES_BRACE: Final = Event("P44", "{0} braces with {1} PT.")
_BRACED: Final = Event("P52", "{0} is braced.", success=True)
_NOT_BRACED: Final = Event("P52", "{0} fails to brace.")
_CHANGES_MODE: Final = Event("P23", "{0} turns the {1} into {2}.")


def ranged_cost(target: Fighter) -> int:
    return _RANGED_COST + target.sheet.ranged_surcharge


def ranged_target_number(attacker: Fighter, target: Fighter) -> int:
    further_bands = max(0, apart(attacker.at, target.at, attacker.span, target.span) - 1) // RANGE_BAND
    return min(SIDES, target.sheet.target_number + further_bands)


def in_sight(pause: Pause, attacker: Fighter, target: Fighter) -> bool:
    return pause.grid is None or pause.grid.in_sight(attacker.at, target.at, attacker.span, target.span)


def sight_refusal(pause: Pause, attacker: Fighter, target: Fighter) -> Refusal | None:
    return None if in_sight(pause, attacker, target) else Refusal("P50", f"A wall hides {target.name}.")


def walks_into_reach(pause: Pause, attacker: Fighter, target: Fighter) -> bool:
    """Whether this turn's walk would bring the attacker beside the target."""
    if pause.moved_this_turn or apart(attacker.at, target.at, attacker.span, target.span) > WALK_SQUARES + 1:
        return False
    end = head_for(pause, attacker, target.at, WALK_SQUARES, target.span)
    return gap_between(pause.grid, end, target.at, attacker.span, target.span) <= 1


def opponents(pause: Pause, attacker: Fighter) -> list[Fighter]:
    """Those on the other side, with the Locked Out, who are listed only to say why not."""
    return [
        other
        for other in pause.fighters.values()
        if other.side != attacker.side and other.present() and not other.fallen
    ]


def target_refusal(target: Fighter) -> Refusal | None:
    return (
        Refusal("P27", f"{target.name} is Locked Out, and cannot be reached.") if target.locked_out else None
    )


def attack_options(pause: Pause, attacker: Fighter) -> list[Option]:
    options: list[Option] = []
    targets = opponents(pause, attacker)
    if attacker.sheet.melee_damage:
        options += [_melee_option(pause, attacker, target) for target in targets]
    if attacker.sheet.ranged_damage:
        options += [_ranged_option(pause, attacker, target) for target in targets]
    return options


def _attack_option(action: str, label: str, attacker: Fighter, target: Fighter) -> Option:
    option = Option(action, label, "P44", target.id, target.name, "Attack", refusal=target_refusal(target))
    if not attacker.has_weapon_ready():
        option.refusal = Refusal("P25", "The Anchor is in tool mode.")
    return option


def _melee_option(pause: Pause, attacker: Fighter, target: Fighter) -> Option:
    option = _attack_option("melee", "Attack", attacker, target)
    option.aliases = ["melee", "hit", "strike"]
    option.note = f"TN {target.sheet.target_number}"
    walk = 0
    if gap_between(pause.grid, attacker.at, target.at, attacker.span, target.span) > 1:
        if walks_into_reach(pause, attacker, target):
            walk = WALK_COST + movement_surcharge(pause, attacker)
            option.note += ", walks up first"
        elif option.refusal is None:
            option.refusal = Refusal("P44", f"{target.name} is not adjacent.")
    own = modifier(pause.settings, attacker.sheet.strength)
    defence = known_defence(pause, attacker, target, target.sheet.health)
    return priced_roll(
        pause, attacker, option, MELEE_COST, action_surcharge(pause, attacker), own, defence, walk
    )


def _ranged_option(pause: Pause, attacker: Fighter, target: Fighter) -> Option:
    option = _attack_option("ranged", "Shoot" if attacker.sheet.melee_damage else "Attack", attacker, target)
    option.aliases = ["ranged", "shoot", "fire"]
    option.note = f"TN {ranged_target_number(attacker, target)}"
    option.refusal = option.refusal or sight_refusal(pause, attacker, target)
    own = modifier(pause.settings, attacker.sheet.agility)
    defence = known_defence(pause, attacker, target, target.sheet.health)
    return priced_roll(
        pause, attacker, option, ranged_cost(target), action_surcharge(pause, attacker), own, defence
    )


def melee_attack(pause: Pause, table: Table, attacker: Fighter, move: Move) -> None:
    target = pause.fighters[move.target]
    surcharge = action_surcharge(pause, attacker)
    walk = (
        WALK_COST + movement_surcharge(pause, attacker)
        if gap_between(pause.grid, attacker.at, target.at, attacker.span, target.span) > 1
        else 0
    )
    if not pay(pause, table, attacker, move.amount + surcharge + walk):
        return
    if walk:
        pause.actions += 1
        walk_to(pause, table, attacker, head_for(pause, attacker, target.at, WALK_SQUARES, target.span))
    table.say(_STRIKES, attacker, target, move.amount)
    dice = dice_rolled(pause, MELEE_COST, move.amount, surcharge)
    sheet = attacker.sheet
    roll_to_hit(
        pause, table, attacker, target, dice, target.sheet.target_number, sheet.strength, sheet.melee_damage
    )


def ranged_attack(pause: Pause, table: Table, attacker: Fighter, move: Move) -> None:
    target = pause.fighters[move.target]
    dice = buy_dice(pause, table, attacker, ranged_cost(target), move.amount)
    if not dice:
        return
    table.say(_SHOOTS, attacker, target, move.amount)
    target_number = ranged_target_number(attacker, target)
    sheet = attacker.sheet
    roll_to_hit(pause, table, attacker, target, dice, target_number, sheet.agility, sheet.ranged_damage)


def roll_to_hit(
    pause: Pause,
    table: Table,
    attacker: Fighter,
    target: Fighter,
    dice: int,
    tn: int,
    score: int,
    damage: int,
) -> None:
    """The steps of any physical attack: the attacker's modifier, the defender's HEA, the TN, the brace.

    A hit deals its damage once, however many dice succeed (P49).
    """
    settings = pause.settings
    own, opposing = modifier(settings, score), modifier(settings, target.sheet.health)
    criticals = critical_rule(settings) if settings.critical_hits else NO_CRITICALS
    result = table.check(attacker, PoolCheck(settings, dice, tn, own, opposing, criticals), _ATTACK)
    if result < SUCCESS:
        table.say(_MISSES, attacker, target)
        return
    table.say(_HITS, attacker, target)
    if result == CRITICAL_SUCCESS:
        table.say(_CRITICAL_HIT)
        damage += LIGHT
    if target.braced:
        target.braced = not settings.brace_covers_one_hit
        if damage > LIGHT or not settings.brace_leaves_light_wound:
            table.say(_BRACE_HOLDS, target)
            damage -= LIGHT
    wound(pause, table, attacker, target, damage)


def brace_option(pause: Pause, fighter: Fighter) -> Option:
    refusal = Refusal("P52", f"{fighter.name} is braced already.") if fighter.braced else None
    option = Option("brace", "Brace", "P44", note=f"TN {BRACE_TARGET}", refusal=refusal)
    own = modifier(pause.settings, fighter.sheet.health)
    return priced_roll(pause, fighter, option, BRACE_COST, action_surcharge(pause, fighter), own)


def brace(pause: Pause, table: Table, fighter: Fighter, move: Move) -> None:
    dice = buy_dice(pause, table, fighter, BRACE_COST, move.amount)
    if not dice:
        return
    table.say(_TRIES_BRACE, fighter, move.amount)
    score = fighter.sheet.health
    fighter.braced = roll_unopposed(pause.settings, table, fighter, dice, BRACE_TARGET, score, _BRACE)
    table.say(_BRACED if fighter.braced else _NOT_BRACED, fighter)


def mode_option(pause: Pause, fighter: Fighter) -> Option:
    mode = "weapon" if fighter.tool_mode else "tools"
    option = Option(
        "mode", f"Anchor to {mode}", "P44", aliases=["anchor", "mode", "change anchor mode", mode]
    )
    return priced(pause, fighter, option, MODE_COST, action_surcharge(pause, fighter))


def change_mode(pause: Pause, table: Table, fighter: Fighter, move: Move) -> None:
    if pay(pause, table, fighter, MODE_COST + action_surcharge(pause, fighter)):
        fighter.tool_mode = not fighter.tool_mode
        table.say(_CHANGES_MODE, fighter, fighter.sheet.anchor, "tools" if fighter.tool_mode else "a weapon")
