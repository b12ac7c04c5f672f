"""Strikes, from their Raw Damage through fall-off (S45) to their landing."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import damage, reactions
from roundkeeper.games.paper_story.contact import brush_against
from roundkeeper.games.paper_story.defence import is_sheltered, met_by
from roundkeeper.games.paper_story.edition import edition_of, rule_of
from roundkeeper.games.paper_story.hazards import stumble
from roundkeeper.games.paper_story.lines import reach_refusal
from roundkeeper.games.paper_story.perks import HURT_DODGED
from roundkeeper.games.paper_story.personal_traits import immunity, weakness
from roundkeeper.games.paper_story.power import attack_modifiers, power_of
from roundkeeper.games.paper_story.records import FLOOR, RANGED, SURFACES, Blow
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import DEFENSE
from roundkeeper.games.paper_story.topics import DETAIL
from roundkeeper.games.paper_story.uses import Hit, Use, blow_of

Counter = Callable[[Story, Table, Use, Fighter, Fighter], None]
"""Fires what the first fighter held at the second."""

_DODGED: Final = Event("S50", "{0} dodges.")
_DODGED_ONE: Final = Event("S50", "{0} dodges Strike {1}.")
_SECURE: Final = Event("S67", "{0} is Secure, and untouched.")
_IMMUNE: Final = Event("S69", "It has no effect on {0}.")
_SUPERGUARD: Final = Event("S49", "{0} Superguards!")
_INTERRUPTED: Final = Event("S36", "{0} is interrupted, and loses the rest of the attack.")
_SPILLS: Final = Event("S42", "The rest spills over to {0}.")


def raw_damage(story: Story, user: Fighter, use: Use, target: Fighter | None = None) -> list[int]:
    """Each Strike that lands, before any fall-off. The target matters only for the Terrain that it is in."""
    plan, payload = use.plan, use.plan.payload
    if plan.harmless:
        return []
    attack, positive = attack_modifiers(story, user, use, target)
    if payload is not None:
        return [base + (0 if payload.item else attack) for base in payload.strikes]
    power = power_of(story, user, plan)
    if plan.open_ended:
        for trait in plan.traits:
            pattern = rule_of(story, trait).strikes
            if pattern is not None:
                return pattern(use, power, attack)
    raws = edition_of(story).strikes(plan, use.grade, power, attack, positive, len(use.hits) == 1)
    return [raw for place, raw in enumerate(raws) if place not in plan.omits] if plan.omits else raws


def load_hits(story: Story, user: Fighter, use: Use) -> None:
    for hit in use.hits:
        raws = hit.raws = raw_damage(story, user, use, story.fighters[hit.target] if story.terrains else None)
        for trait in use.plan.hooked():
            against = rule_of(story, trait).against
            if against is not None:
                against(story, use, hit)
        for strike in use.extra_damage if raws else ():
            raws[min(strike, len(raws) - 1)] += 1
        if hit.steps:
            hit.raws = [edition_of(story).fall_off(raw, hit.steps) for raw in raws]
        hit.blocks = [0 for _ in raws] or [0]


def land_hits(story: Story, table: Table, user: Fighter, use: Use, counter: Counter | None) -> None:
    """Stops the Technique if its user is hurt on the way. With no `counter`, nothing is set off by touch."""
    index = 0
    while index < len(use.hits) and not use.stopped:  # Spillover adds to the list.
        hit = use.hits[index]
        index += 1
        target = story.fighters[hit.target]
        if not target.in_line():
            continue
        if target.knocked_out:
            hit.landed = use.plan.on_fallen
        elif _gets_through(story, table, user, use, hit, target):
            _land(story, table, user, use, hit, target, counter)
        elif counter is not None and not hit.dodged and edition_of(story).contact_when_unhurt:
            before = user.damage_taken
            _set_off(story, table, user, use, hit, target.counter, counter)
            if user.damage_taken > before:
                _interrupt(table, user, use, hit, len(hit.raws))


def _set_off(
    story: Story, table: Table, user: Fighter, use: Use, hit: Hit, held: Use | None, counter: Counter
) -> None:
    """The target's Contact, and the Counter that it held as the Strike came."""
    target = story.fighters[hit.target]
    if target is user:
        return
    touches = use.plan.touches and hit.touches
    if touches:
        brush_against(story, table, user, target)
    if held is not None and (touches or (held.plan.counters_afar and use.plan.hostile())):
        counter(story, table, held, target, user)


