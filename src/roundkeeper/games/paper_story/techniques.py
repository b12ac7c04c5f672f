"""Using a Technique: pay, slots, targets, Primary, Exceptional, Strikes, Secondary, aftermath.

Enemies' attacks and Items take the same road, and skip its checks.
"""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import costs, statuses
from roundkeeper.games.paper_story.defence import defend
from roundkeeper.games.paper_story.edition import edition_of, rule_of
from roundkeeper.games.paper_story.lines import place_in, reach_refusal, standing_line
from roundkeeper.games.paper_story.payloads import apply_payload
from roundkeeper.games.paper_story.plans import flatten
from roundkeeper.games.paper_story.primary import roll_primary
from roundkeeper.games.paper_story.records import (
    AERIAL,
    MELEE,
    NOBODY,
    PLAIN_ATTACK,
    SAME_HEIGHT,
    Plan,
    Technique,
    Trait,
)
from roundkeeper.games.paper_story.secondary import apply_secondary, lacking_in, roll_secondary
from roundkeeper.games.paper_story.state import SURPRISE, Fighter, Story
from roundkeeper.games.paper_story.strikes import land_hits, load_hits
from roundkeeper.games.paper_story.terms import SECURE
from roundkeeper.games.paper_story.trait_rule import APPROACH, TARGET
from roundkeeper.games.paper_story.uses import Hit, Use

_SLOT: Final = Topic("slot", "A random slot", "S41")

_USES: Final = Event("S32", "{0} uses {1} on {2}{3}.")
_USES_UNAIMED: Final = Event("S32", "{0} uses {1}{3}.")
_ATTACKS: Final = Event("S32", "{0} attacks {2}.")
_DECLARES: Final = Event("S46", "{0} goes for {2} with {1}.")
_SLOT_ROLLED: Final = Event("S41", "{0} rolls {1} for the random slot, and gets {2}.", sides=6)
_OUT_OF_REACH: Final = Event("S44", "Without that trait, {0} cannot reach {1}.")
_DELAYED: Final = Event("S44", "{0} will land at the end of round {1}.")
_LANDS: Final = Event("S44", "{0}'s {1} lands.")
_MISSES_ITS_MARK: Final = Event("S44", "{0}'s {1} finds nobody there.")
_COUNTERS: Final = Event("S42", "{0} Counters with {1}.")
_COMES_DOWN: Final = Event("S69", "{0} is now on the ground.")


def perform(story: Story, table: Table, user: Fighter, technique: Technique, aim: Fighter) -> None:
    use = begin(story, table, user, technique, aim)
    if use is not None:
        carry_on(story, table, user, use)


def begin(story: Story, table: Table, user: Fighter, technique: Technique, aim: Fighter) -> Use | None:
    """Pay, roll the slots and find the targets. None if the action is wasted."""
    if user.statuses and costs.is_disarmed(table, user, technique.plan):
        return None
    price = costs.price(story, user, technique)
    costs.pay(user, price, technique.plan.currency)
    if table.listening:
        _announce(table, user, technique, aim, price)
    use = Use(user.id, _roll_slots(table, user, technique), aim.id, one_target=story.stage == SURPRISE)
    if user.statuses or user.perks:
        borrowed = costs.borrowed_traits(user, use.plan) + costs.buy_add_on(story, table, user, use)
        if borrowed:
            use.plan = _replan(story, use, borrowed)
    find_targets(story, use)
    if user.statuses and use.plan.hostile():
        statuses.end_all(story, table, user, SECURE)
    return use


def carry_on(story: Story, table: Table, user: Fighter, use: Use) -> None:
    for trait in use.plan.hooked():
        before = rule_of(story, trait).before
        if before is not None and not use.stopped:
            before(story, table, use, trait)
    tolled = use.plan
    if use.dropped:
        _rework(story, table, user, use, [])
    if not use.stopped:
        _primary(story, table, user, use)
    if not use.stopped:
        _send(story, table, user, use)
    for trait in tolled.hooked():
        toll = rule_of(story, trait).toll
        if toll is not None:
            toll(story, table, use, trait)
    if user.aloft and _brings_down(user, tolled):
        user.aloft = False
        table.say(_COMES_DOWN, user)


def _announce(table: Table, user: Fighter, technique: Technique, aim: Fighter, price: int) -> None:
    plan = technique.plan
    event = _USES_UNAIMED if plan.aims == NOBODY else _USES
    if plan.payload is None and technique.key == PLAIN_ATTACK:
        event = _ATTACKS
    elif user.side != PARTY and plan.hostile() and plan.aims != NOBODY:
        event = _DECLARES
    cost = f", for {price} {plan.currency}" if price and user.public() else ""
    table.say(event, user, technique.name if plan.plummets else plan.name, aim, cost)


def _roll_slots(table: Table, user: Fighter, technique: Technique) -> Plan:
    if not technique.faces:
        return technique.plan
    faces = table.roll(user, 1, len(technique.faces), _SLOT)
    plan = technique.faces[faces[0] - 1] or technique.plan
    if table.listening:
        gained = [trait.name for trait in plan.traits if trait not in technique.plan.traits]
        table.say(_SLOT_ROLLED, user, faces, ", ".join(gained) or "nothing")
    return plan


