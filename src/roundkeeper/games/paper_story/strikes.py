"""Strikes, from their Raw Damage through fall-off (S45) to their landing."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import damage, recovery, statuses
from roundkeeper.games.paper_story.contact import brush_against
from roundkeeper.games.paper_story.defence import is_sheltered, met_by
from roundkeeper.games.paper_story.edition import rule_of
from roundkeeper.games.paper_story.hazards import stumble
from roundkeeper.games.paper_story.lines import reach_refusal
from roundkeeper.games.paper_story.perks import HURT_DODGED
from roundkeeper.games.paper_story.personal_traits import FLIPS, immunity, weakness
from roundkeeper.games.paper_story.power import attack_modifiers, ordinary_strikes, power_of
from roundkeeper.games.paper_story.records import FLOOR, RANGED, SURFACES, Dose, Quirk
from roundkeeper.games.paper_story.state import CERTAIN, Fighter, Story
from roundkeeper.games.paper_story.terms import DEFENSE, FLIPPED, SECURE, STUNNED
from roundkeeper.games.paper_story.uses import Hit, Use

Counter = Callable[[Story, Table, Fighter, Fighter], None]
"""Fires what the first fighter holds at the second."""

_FLIPPED_TURNS: Final = 2
_DODGED: Final = Event("S50", "{0} dodges.")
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
    return ordinary_strikes(plan, use.grade, power, attack, positive, len(use.hits) == 1)


def load_hits(story: Story, user: Fighter, use: Use) -> None:
    for hit in use.hits:
        raws = raw_damage(story, user, use, story.fighters[hit.target] if story.terrains else None)
        for strike in use.extra_damage if raws else ():
            raws[min(strike, len(raws) - 1)] += 1
        hit.raws = [max(1, raw - hit.steps) for raw in raws] if hit.steps else raws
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


def _gets_through(story: Story, table: Table, user: Fighter, use: Use, hit: Hit, target: Fighter) -> bool:
    if hit.dodged:
        table.say(_DODGED, target)
        use.stopped = stumble(story, table, user, use.plan, target, HURT_DODGED)
        return False
    if is_sheltered(user, use, target):
        table.say(_SECURE, target)
        return False
    immune = immunity(user, target, use.plan.blow) if use.plan.hostile() else None
    if immune is not None:
        table.say(_IMMUNE, target)
        if use.plan.name not in target.shrugged_off:
            target.shrugged_off = (*target.shrugged_off, use.plan.name)
        if immune.amount:
            recovery.heal(table, target, immune.amount)
    return immune is None


def _land(
    story: Story, table: Table, user: Fighter, use: Use, hit: Hit, target: Fighter, counter: Counter | None
) -> None:
    plan = use.plan
    touches = counter is not None and plan.touches and hit.touches and target is not user
    struck = blocked = False
    for place in range(len(hit.blocks)):
        raw, points, before = hit.raws[place] if hit.raws else 0, hit.blocks[place], user.damage_taken
        if points and points > (damage.blockable(story, user, target, raw, plan.blow) if hit.raws else 0):
            blocked = True
            _superguard(story, table, user, use, target, raw)
        else:
            struck, blocked = True, blocked or points > 0
            if hit.raws:
                _strike(story, table, user, use, hit, place)
        if touches and counter is not None and (target.quirks or target.counter is not None):
            brush_against(story, table, user, target)
            counter(story, table, target, user)
        if user.damage_taken > before and target is not user:
            _interrupt(table, user, use, hit, place)
        if use.stopped or not target.standing():
            break
    weak = weakness(target, plan.blow) if struck else None
    hit.landed = struck and (hit.dealt > 0 or not blocked or weak is not None)
    if weak is not None:
        story.show(target, weak.tag)
        _suffer_weakness(story, table, user, target, weak, hit.dealt)
    elif hit.raw_landed and not plan.blow.piercing:
        story.show(target, DEFENSE)
    if hit.dealt and target.aloft and "Aerial" in plan.blow.tags:
        damage.knock_down(story, table, target)


def _interrupt(table: Table, user: Fighter, use: Use, hit: Hit, place: int) -> None:
    use.stopped = True
    more = place + 1 < len(hit.raws) or hit is not use.hits[-1] or use.plan.has_secondary
    if more and user.standing():
        table.say(_INTERRUPTED, user)


def _strike(story: Story, table: Table, user: Fighter, use: Use, hit: Hit, place: int) -> None:
    target, raw = story.fighters[hit.target], hit.raws[place]
    hp = target.hp
    dealt = damage.deal(story, table, user, target, raw, use.plan.blow, hit.blocks[place])
    hit.dealt += dealt
    hit.raw_landed += max(1, raw)
    if use.plan.spills and not target.standing():
        left = [max(0, min(raw, dealt - hp)), *hit.raws[place + 1 :]]
        _spill(story, table, user, use, target, [amount for amount in left if amount > 0])


def _spill(story: Story, table: Table, user: Fighter, use: Use, fallen: Fighter, raws: list[int]) -> None:
    for other in story.line(fallen) if raws else []:
        if other.standing() and other is not user and reach_refusal(story, user, use.plan, other) is None:
            table.say(_SPILLS, other)
            use.hits.append(met_by(story, table, use, other, raws))
            return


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
        story.declared = [other for other in story.declared if other.user != user.id]


def _suffer_weakness(
    story: Story, table: Table, user: Fighter, target: Fighter, weak: Quirk, dealt: int
) -> None:
    statuses.end_all(story, table, target, SECURE)
    for dose in weak.doses:
        statuses.inflict(story, table, target, dose, dose.level, dose.turns or max(1, dealt), user.id, False)
    if FLIPS in weak.riders:
        statuses.give(story, table, target, Dose(FLIPPED), 1, _FLIPPED_TURNS)
        statuses.give(story, table, target, Dose(STUNNED), CERTAIN, _FLIPPED_TURNS)
