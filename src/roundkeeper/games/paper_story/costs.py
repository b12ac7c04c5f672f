"""What it takes to use a Technique: whether it can be used now, its price, and what its user brings to it."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import pool
from roundkeeper.games.paper_story.edition import edition_of, rule_of
from roundkeeper.games.paper_story.lines import teammates
from roundkeeper.games.paper_story.perks import (
    ADD_ON,
    ADD_TRAITS,
    DISCOUNT,
    NO_SPENDING,
    ONLY_ATTACKS,
    applies,
    bonus,
    fits,
)
from roundkeeper.games.paper_story.records import ALLY, MELEE, RANGED, Perk, Plan, Technique, Trait
from roundkeeper.games.paper_story.state import SURPRISE, Fighter, Story
from roundkeeper.games.paper_story.statuses import takes_hold
from roundkeeper.games.paper_story.terms import ATTACK, BOOSTED, COOLING, DISARMED, TUTORED
from roundkeeper.games.paper_story.topics import ADD_ON as ADD_ON_TOPIC
from roundkeeper.games.paper_story.uses import Use

COINS_AN_FP: Final = 5
_PLAIN: Final = Move("plain")

_DISARMED: Final = Event("S67", "{0} is Disarmed, and the action is wasted.")
_ADDS_ON: Final = Event("S80", "{0} pays {1} FP for {2}.")


def price(story: Story, user: Fighter, technique: Technique) -> int:
    """In the Technique's own currency."""
    cost, currency = technique.cost, technique.plan.currency
    if currency == "Coins":
        return cost * COINS_AN_FP
    if cost and currency == "FP" and user.perks:
        return max(1, cost - bonus(story, user, DISCOUNT))
    return cost


def _means(user: Fighter, currency: str) -> int:
    if currency == "FP":
        return user.fp
    return user.hp - 1 if currency == "HP" else user.sp if currency == "SP" else user.coins


def use_refusal(story: Story, user: Fighter, technique: Technique) -> Refusal | None:
    plan = technique.plan
    if story.stage == SURPRISE and user.is_player():
        refusal = edition_of(story).first_strike_refusal(technique)
        if refusal is not None:
            return refusal
    if technique.cost and price(story, user, technique) > _means(user, plan.currency):
        return Refusal("S32", f"There is not enough {plan.currency} to pay for it.")
    if user.statuses and user.level(COOLING, plan.name):
        return Refusal("S44", "It is cooling down.")
    if plan.plummets and not user.aloft:
        return Refusal("S42", "Only a flier in the air can Plummet.")
    if plan.team and len(teammates(story, user)) < plan.team:
        return Refusal("S44", "Too few allies are able to join in.")
    if user.perks:
        barred = _barred_by_equipment(story, user, technique)
        if barred is not None:
            return barred
    if story.compelled and story.stage != SURPRISE and (plan.harmless or plan.area or plan.aims == ALLY):
        return Refusal("S67", "Provoked allows only a damaging attack on that one foe.")
    return None


def _barred_by_equipment(story: Story, user: Fighter, technique: Technique) -> Refusal | None:
    plan = technique.plan
    for perk in user.perks:
        if perk.kind == NO_SPENDING and technique.cost:
            return Refusal("S80", f"{perk.source} bars whatever has a cost.")
        if (
            perk.kind == ONLY_ATTACKS
            and plan.payload is None
            and not (plan.harmless or fits(story, perk, plan))
        ):
            return Refusal("S80", f"{perk.source} bars this kind of attack.")
    return None


def is_allowed(story: Story, table: Table, user: Fighter, technique: Technique) -> bool:
    """Whether each of its traits permits it now. One that is not allowed does not cost the action."""
    for trait in technique.plan.traits:
        permits = rule_of(story, trait).permits
        if permits is not None and not permits(table, user, technique, trait):
            return False
    return True


def is_disarmed(story: Story, table: Table, user: Fighter, plan: Plan) -> bool:
    if not user.level(DISARMED):
        return False
    kind = (
        "Items"
        if plan.is_item()
        else "Ranged"
        if plan.reach == RANGED
        else "Melee"
        if plan.reach == MELEE
        else ""
    )
    for name in dict.fromkeys(
        [plan.name.title(), kind, *plan.blow.tags, *[trait.name for trait in plan.traits]]
    ):
        if name and takes_hold(story, table, user, user.status(DISARMED, name)):
            table.say(_DISARMED, user)
            return True
    return False


