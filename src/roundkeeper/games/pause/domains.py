"""Using a Domain, alone or in Synthesis."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Destinations, Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.squares import Square, apart, crowding, footprint, square_name
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import listed
from roundkeeper.games.pause.attacks import target_refusal
from roundkeeper.games.pause.costs import (
    action_surcharge,
    buy_dice,
    known_defence,
    knows,
    priced,
    priced_roll,
    spendable,
)
from roundkeeper.games.pause.dice import SIDES, PoolCheck, modifier, roll_unopposed, succeeds
from roundkeeper.games.pause.health import crit_wound, heal, wound
from roundkeeper.games.pause.initiative import shift_turn
from roundkeeper.games.pause.movement import span_of, taken_squares
from roundkeeper.games.pause.powers import CORRELATION, EXCHANGE, power_name, power_summary
from roundkeeper.games.pause.state import (
    CRIT,
    DELAY,
    FEET_PER_SQUARE,
    HARM,
    HASTEN,
    HEAL,
    RULING,
    TRAVEL,
    Fighter,
    Pause,
    Power,
)

_DOMAIN: Final = Topic("domain", "Domain", "P46")
_ACCURACY: Final = Topic("accuracy", "Accuracy", "P63")
_SYNTHESIS: Final = Topic("synthesis", "Synthesis", "P54")
_EFFECT: Final = Topic("domain-effect", "A Domain left to the Coordinator", "P62", judged=True)

_USES: Final = Event("P53", "{0} uses {1} on {2} with {3} PT.", show={1: power_name})
_USES_ON_SELF: Final = Event("P53", "{0} uses {1} with {3} PT.", show={1: power_name})
_JOINS: Final = Event("P54", "{0} joins {1} in Synthesis with {2} PT.")
_WORKS: Final = Event("P6", "The Domain takes hold.", success=True)
_FAILS: Final = Event("P6", "The Domain fails.")
_AIMS: Final = Event("P63", "The Domain answers, and {0} rolls again for accuracy.")
_GOES_WIDE: Final = Event("P63", "The Domain goes wide.")
_TRAVELS: Final = Event("P60", "{0} trades places with empty space up to {1} ft away.")
_TRAVELS_TO: Final = Event("P60", "{0} trades places with the empty space on {1}.", show={1: square_name})


def has_power(user: Fighter, power: Power) -> bool:
    """A lower rank than the one owned may be used too."""
    return power.rank <= user.sheet.domains.get(power.domain, 0)


def powers_of(pause: Pause, user: Fighter) -> list[Power]:
    return [power for power in pause.catalogue.powers.values() if has_power(user, power)]


def _unwilling(pause: Pause, user: Fighter, part: Move) -> Fighter | None:
    target = pause.fighters.get(part.target)
    effect = pause.catalogue.powers[part.action].effect
    if target is None or target is user or effect == HEAL:
        return None
    return target if target.side != user.side or effect in (HARM, CRIT) else None


def name_of(pause: Pause, target: str) -> str:
    return pause.things[target].name if target in pause.things else pause.fighters[target].name


def _reach_refusal(user: Fighter, power: Power, name: str, square: Square, span: int = 1) -> Refusal | None:
    if apart(user.at, square, user.span, span) <= power.reach:
        return None
    rule = "P58" if power.domain == CORRELATION else "P61" if power.domain == EXCHANGE else "P62"
    return Refusal(rule, f"{name} is more than {power.reach * FEET_PER_SQUARE} ft away.")


def aimed_options(pause: Pause, user: Fighter, power: Power) -> list[Option]:
    """The power on each thing that it could be meant for, as yet without a price."""
    label, note = power_name(power), f"{power_summary(power)}, TN {power.target_number}"
    options = []
    if power.effect == TRAVEL:
        things = pause.unfogged(pause.things).values()
        for key, origin in [(user.id, user.at), *[(thing.id, thing.at) for thing in things]]:
            options.append(Option(power.key, label, "P60", key, name_of(pause, key), "Domain", note=note))
            _offer_squares(pause, user, power, origin, options[-1])
        return options
    for target in pause.fighters.values():
        if target.present() and not target.fallen:
            options.append(Option(power.key, label, "P53", target.id, target.name, "Domain", note=note))
            options[-1].refusal = _aim_refusal(pause, user, power, target)
    return options


def _aim_refusal(pause: Pause, user: Fighter, power: Power, target: Fighter) -> Refusal | None:
    if pause.scene and target.side != user.side:
        return Refusal("P91", f"To act against {target.name}, the Coordinator must begin the fight.")
    refusal = target_refusal(target) or _reach_refusal(user, power, target.name, target.at, target.span)
    if refusal is None and power.effect == HEAL and not target.damage and knows(user, target):
        return Refusal("P59", f"{target.name} is unhurt.")
    return refusal


def filled_squares(pause: Pause, user: Fighter) -> list[Square]:
    """Exchange needs empty space, so even an object is in the way."""
    return [
        *taken_squares(pause, user),
        *footprint(user.at, user.span),
        *[thing.at for thing in pause.things.values()],
    ]


def _offer_squares(pause: Pause, user: Fighter, power: Power, origin: Square, option: Option) -> None:
    option.refusal = _reach_refusal(user, power, option.target_label, origin)
    is_affordable = pause.in_normal_time() or power.rank <= spendable(pause, user)
    if pause.grid is not None and option.refusal is None and is_affordable:
        span = span_of(pause, option.target)
        taken = set(crowding(filled_squares(pause, user), span))
        squares = [
            square for square in pause.grid.room_for(span).within(origin, power.reach) if square not in taken
        ]
        reason = f"That is not an empty square within {power.reach * FEET_PER_SQUARE} ft."
        option.destinations = Destinations(squares, "P61", reason)
        option.refusal = None if squares else Refusal("P61", "There is no empty square in range.")


def _priced_use(pause: Pause, user: Fighter, option: Option, parts: list[Move]) -> Option:
    cost, surcharge = _cost(pause, parts), action_surcharge(pause, user)
    if option.refusal is not None:
        return priced(pause, user, option, cost, surcharge)
    defence, accuracy = (0, 0), 0
    for part in parts:
        defender = _unwilling(pause, user, part)
        if defender is not None:
            known = known_defence(pause, user, defender, defender.sheet.perception)
            defence = (max(defence[0], known[0]), max(defence[1], known[1]))
            if needs_accuracy(pause, user, defender):
                accuracy = modifier(pause.settings, user.sheet.perception)
    own = modifier(pause.settings, user.sheet.knowledge)
    return priced_roll(pause, user, option, cost, surcharge, own, defence, 0, accuracy)


def _cost(pause: Pause, parts: list[Move]) -> int:
    return sum([pause.catalogue.powers[part.action].rank for part in parts])


def _target_number(pause: Pause, parts: list[Move]) -> int:
    if len(parts) == 1:
        return pause.catalogue.powers[parts[0].action].target_number
    return min(SIDES, max([pause.catalogue.powers[part.action].target_number for part in parts]) + 1)


def needs_accuracy(pause: Pause, user: Fighter, defender: Fighter) -> bool:
    settings = pause.settings
    return settings.accuracy_roll and (
        settings.accuracy_roll_adjacent or apart(user.at, defender.at, user.span, defender.span) > 1
    )


def domain_options(pause: Pause, user: Fighter) -> list[Option]:
    powers = powers_of(pause, user)
    options = [
        _priced_use(pause, user, option, [Move(option.action, option.target)])
        for power in powers
        for option in aimed_options(pause, user, power)
    ]
    cheapest: dict[str, int] = {}
    for power in powers:
        cheapest[power.domain] = min(power.rank, cheapest.get(power.domain, power.rank))
    if len(cheapest) > 1:
        synthesis = Option("synthesis", "Synthesis", "P54", kind="Domain", note="joins Domains in one roll")
        options.append(
            priced(pause, user, synthesis, sum(sorted(cheapest.values())[:2]), action_surcharge(pause, user))
        )
    return options


def use_domain(pause: Pause, table: Table, user: Fighter, move: Move) -> None:
    power = pause.catalogue.powers[move.action]
    dice = buy_dice(pause, table, user, power.rank, move.amount)
    if dice:
        event = _USES_ON_SELF if move.target == user.id else _USES
        table.say(event, user, power, name_of(pause, move.target), move.amount)
        roll_and_apply(pause, table, user, [move], dice)


def synthesise(pause: Pause, table: Table, user: Fighter, move: Move) -> None:
    """Pick a power from each of two or more Domains, and roll for them together."""
    parts: list[Move] = []
    while True:
        chosen = [_part_name(pause, user, part) for part in parts]
        prompt = (
            f"Synthesis of {', '.join(chosen)} and what else?"
            if parts
            else "The first part of the Synthesis?"
        )
        answer = table.ask(Choice(user, _SYNTHESIS, prompt, _synthesis_options(pause, user, parts)))
        if answer.action == "cancel":
            return
        if answer.action == "roll":
            break
        parts.append(answer)
    dice = buy_dice(pause, table, user, _cost(pause, parts), answer.amount)
    if dice:
        table.say(_JOINS, user, listed(chosen), answer.amount)
        roll_and_apply(pause, table, user, parts, dice)


def _part_name(pause: Pause, user: Fighter, part: Move) -> str:
    name = power_name(pause.catalogue.powers[part.action])
    return name if part.target == user.id else f"{name} on {name_of(pause, part.target)}"


def _synthesis_options(pause: Pause, user: Fighter, parts: list[Move]) -> list[Option]:
    options = []
    if len(parts) > 1:
        roll = Option("roll", "Roll it", "P55", note=f"TN {_target_number(pause, parts)}")
        options.append(_priced_use(pause, user, roll, parts))
    used = [pause.catalogue.powers[part.action].domain for part in parts]
    for power in powers_of(pause, user):
        if power.domain not in used:
            total = _cost(pause, parts) + power.rank
            for option in aimed_options(pause, user, power):
                options.append(priced(pause, user, option, total, action_surcharge(pause, user)))
    return [*options, Option("cancel", "Cancel", "P54", aliases=["back"])]


def roll_and_apply(pause: Pause, table: Table, user: Fighter, parts: list[Move], dice: int) -> None:
    """KNO for success, against the PER of an unwilling target; then the user's PER for accuracy."""
    settings = pause.settings
    target_number = _target_number(pause, parts)
    defenders = [
        defender for defender in [_unwilling(pause, user, part) for part in parts] if defender is not None
    ]
    opposing = (
        max([modifier(settings, defender.sheet.perception) for defender in defenders]) if defenders else 0
    )
    check = PoolCheck(settings, dice, target_number, modifier(settings, user.sheet.knowledge), opposing)
    if not succeeds(table, user, check, _DOMAIN):
        table.say(_FAILS)
        return
    if any(needs_accuracy(pause, user, defender) for defender in defenders):
        table.say(_AIMS, user)
        if not roll_unopposed(settings, table, user, dice, target_number, user.sheet.perception, _ACCURACY):
            table.say(_GOES_WIDE)
            return
    table.say(_WORKS)
    for part in parts:
        _apply(pause, table, user, pause.catalogue.powers[part.action], part)


