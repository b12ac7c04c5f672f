"""What an action costs now, and whether the turn (D23) and the Round (D24, D53) leave room for it."""

from typing import Final

from roundkeeper.engine.moves import Refusal
from roundkeeper.games.dungeons_of_olde.catalogue import HINDRANCES, Use
from roundkeeper.games.dungeons_of_olde.edition import ONLY, Act
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

NO_PRICE: Final = -1


def suits(style: Act, use: Use) -> bool:
    return style.ranged if use.base_range else style.hand_to_hand


def is_only_action(who: Fighter, act: Act) -> bool:
    return act.only and who.began_with < act.cost


def price(who: Fighter, act: Act, spent_first: int = 0) -> int:
    """In AP, after some that are yet to be spent; `NO_PRICE` if it cannot be had."""
    if who.hindrances & act.barred_by:
        return NO_PRICE
    if is_only_action(who, act):
        return NO_PRICE if who.exerted or spent_first else who.ap
    return act.cost if act.cost + spent_first <= who.ap else NO_PRICE


def joins(fight: Crisis, freed: bool, gait: int, spent: int, act: Act) -> bool:
    """In every edition, anything may follow Free Steps alone."""
    return not (gait or spent) or fight.edition().joins(freed, gait, spent, act)


def may_take(fight: Crisis, who: Fighter, act: Act) -> bool:
    """As the go stands. Only a shot follows the resetting of a crossbow."""
    return (
        price(who, act) != NO_PRICE
        and (act.ranged or not fight.reloaded)
        and joins(fight, fight.freed, fight.gait, fight.ap_spent, act)
    )


def hindered(who: Fighter, barred_by: int) -> Refusal | None:
    for name, bit in HINDRANCES.items():
        if who.hindrances & barred_by & bit:
            return Refusal("D48", f"{who.name} is {name}.")
    return None


def refusal(fight: Crisis, who: Fighter, act: Act) -> Refusal | None:
    if may_take(fight, who, act):
        return None
    if who.hindrances & act.barred_by:
        return hindered(who, act.barred_by)
    if price(who, act) != NO_PRICE:
        if fight.reloaded and not act.ranged:
            return Refusal("D43", "Only a shot shares a Round with resetting a crossbow.")
        return Refusal(fight.edition().joining_rule, fight.edition().joining)
    if is_only_action(who, act):
        return Refusal("D23", f"It would be an Only action, and {who.name} has spent AP in this turn.")
    return Refusal("D23" if act.only else act.rule, f"It costs {act.cost} AP, and {who.name} has {who.ap}.")


def price_in_words(who: Fighter, act: Act) -> str:
    if not is_only_action(who, act):
        return f"{act.cost} AP"
    return f"{who.ap} AP, Only" if not who.exerted else "Only" if act.cost == ONLY else f"{act.cost}/Only"


def spend(fight: Crisis, who: Fighter, cost: int) -> None:
    """Charge for one move, action, Reflex or Response."""
    who.ap -= cost
    who.spent += cost
    who.exerted = who.exerted or cost > 0
    fight.actions += 1
    fight.stirred = True


def pay(fight: Crisis, who: Fighter, cost: int) -> None:
    """For a part of its own go."""
    spend(fight, who, cost)
    fight.ap_spent += cost


def pay_for_action(fight: Crisis, who: Fighter, act: Act) -> int:
    cost = price(who, act)
    pay(fight, who, cost)
    fight.acted = True
    return cost
