"""Using a Technique: pay, slots, targets, Primary, Exceptional, Strikes, Secondary, aftermath.

Enemies' attacks and Items take the same road, and skip its checks.
"""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import costs, statuses, tactics
from roundkeeper.games.paper_story.boons import after_attack
from roundkeeper.games.paper_story.defence import defend
from roundkeeper.games.paper_story.edition import edition_of, rule_of
from roundkeeper.games.paper_story.lines import candidates, place_in, reach_refusal, standing_line
from roundkeeper.games.paper_story.payloads import apply_payload
from roundkeeper.games.paper_story.plans import flatten, is_aiming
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
from roundkeeper.games.paper_story.secondary import (
    apply_secondary,
    fallen_short,
    names_others,
    roll_secondary,
)
from roundkeeper.games.paper_story.state import SURPRISE, Fighter, Story
from roundkeeper.games.paper_story.strikes import land_hits, load_hits
from roundkeeper.games.paper_story.terms import SECURE
from roundkeeper.games.paper_story.trait_rule import HELD
from roundkeeper.games.paper_story.uses import Hit, Use

_SLOT: Final = Topic("slot", "A random slot", "S41")
_PART: Final = Topic("part", "The target of a Split slot", "S115", routine_by_post=True)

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
    if user.statuses and costs.is_disarmed(story, table, user, technique.plan):
        return None
    price = costs.price(story, user, technique)
    costs.pay(user, price, technique.plan.currency)
    story.show(user, technique.key)
    if table.listening:
        _announce(table, user, technique, aim, price)
    use = Use(user.id, _roll_slots(table, user, technique), aim.id, one_target=story.stage == SURPRISE)
    shape = edition_of(story).shape_first_strike if use.one_target and user.initiative > 0 else None
    if shape is not None:
        shape(story, user, use)
    if user.statuses or user.perks:
        borrowed = (
            costs.borrowed_traits(story, user, use.plan)
            + costs.worn_traits(story, user, use.plan)
            + costs.buy_add_on(story, table, user, use, price)
        )
        if borrowed:
            use.plan = _replan(story, use, borrowed)
    find_targets(story, use)
    if user.statuses and use.plan.hostile():
        statuses.end_all(story, table, user, SECURE)
    return use


def carry_on(story: Story, table: Table, user: Fighter, use: Use) -> None:
    begun = use.plan
    if begun.has_hooks:
        _before(story, table, user, use)
    if not use.stopped:
        _primary(story, table, user, use)
    if not use.stopped:
        _send(story, table, user, use)
    _take_toll(story, table, use, use.plan)
    if user.aloft and _brings_down(user, begun):
        user.aloft = False
        table.say(_COMES_DOWN, user)


def _before(story: Story, table: Table, user: Fighter, use: Use) -> None:
    for trait in use.plan.hooked():
        before = rule_of(story, trait).before
        if before is not None and not use.stopped:
            before(story, table, use, trait)
    if use.dropped:
        _rework(story, table, user, use, [])


def _take_toll(story: Story, table: Table, use: Use, plan: Plan) -> None:
    for trait in plan.hooked():
        toll = rule_of(story, trait).toll
        if toll is not None:
            toll(story, table, use, trait)
    for part in plan.parts:
        _take_toll(story, table, use, part)


def _announce(table: Table, user: Fighter, technique: Technique, aim: Fighter, price: int) -> None:
    plan = technique.plan
    event = _USES_UNAIMED if plan.aims == NOBODY else _USES
    if plan.payload is None and technique.key == PLAIN_ATTACK:
        event = _ATTACKS
    elif user.side != PARTY and plan.hostile() and plan.aims != NOBODY:
        event = _DECLARES
    cost = f", for {price} {plan.currency}" if price and user.public() else ""
    table.say(event, user, technique.name if plan.payload is None else plan.name, aim, cost)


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
    edition = edition_of(story)
    plan = flatten(edition, tuple(edition.join_traits(edition, kept, added)), use.plan)
    return plan if use.plan.parts else replace(plan, omits=use.plan.omits)


def _rework(story: Story, table: Table, user: Fighter, use: Use, added: list[Trait]) -> None:
    """Take in the traits that have just been bought or lost, which may change the targets."""
    if not added and not any(trait.name in use.dropped for trait in use.plan.traits):
        return
    aim = story.fighters[use.aim]
    reached = reach_refusal(story, user, use.plan, aim) is None
    use.plan = _replan(story, use, added)
    find_targets(story, use)
    if (
        reached
        and all(trait.copies < 0 for trait in added)
        and reach_refusal(story, user, use.plan, aim) is not None
    ):
        use.stopped = True
        table.say(_OUT_OF_REACH, user, aim)