def pay(user: Fighter, amount: int, currency: str = "FP") -> None:
    if currency == "FP":
        user.fp -= amount
        user.spent += amount
    elif currency == "HP":
        user.hp -= amount
    elif currency == "SP":
        user.sp -= amount
    else:
        user.coins -= amount


def _first_copies(traits: tuple[Trait, ...], most: int) -> list[Trait]:
    taken = []
    for trait in traits:
        if most > 0:
            taken.append(replace(trait, copies=min(most, trait.copies)))
        most -= trait.copies
    return taken


def borrowed_traits(story: Story, user: Fighter, plan: Plan) -> list[Trait]:
    """What its Statuses add to a Technique: an elemental Boost's element, and a Tutor's lesson."""
    if not user.statuses or plan.is_item():
        return []
    traits: list[Trait] = []
    boost, lesson = user.status(BOOSTED, ATTACK), user.status(TUTORED)
    if boost is not None and boost.dose.tags and not plan.harmless:
        traits.append(Trait("Element", len(boost.dose.tags), boost.dose.tags))
    if lesson is not None and plan.payload is None:
        taught_to = edition_of(story).taught_to
        if not taught_to or plan.source in taught_to:
            traits += _first_copies(lesson.dose.taught, lesson.level)
        traits += _first_copies(lesson.dose.burdens, lesson.level)
    return traits


def worn_traits(story: Story, user: Fighter, plan: Plan) -> list[Trait]:
    """What its equipment adds to every Technique that fits."""
    traits: list[Trait] = []
    for perk in user.perks:
        if perk.kind == ADD_TRAITS and applies(perk, user) and fits(story, perk, plan):
            traits += perk.traits
    return traits


def buy_add_on(story: Story, table: Table, user: Fighter, use: Use, paid: int) -> list[Trait]:
    """Offer the paid add-ons of its Badges, and one of its Power-Up's. Gives the traits that were bought."""
    plan = use.plan
    bought: list[Trait] = []
    if not user.perks or plan.harmless or story.stage == SURPRISE or bonus(story, user, NO_SPENDING):
        return []
    offers = [
        one for one in user.perks if one.kind == ADD_ON and applies(one, user) and fits(story, one, plan)
    ]
    discount = 0 if paid else bonus(story, user, DISCOUNT)  # A Technique gets it only once.
    while (perk := _choose_add_on(table, user, plan, offers, discount)) is not None:
        fp, discount = _add_on_price(perk, discount), 0
        pay(user, fp)
        table.say(_ADDS_ON, user, fp, perk.source)
        use.attack += perk.amount
        bought += list(perk.traits)
        if perk.on:
            use.plan = replace(
                use.plan, secondary_skill=max(perk.on, key=lambda skill: pool(story, user, skill))
            )
        offers.remove(perk)
        if user.power_up is not None and perk.source == user.power_up.name:
            offers = [other for other in offers if other.source != perk.source]
    return bought


def _add_on_price(perk: Perk, discount: int) -> int:
    return max(1, perk.fp - discount) if perk.fp else 0


def _choose_add_on(table: Table, user: Fighter, plan: Plan, offers: list[Perk], discount: int) -> Perk | None:
    offers = [perk for perk in offers if _add_on_price(perk, discount) <= user.fp]
    if not offers:
        return None
    options = [Option("plain", "No add-on", "S80", aliases=["no"])]
    for at, perk in enumerate(offers):
        gains = [f"{perk.amount:+} Attack"] * (perk.amount != 0) + [trait.name for trait in perk.traits]
        cost = f"{_add_on_price(perk, discount)} FP"
        options.append(Option("buy", "Add", "S80", str(at), perk.source, cost=cost, note=", ".join(gains)))
    usual = Move("buy", "0") if ADD_ON_TOPIC.key in user.readied else _PLAIN
    move = table.ask(Choice(user, ADD_ON_TOPIC, f"Pay for an add-on to {plan.name}?", options, usual))
    user.unready(ADD_ON_TOPIC.key)
    return None if move.action == "plain" else offers[int(move.target)]