def _apply(pause: Pause, table: Table, user: Fighter, power: Power, part: Move) -> None:
    target = pause.fighters.get(part.target)
    if target is not None and not target.standing():
        return  # An earlier part of the same Synthesis felled it.
    if target is None or power.effect == TRAVEL:
        _travel(pause, table, user, power, part)
    elif power.effect == HEAL:
        heal(pause, table, target, power.amount)
    elif power.effect == HARM:
        wound(pause, table, user, target, power.amount)
    elif power.effect == CRIT:
        crit_wound(pause, table, user, target)
    elif power.effect in (HASTEN, DELAY):
        shift_turn(pause, table, target, power.amount if power.effect == HASTEN else -power.amount)
    elif power.effect == RULING:
        leave_to_gm(table, _EFFECT, f"{user.name}'s {power_name(power)} works on {target.name}: {power.text}")


def _travel(pause: Pause, table: Table, user: Fighter, power: Power, part: Move) -> None:
    name = name_of(pause, part.target)
    if pause.grid is None:
        table.say(_TRAVELS, name, power.reach * FEET_PER_SQUARE)
        return
    square = pause.grid.nearest_free(part.square, taken_squares(pause, user), span_of(pause, part.target))
    if part.target in pause.things:
        pause.things[part.target].at = square
    else:
        user.at = square
    table.say(_TRAVELS_TO, name, square)