def find_targets(story: Story, use: Use) -> None:
    use.hits = [Hit(use.aim)]
    if use.one_target and use.plan.aims != NOBODY and use.plan.hostile():
        return
    for trait in use.plan.hooked():
        targets = rule_of(story, trait).targets
        if targets is not None:
            targets(story, use, trait)
    if use.one_target and use.plan.hostile():
        camp = story.fighters[use.user].camp
        foes = [hit for hit in use.hits if story.fighters[hit.target].camp != camp]
        use.hits = foes[:1] or use.hits


def _replan(story: Story, use: Use, added: list[Trait]) -> Plan:
    kept = [trait for trait in use.plan.traits if trait.name not in use.dropped]
    return flatten(edition_of(story), (*kept, *added), use.plan)


def _rework(story: Story, table: Table, user: Fighter, use: Use, added: list[Trait]) -> None:
    """Take in the traits that have just been bought or lost, which may change the targets."""
    if not added and not any(trait.name in use.dropped for trait in use.plan.traits):
        return
    aim = story.fighters[use.aim]
    reached = reach_refusal(story, user, use.plan, aim) is None
    use.plan = _replan(story, use, added)
    find_targets(story, use)
    if reached and not added and reach_refusal(story, user, use.plan, aim) is not None:
        use.stopped = True
        table.say(_OUT_OF_REACH, user, aim)


def _primary(story: Story, table: Table, user: Fighter, use: Use) -> None:
    bought = roll_primary(story, table, user, use)
    if use.stopped:
        return
    if use.plan.copies("Lacking"):
        use.dropped = (*use.dropped, *lacking_in(story, use, secondary=False))
    if use.dropped or bought:
        _rework(story, table, user, use, bought)
    for trait in use.plan.hooked():
        primary = rule_of(story, trait).primary
        if primary is not None and not use.stopped:
            primary(story, table, use, trait)


def _brings_down(user: Fighter, plan: Plan) -> bool:
    closes_in = plan.reach in (MELEE, SAME_HEIGHT, AERIAL) and plan.hostile() and not plan.is_item()
    return plan.plummets or (closes_in and not user.has("Fly"))


def _send(story: Story, table: Table, user: Fighter, use: Use) -> None:
    """It lands now, later, or with the rest of what the enemies declare."""
    load_hits(story, user, use)
    if use.plan.delay:
        if use.plan.has_secondary:
            roll_secondary(story, table, user, use)
        aim = story.fighters[use.aim]
        use.due, use.group = story.round + use.plan.delay, aim.group
        use.spot = place_in(standing_line(story, aim), aim)
        story.delayed.append(use)
        table.say(_DELAYED, use.plan.name, use.due)
    elif user.side != PARTY:
        story.declared.append(use)
    else:
        deliver(story, table, use)


def deliver(story: Story, table: Table, use: Use, sets_off: bool = True) -> None:
    """Strikes, Secondary and aftermath."""
    user = story.fighters[use.user]
    if not use.defended:
        defend(story, table, [use])
    land_hits(story, table, user, use, fire_counter if sets_off else None)
    if use.plan.payload is not None:
        apply_payload(story, table, use, use.plan.payload)
    elif not use.stopped and (use.plan.has_secondary or use.extra_doses):
        summons = not use.hits
        apply_secondary(story, table, user, use)
        if (
            summons and not use.plan.harmless
        ):  # Minions arrive with the Secondary, and so are struck after it.
            load_hits(story, user, use)
            land_hits(story, table, user, use, None)
    for trait in use.plan.hooked():
        aftermath = rule_of(story, trait).aftermath
        if aftermath is not None:
            aftermath(story, table, use, trait)


def land_delayed(story: Story, table: Table, use: Use) -> None:
    """It follows its target. If that one is lost, it hits whoever has come to stand there."""
    user, aim = story.fighters[use.user], story.fighters[use.aim]
    if not aim.in_line() or (aim.knocked_out and not use.plan.on_fallen):
        line = [who for who in story.everyone() if who.group == use.group and who.standing()]
        if use.spot >= len(line):
            table.say(_MISSES_ITS_MARK, user, use.plan.name)
            return
        use.aim = line[use.spot].id
    if user.in_line():
        table.say(_LANDS, user, use.plan.name)
        reach = len(use.hits)
        find_targets(story, use)
        use.hits = use.hits[:reach] if use.plan.open_ended else use.hits
        load_hits(story, user, use)
        deliver(story, table, use, sets_off=False)


def fire_counter(story: Story, table: Table, bearer: Fighter, attacker: Fighter) -> None:
    held = bearer.counter
    if held is None or not (bearer.standing() and attacker.standing()):
        return
    edition = edition_of(story)
    traits = [
        trait
        for trait in held.plan.traits
        if trait.name != "Counter"
        and not any(family in (APPROACH, TARGET) for family in edition[trait.name].families)
    ]
    use = Use(
        bearer.id, flatten(edition, tuple(traits), held.plan), attacker.id, [Hit(attacker.id)], held.grade
    )
    table.say(_COUNTERS, bearer, use.plan.name)
    load_hits(story, bearer, use)
    deliver(story, table, use, sets_off=False)