def _gets_through(story: Story, table: Table, user: Fighter, use: Use, hit: Hit, target: Fighter) -> bool:
    if hit.dodged:
        table.say(_DODGED, target)
        use.stopped = stumble(story, table, user, use.plan, target, HURT_DODGED)
        return False
    if is_sheltered(user, use, target):
        table.say(_SECURE, target)
        return False
    immune = immunity(user, target, blow_of(use, hit)) if use.plan.hostile() else None
    if immune is not None:
        table.say(_IMMUNE, target)
        if use.plan.name not in target.shrugged_off:
            target.shrugged_off = (*target.shrugged_off, use.plan.name)
        reactions.feed_on(story, table, target, immune, hit)
    return immune is None


def _land(
    story: Story, table: Table, user: Fighter, use: Use, hit: Hit, target: Fighter, counter: Counter | None
) -> None:
    plan = use.plan
    blow = blow_of(use, hit)
    struck = blocked = False
    for place in range(len(hit.blocks)):
        if hit.evaded and place in hit.evaded:
            table.say(_DODGED_ONE, target, place + 1)
            continue
        raw, points, before = hit.raws[place] if hit.raws else 0, hit.blocks[place], user.damage_taken
        held = target.counter
        if points and points > (damage.blockable(story, user, target, raw, blow) if hit.raws else 0):
            blocked = True
            _superguard(story, table, user, use, target, raw)
        else:
            struck, blocked = True, blocked or points > 0
            if hit.raws:
                _strike(story, table, user, use, hit, place, blow)
        if counter is not None and (target.quirks or held is not None):
            _set_off(story, table, user, use, hit, held, counter)
        if user.damage_taken > before and target is not user:
            _interrupt(table, user, use, hit, place)
        if use.stopped or not target.standing():
            break
    weak = weakness(target, plan.blow) if struck else None
    hit.landed = struck and (hit.dealt > 0 or not blocked or weak is not None)
    if weak is not None:
        story.show(target, weak.tag)
        reactions.suffer_weakness(story, table, use, target, weak, hit.dealt)
    elif hit.raw_landed and not plan.blow.piercing:
        story.show(target, DEFENSE)
    if target.quirks and plan.blow.tags:
        reactions.take_charge(story, table, target, plan, hit)
    if hit.dealt and target.aloft and "Aerial" in plan.blow.tags:
        damage.knock_down(story, table, target, hit.dealt)


def _interrupt(table: Table, user: Fighter, use: Use, hit: Hit, place: int) -> None:
    use.stopped = True
    more = place + 1 < len(hit.raws) or hit is not use.hits[-1] or use.plan.has_secondary
    if (more or any(not part.early for part in use.plan.parts)) and user.standing():
        table.say(_INTERRUPTED, user)


def _strike(story: Story, table: Table, user: Fighter, use: Use, hit: Hit, place: int, blow: Blow) -> None:
    target, raw = story.fighters[hit.target], hit.raws[place]
    hp = target.hp
    dealt = damage.deal(story, table, user, target, raw, blow, hit.blocks[place])
    hit.dealt += dealt
    if use.plan.has_hooks:
        hit.wounds += (dealt,)
    hit.raw_landed += max(1, raw)
    if dealt and (user.perks or target.perks):
        reactions.after_strike(story, table, user, use.plan, target, dealt)
    if use.plan.spills and not target.standing():
        left = [max(0, min(raw, dealt - hp)), *hit.raws[place + 1 :]]
        _spill(story, table, user, use, target, [amount for amount in left if amount > 0])


def _spill(story: Story, table: Table, user: Fighter, use: Use, fallen: Fighter, raws: list[int]) -> None:
    others = [
        other
        for other in story.line(fallen)
        if other.standing() and other is not user and reach_refusal(story, user, use.plan, other) is None
    ]
    if raws and others:
        options = [Option("spill", "Spill over to", "S42", other.id, other.name) for other in others]
        other = story.fighters[table.ask(Choice(user, DETAIL, "Where does the rest go?", options)).target]
        table.say(_SPILLS, other)
        use.hits.append(met_by(story, table, use, other, raws))


def _superguard(story: Story, table: Table, user: Fighter, use: Use, target: Fighter, raw: int) -> None:
    table.say(_SUPERGUARD, target)
    if use.plan.reach in (RANGED, SURFACES, FLOOR):
        if raw > 0:
            blow = use.plan.blow
            damage.deal(
                story, table, target, user, raw, replace(blow, floored=False) if blow.floored else blow
            )
    else:
        damage.deal(story, table, target, user, 1, damage.PIERCING)
        use.stopped = True
        if edition_of(story).superguard_ends_turn:
            story.declared = [other for other in story.declared if other.user != user.id]
