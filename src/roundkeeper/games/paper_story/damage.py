"""The one way in which HP is lost, and what comes of losing it."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import soak
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import statuses
from roundkeeper.games.paper_story.checks import check
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.lines import leave_line
from roundkeeper.games.paper_story.perks import (
    DEFENSE_UP,
    EXPOSED,
    HALVE,
    HALVE_RAW,
    OUTCLASS,
    TAKES_DOUBLE,
    bonus,
    is_modified,
    refresh,
)
from roundkeeper.games.paper_story.personal_traits import (
    DOUBLE_DAMAGE,
    can_eat,
    immunity,
    keeps_defense,
    resistance,
    weakness,
)
from roundkeeper.games.paper_story.records import Blow, Quirk
from roundkeeper.games.paper_story.recovery import revive
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import HEALTH, Fighter, Story
from roundkeeper.games.paper_story.terms import COOLING, DAZED, DEFENSE, FLIPPED, divide
from roundkeeper.games.paper_story.topics import STEADY_ROLL

PIERCING: Final = Blow(piercing=True)
UNPREVENTABLE: Final = Blow(unpreventable=True)

_TAKES: Final = Event("S36", "{0} takes {1} damage[[, and has {2} HP left]].", detail="[[{3}]]")
_UNHARMED: Final = Event("S36", "{0} takes no damage.", detail="[[{3}]]")
_KNOCKED_OUT: Final = Event("S60", "{0} is knocked out!")
_ITEM_FIRES: Final = Event("S77", "{0}'s {1} works by itself.")
_FALLS: Final = Event("S72", "{0} is knocked to the ground.")
_LOSES_POWER_UP: Final = Event("S78", "{0} loses the {1}.")


def defense(story: Story, who: Fighter) -> int:
    total = who.sheet.defense + who.guard_defense
    if is_modified(story, who):
        if who.level(FLIPPED):
            return 0
        total += who.boost(DEFENSE) + bonus(story, who, DEFENSE_UP)
    return max(0, total)


def _reduction(story: Story, target: Fighter, blow: Blow, weak: Quirk | None) -> int:
    if weak is not None:
        resisted = resistance(target, blow.tags) if edition_of(story).resist_beats_weakness else 0
        return resisted + (defense(story, target) if keeps_defense(weak) and not blow.piercing else 0)
    resisted = resistance(target, blow.tags) if blow.tags else 0
    return resisted + (0 if blow.piercing else defense(story, target))


def reduction(story: Story, target: Fighter, blow: Blow) -> int:
    """What Defense and Resist take off each Strike."""
    return _reduction(story, target, blow, weakness(target, blow))


def blockable(story: Story, source: Fighter | None, target: Fighter, raw: int, blow: Blow) -> int:
    """What gets past everything but Block, without a Weakness's extra damage."""
    if blow.unpreventable:
        return max(0, raw)
    if immunity(source, target, blow) is not None:
        return 0
    if target.perks and source is not None and raw > 0:
        raw += bonus(story, target, EXPOSED)
        raw = divide(raw, 2) if bonus(story, target, HALVE_RAW) else raw
    weak = weakness(target, blow)
    # The minimum of 1 (S37), before Defense and perhaps after it too (S38).
    through = max(int(blow.floored), raw) - _reduction(story, target, blow, weak)
    through = max(int(blow.floored and story.settings.floor_after_defense), through)
    return divide(through, 2) if target.perks and bonus(story, target, HALVE) else through


def unblockable(target: Fighter, raw: int, blow: Blow) -> int:
    weak = weakness(target, blow)
    return 0 if weak is None else weak.amount + (max(0, raw) if DOUBLE_DAMAGE in weak.riders else 0)