def _primary(story: Story, table: Table, user: Fighter, use: Use) -> None:
    bought = roll_primary(story, table, user, use)
    if use.stopped:
        return
    _passed(story, table, user, use, bought)


def _passed(story: Story, table: Table, user: Fighter, use: Use, bought: list[Trait]) -> None:
    if names_others(use.plan):
        use.dropped = (*use.dropped, *fallen_short(story, use, secondary=False))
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
    """Strikes, Secondary and aftermath, with those of any Split slots before and after."""
    user, parts = story.fighters[use.user], use.plan.parts
    for part in parts:
        if part.early:
            _deliver_part(story, table, user, use, part)
    if not (parts and use.stopped):
        _deliver(story, table, user, use, sets_off)
    for part in parts:
        if not part.early:
            _deliver_part(story, table, user, use, part)


def _deliver_part(story: Story, table: Table, user: Fighter, whole: Use, plan: Plan) -> None:
    """It has targets of its own, and shares the checks of the whole."""
    grade = whole.grade + plan.primary_shift
    aim = (
        None
        if whole.stopped or grade < 0 or not user.standing()
        else _aim_part(story, table, user, whole, plan)
    )
    if aim is None:
        return
    use = Use(user.id, plan, aim.id, grade=grade, one_target=whole.one_target, attack=whole.attack)
    use.given_secondary, use.steadied = whole.given_secondary, whole.steadied
    find_targets(story, use)
    _before(story, table, user, use)
    if not use.stopped:
        _passed(story, table, user, use, [])
    if not use.stopped:
        before = user.damage_taken
        _send(story, table, user, use)
        whole.stopped = use.stopped and user.damage_taken > before
    whole.given_secondary, whole.steadied = use.given_secondary, use.steadied


def _aim_part(story: Story, table: Table, user: Fighter, whole: Use, plan: Plan) -> Fighter | None:
    people = [who for who in candidates(story, user, plan) if reach_refusal(story, user, plan, who) is None]
    if whole.one_target and plan.hostile() and whole.plan.hostile():
        people = [who for who in people if who.camp == user.camp or who.id == whole.aim]
    if len(people) < 2:
        return people[0] if people else None
    options = [Option("at", "Aim it at", "S115", who.id, who.name) for who in people]
    prompt = f"Whom is this part of {plan.name} for ({', '.join([trait.name for trait in plan.traits])})?"
    usual = Move("at", tactics.aim_of_part(user, plan, people, whole.aim).id)
    return story.fighters[table.ask(Choice(user, _PART, prompt, options, usual)).target]


def _deliver(story: Story, table: Table, user: Fighter, use: Use, sets_off: bool) -> None:
    if not use.defended:
        defend(story, table, [use])
    land_hits(story, table, user, use, fire_counter if sets_off else None)
    if use.plan.payload is not None:
        apply_payload(story, table, use, use.plan.payload, perform)
    elif not use.stopped and (use.plan.has_secondary or use.extra_doses or use.extras):
        summons = not use.hits and not use.spared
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
    if user.perks:
        after_attack(story, table, user, use)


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
        use.hits = use.hits[:reach] if use.plan.open_ended and not use.plan.auto else use.hits
        load_hits(story, user, use)
        deliver(story, table, use, sets_off=False)


def fire_counter(story: Story, table: Table, held: Use, bearer: Fighter, attacker: Fighter) -> None:
    if not (bearer.standing() and attacker.standing()):
        return
    edition = edition_of(story)
    traits = [
        trait
        for trait in held.plan.traits
        if not (
            HELD in edition[trait.name].roles or is_aiming(edition[trait.name]) or trait.name in held.dropped
        )
    ]
    use = Use(
        bearer.id, flatten(edition, tuple(traits), held.plan), attacker.id, [Hit(attacker.id, touches=False)]
    )
    use.grade, use.second, use.given_secondary = held.grade, held.second, held.given_secondary
    table.say(_COUNTERS, bearer, use.plan.name)
    statuses.end_fragile(story, table, bearer)
    load_hits(story, bearer, use)
    deliver(story, table, use, sets_off=False)
