"""What will come of an attack that an enemy has only declared, for the odds on its options.

Each target's defence roll is its own, so the attack is played out on one target at a time.
"""

from collections.abc import Callable, Collection
from functools import partial

from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.defence import defend
from roundkeeper.games.paper_story.state import Story
from roundkeeper.games.paper_story.strikes import land_hits
from roundkeeper.games.paper_story.techniques import deliver, fire_counter

Landing = tuple[bool, int, int, bool, bool]
"""Whether it worked, its damage and healing, whether it felled the target, and whether it goes on."""


def landings(story: Story, actor: str, strangers: Collection[str]) -> list[Callable[[Story, Table], Landing]]:
    """One for each target of what the actor has just declared. Strangers' attacks are left out."""
    if not story.declared or story.declared[-1].user != actor:
        return []
    return [partial(_land_on, hit.target, strangers) for hit in story.declared[-1].hits]


def _land_on(target: str, strangers: Collection[str], story: Story, table: Table) -> Landing:
    who, own = story.fighters[target], story.declared[-1]
    for use in story.declared:
        use.hits = [hit for hit in use.hits if hit.target == target]
    # Those declared before it draw on the same Block points, and may leave less HP to take.
    earlier = [use for use in story.declared[:-1] if use.hits and use.user not in strangers]
    defend(story, table, [*earlier, own])
    for use in earlier:
        land_hits(story, table, story.fighters[use.user], use, None)
    taken, healed, falls, statuses = who.damage_taken, who.healing_received, who.falls, len(who.statuses)
    if own.plan.harmless:
        deliver(story, table, own)
    else:  # The Steady rolls against its Statuses would multiply the work, and change no damage.
        land_hits(story, table, story.fighters[own.user], own, fire_counter)
    damage = who.damage_taken - taken if who.camp != story.fighters[own.user].camp or target == own.aim else 0
    worked = damage > 0 or (own.plan.hostile() and own.plan.harmless and len(who.statuses) > statuses)
    return worked, damage, who.healing_received - healed, damage > 0 and who.falls > falls, not own.stopped