def deal(
    story: Story,
    table: Table,
    source: Fighter | None,
    target: Fighter,
    raw: int,
    blow: Blow,
    blocked: int = 0,
) -> int:
    """All damage goes through here. Gives the damage taken, even beyond the HP that there was to lose."""
    if not target.standing():
        return 0
    through = blockable(story, source, target, raw, blow)
    extra = unblockable(target, raw, blow)
    damage = max(0, through - blocked) + extra
    if (target.perks or (source is not None and source.perks)) and not blow.unpreventable:
        damage *= _multiplier(story, source, target)
    soaked = damage - soak(table, target, damage) if target.temporary else 0
    lost = min(damage, target.hp + soaked)
    target.hp -= lost - soaked
    target.damage_taken += lost
    if source is not None and source is not target:
        source.damage_dealt += lost
    if table.listening:
        table.say(
            _TAKES if damage else _UNHARMED,
            target,
            damage,
            target.hp,
            _sum(story, raw, through, blocked, extra),
        )
    if not target.hp:
        target.felled_by_weakness = weakness(target, blow) is not None
        knock_out(story, table, target)
    elif damage and not blow.unpreventable:
        _jolt(story, table, target, damage)
    return damage


def _multiplier(story: Story, source: Fighter | None, target: Fighter) -> int:
    outclassed = (
        source is not None and target.sheet.max_hp < source.sheet.level and bonus(story, source, OUTCLASS) > 0
    )
    return (2 if outclassed else 1) * (2 if bonus(story, target, TAKES_DOUBLE) else 1)


def _sum(story: Story, raw: int, through: int, blocked: int, extra: int) -> str:
    parts = [f"{raw} Raw Damage"]
    if through != raw:
        parts.append(f"{through} after defences" if through < raw else "raised to the minimum")
    if blocked:
        parts.append(f"{blocked} {edition_of(story).block_name}ed")
    if extra:
        parts.append(f"+{extra} for a Weakness")
    return ", ".join(parts)


def _jolt(story: Story, table: Table, who: Fighter, damage: int) -> None:
    """A hit may end a Daze, and may cost a Power-Up."""
    daze = who.level(DAZED)
    if daze and (
        check(story, table, who, Roll("Steady", STEADY_ROLL, daze)).passed
        if who.is_player()
        else damage >= daze
    ):
        statuses.end_all(story, table, who, DAZED)
    if who.counter is not None:
        statuses.end_fragile(story, table, who)
    if who.power_up is not None:
        hold_power_up(story, table, who, 0)
        who.power_up_hits += 1


def hold_power_up(story: Story, table: Table, who: Fighter, harder: int) -> None:
    roll = Roll("Steady", STEADY_ROLL, harder=who.power_up_hits + harder)
    if who.power_up is not None and not (who.is_player() and check(story, table, who, roll).passed):
        table.say(_LOSES_POWER_UP, who, who.power_up.name)
        who.power_up = None
        refresh(who)


def knock_down(story: Story, table: Table, who: Fighter, lost: int) -> None:
    """A flier has been hit from above, or by someone thrown."""
    if not who.aloft:
        return
    roll = Roll("Steady", STEADY_ROLL, edition_of(story).to_stay_aloft(lost))
    if not (who.can_defend() and check(story, table, who, roll).passed):
        who.aloft = False
        table.say(_FALLS, who)


def knock_out(story: Story, table: Table, who: Fighter) -> None:
    """It ends flight, Statuses and any Power-Up (S64)."""
    who.knocked_out, who.aloft, who.power_up = True, False, None
    who.falls += 1
    story.casualties = True
    story.show(who, HEALTH)
    cooling = [
        one for one in who.statuses if one.dose.name == COOLING and edition_of(story).cooldown_needs_turns
    ]
    statuses.clear(who)
    who.statuses, who.braced = cooling, False
    table.say(_KNOCKED_OUT, who)
    if who.minion_grade:
        leave_line(story, who)
        who.removed = True
    for index, item in enumerate(who.items):
        if item.automatic and item.plan.payload is not None and can_eat(who):
            del who.items[index]
            table.say(_ITEM_FIRES, who, item.name)
            revive(story, table, who, item.plan.payload.hp)
            break
