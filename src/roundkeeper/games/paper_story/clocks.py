"""What happens by itself as turns and rounds go by: the Status clocks (S66) and the like."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import boons, damage, recovery, statuses
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.hazards import suffer_surroundings
from roundkeeper.games.paper_story.perks import REGAIN_FP, REGAIN_HP, in_force
from roundkeeper.games.paper_story.state import Fighter, Group, Status, Story
from roundkeeper.games.paper_story.terms import (
    BOOSTED,
    COOLING,
    COUNTERING,
    DEFENSE,
    EXHAUSTED,
    LINGERING,
    SECURE,
)

_CHANCE: Final = Topic("chance", "A Badge's d6", "S80")
_REJOIN: Final = Topic("rejoin", "Divided groups rejoining", "S42", judged=True)

_LINGERS: Final = Event("S67", "{0} suffers from Lingering.")
_GROWS: Final = Event("S117", "{0} is now {1}.", show={1: statuses.status_name})
_TERRAIN_ENDS: Final = Event("S81", "The {0} Terrain is gone.")
_REJOINS: Final = Event("S42", "Back with their group: {0}.")


def start_of_turn(story: Story, table: Table, who: Fighter) -> None:
    boons.impose(story, who)
    for kind in (REGAIN_HP, REGAIN_FP):
        for perk, amount in in_force(story, who, kind):
            room = who.sheet.max_hp - who.hp if kind == REGAIN_HP else who.sheet.max_fp - who.fp
            if room and amount > 0 and (not perk.roll or table.die(None, 6, _CHANCE) >= perk.roll):
                (recovery.heal if kind == REGAIN_HP else recovery.restore)(table, who, amount)


def feed_drips(story: Story, table: Table, who: Fighter) -> None:
    """The next share of each effect of Drip-Feed, as its target's turn starts."""
    due = [drip for drip in who.drips if drip.from_round <= story.round]
    later = [replace(drip, left=drip.left - 1, from_round=story.round + 1) for drip in due if drip.left > 1]
    who.drips = (*[drip for drip in who.drips if drip.from_round > story.round], *later)
    for drip in due:
        if drip.what:
            (recovery.heal if drip.what == "HP" else recovery.restore)(table, who, drip.share)
        for status in [one for one in who.statuses if not drip.what and one.dose == drip.dose][-1:]:
            status.level += drip.share
            table.say(_GROWS, who, status)


def _covers_the_round(who: Fighter, status: Status) -> bool:
    """A player's defences count down as the round ends, so that one turn of them covers one enemy phase."""
    dose = status.dose
    defensive = dose.name == BOOSTED and (
        dose.about in (DEFENSE, "Guard", "Dodge") or dose.about.startswith("Resist")
    )
    return who.is_player() and (defensive or dose.name in (SECURE, COUNTERING))


def end_of_turn(story: Story, table: Table, who: Fighter) -> None:
    if (who.perks or story.terrains) and who.standing():
        boons.end_extra_items(story, table, who)
        suffer_surroundings(story, table, who)
    if not who.statuses or not who.standing():
        return
    lingering = who.settled_level(LINGERING)
    if lingering:
        table.say(_LINGERS, who)
        damage.deal(story, table, None, who, lingering, damage.UNPREVENTABLE)
    # A cooldown is counted from when its user can act again.
    resting = who.level(EXHAUSTED) > 0 or (who.sidelined and edition_of(story).cooldown_needs_turns)
    for status in who.statuses:  # Ending one makes a new list.
        waits = status.fresh or _covers_the_round(who, status) or (resting and status.dose.name == COOLING)
        status.fresh = False
        if not waits:
            _count_down(story, table, who, status)


def _count_down(story: Story, table: Table, who: Fighter, status: Status) -> None:
    status.turns -= 1
    if status.dose.name == LINGERING:
        status.level = max(1, status.level - 1)
    if status.turns < 1:
        statuses.end(story, table, who, status)


def forget_defences(who: Fighter) -> None:
    who.dodges, who.dodging, who.was_stylish = 0, (), False
    if who.braced:
        who.block = who.guard_defense
    else:
        who.defended, who.block, who.guard_defense = False, 0, 0


def end_of_round(story: Story, table: Table) -> None:
    for who in story.everyone():
        forget_defences(who)
        for status in who.statuses:  # Ending one makes a new list.
            if _covers_the_round(who, status):
                _count_down(story, table, who, status)
    for terrain in story.terrains:
        terrain.age += 1
        if terrain.fresh:
            terrain.fresh = False
            continue
        if terrain.turns == 1:
            story.terrains = [other for other in story.terrains if other is not terrain]
            table.say(_TERRAIN_ENDS, terrain.kind.name)
        terrain.turns = max(0, terrain.turns - 1)
    for group in story.groups:
        if group.parent and group.members and story.round >= group.rejoins_in_round:
            _offer_to_rejoin(story, table, group)


def _offer_to_rejoin(story: Story, table: Table, group: Group) -> None:
    members = [story.fighters[one] for one in group.members]
    options = [
        Option("rejoin", "They rejoin", "S42", aliases=["yes"]),
        Option("apart", "Not yet", "S42", aliases=["no"]),
    ]
    prompt = f"The Divider has run out. Can {', '.join([who.name for who in members])} rejoin their group?"
    if table.ask(Choice(None, _REJOIN, prompt, options)).action == "rejoin":
        story.group(group.parent).members.extend(group.members)
        group.members = []
        for who in members:
            who.group = group.parent
        table.say(_REJOINS, members)
