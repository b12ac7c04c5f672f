"""Groups in formation (S20), and who can reach whom (S29, S30, S31)."""

from typing import Final

from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.state import PARTY
from roundkeeper.games.paper_story.perks import UNSCREENED, bonus
from roundkeeper.games.paper_story.records import (
    AERIAL,
    ALLY,
    ANYONE,
    FLOOR,
    FOE,
    MELEE,
    NOBODY,
    OTHER_ALLY,
    RANGED,
    REACH,
    SAME_HEIGHT,
    SURFACES,
    Plan,
)
from roundkeeper.games.paper_story.state import SURPRISE, Fighter, Group, Story

_OUT_OF_REACH: Final = Refusal("S30", "It is out of reach: that takes Ranged, Reach or Aerial.")
_SCREENED: Final = Refusal("S29", "Another foe stands in the way.")
_OTHER_HEIGHT: Final = Refusal("S42", "Selective reaches only those at the user's height.")
_OFF_THE_GROUND: Final = Refusal("S42", "It is not touching the ground.")


def join_line(story: Story, who: Fighter) -> None:
    """Take the last place in its group, which is formed if need be. Players' groups act before enemies'."""
    if not any(group.name == who.group for group in story.groups):
        players = len([group for group in story.groups if group.side == PARTY])
        story.groups.insert(players if who.side == PARTY else len(story.groups), Group(who.group, who.side))
    who.camp = story.camps.get(who.group, who.camp)
    members = story.group(who.group).members
    if who.in_line() and who.id not in members:
        members.append(who.id)


def leave_line(story: Story, who: Fighter) -> None:
    for group in story.groups:
        if who.id in group.members:
            group.members.remove(who.id)
    story.casualties = True


def run_away(story: Story, who: Fighter) -> None:
    leave_line(story, who)
    who.fled = True


def trade_places(story: Story, who: Fighter, other: Fighter) -> None:
    members = story.group(who.group).members
    here, there = members.index(who.id), members.index(other.id)
    members[here], members[there] = other.id, who.id


def standing_line(story: Story, who: Fighter) -> list[Fighter]:
    """Those standing in its group, and itself even if it is not."""
    return [other for other in story.line(who) if other is who or not other.knocked_out]


def place_in(line: list[Fighter], who: Fighter) -> int:
    return [other.id for other in line].index(who.id)


def behind(story: Story, who: Fighter, same_height: bool = False) -> list[Fighter]:
    line = standing_line(story, who)
    return [other for other in line[place_in(line, who) + 1 :] if not same_height or other.aloft == who.aloft]


def feels_tremors(who: Fighter, floor_only: bool) -> bool:
    """Those with Elevation are up on a wall or a ceiling, which a Quake still shakes."""
    if who.aloft:
        return not floor_only and not who.has("Fly")
    return not who.has("Hover")


def _is_screened(story: Story, target: Fighter) -> bool:
    for member in story.group(target.group).members:
        other = story.fighters[member]
        if other is target:
            break
        if not other.knocked_out and other.aloft == target.aloft:
            return True
    return False


def reach_refusal(story: Story, user: Fighter, plan: Plan, target: Fighter) -> Refusal | None:
    reach, friendly = plan.reach, target.camp == user.camp
    if reach in (RANGED, AERIAL) or story.stage == SURPRISE or (friendly and not plan.hostile()):
        return None
    if reach in (SURFACES, FLOOR):
        return None if feels_tremors(target, reach == FLOOR) else _OFF_THE_GROUND
    if user.quirks and ((user.aloft and user.has("Fly")) or user.has("Hover")):
        return None
    if user.perks and target.aloft == user.aloft and bonus(story, user, UNSCREENED):
        return None
    if reach == SAME_HEIGHT:
        return None if target.aloft == user.aloft else _OTHER_HEIGHT
    if target.aloft and reach == MELEE:
        return _OUT_OF_REACH
    return _SCREENED if not friendly and reach in (MELEE, REACH) and _is_screened(story, target) else None


def candidates(story: Story, user: Fighter, plan: Plan) -> list[Fighter]:
    """Those whom a Technique is meant for, whether or not it can reach them."""
    aims = plan.aims
    if aims == FOE:
        return story.foes(user)
    if aims == NOBODY:
        return [user]
    friends = [ally for ally in story.allies(user) if plan.on_fallen or not ally.knocked_out]
    if aims == OTHER_ALLY:
        return friends
    assert aims in (ALLY, ANYONE)
    return [user, *friends] if aims == ALLY else [*story.foes(user), user, *friends]


def teammates(story: Story, user: Fighter) -> list[Fighter]:
    return [
        ally for ally in story.allies(user) if ally.standing() and ally.is_player() and not ally.is_reeling()
    ]
