"""The damage that Terrain does."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.damage import deal
from roundkeeper.games.paper_story.perks import HURT, in_force, terrain_effects
from roundkeeper.games.paper_story.personal_traits import matching
from roundkeeper.games.paper_story.records import Blow, Perk, Plan
from roundkeeper.games.paper_story.state import Fighter, Story

_HURTS: Final = Event("S81", "{1} hurts {0}.")


def suffer_surroundings(story: Story, table: Table, who: Fighter) -> None:
    """As its turn ends."""
    for perk, amount in in_force(story, who, HURT):
        _hurt(story, table, who, perk, amount)


def stumble(story: Story, table: Table, attacker: Fighter, plan: Plan, target: Fighter, kind: str) -> bool:
    """A melee attack has failed or been dodged, perhaps on dangerous ground. Gives whether that hurt."""
    if not (story.terrains and plan.is_melee()):
        return False
    worst: tuple[Perk, int] | None = None
    for effect in terrain_effects(story, attacker, kind, target):
        if worst is None or effect[1] > worst[1]:
            worst = effect
    return worst is not None and _hurt(story, table, attacker, worst[0], worst[1]) > 0


def _hurt(story: Story, table: Table, who: Fighter, perk: Perk, amount: int) -> int:
    if not who.standing() or matching(who, "Immune", perk.on) is not None:
        return 0
    table.say(_HURTS, who, perk.source)
    return deal(story, table, None, who, amount, Blow(perk.on, piercing=True))
