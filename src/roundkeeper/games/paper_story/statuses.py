"""Gaining, resisting and losing Statuses."""

from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.engine.events import Event
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import can_spare_sp, check
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.lines import leave_line
from roundkeeper.games.paper_story.opposition import for_most
from roundkeeper.games.paper_story.perks import refresh
from roundkeeper.games.paper_story.personal_traits import (
    RESISTIBLE,
    matching,
    resistance,
    worsened,
)
from roundkeeper.games.paper_story.records import Dose, Drip
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import CERTAIN, RESISTANCE, ROUNDS, Fighter, Status, Story
from roundkeeper.games.paper_story.terms import (
    AFFECTED,
    BAD_STATUSES,
    COOLING,
    COUNTERING,
    DAZED,
    SECURE,
    SP_USE,
    STATUSES,
    SUMMONED,
)
from roundkeeper.games.paper_story.topics import LEND_TRY, STATUS_DIE, STEADY_ROLL


def dose_name(dose: Dose) -> str:
    if dose.name == AFFECTED:
        return dose.about
    return f"{dose.name} {dose.about}" if dose.about else dose.name


def status_name(status: Status) -> str:
    """Such as `Weakened Defense (2)`."""
    name = dose_name(status.dose)
    return f"{name} ({status.level})" if status.dose.name in STATUSES and status.dose.name != SECURE else name


_NO_DOSE: Final = Dose()
_GAINS: Final = Event("S65", "{0} is {1} for {2:turn|turns}.", show={1: status_name})
_LASTS: Final = Event("S77", "{0} has the effect of {1} for {2:turn|turns}.", show={1: status_name})
_IMMUNE: Final = Event("S69", "{0} is immune, and is not {1}.", show={1: dose_name})
_RESISTS: Final = Event("S51", "{0} shakes it off, and is not {1}.", show={1: dose_name})
_ENDS: Final = Event("S65", "{1} ends for {0}.", show={1: dose_name})
_EASES: Final = Event("S52", "{0} is now {1} for {2:turn|turns}.", show={1: status_name})
_STATUS_DIE: Final = Event("S67", "{0} rolls {1} against being {2}.", show={2: status_name}, sides=6)
_ROLLED_AGAIN: Final = Event("S96", "{2} spends 5 SP to Try Again, and {0} rolls {1}.", sides=6)
_VANISHES: Final = Event("S43", "{0} is dismissed.")


def drip_feed(story: Story, who: Fighter, what: str, total: int, shares: int, dose: Dose = _NO_DOSE) -> int:
    """Put off all but the first of some shares, which carries the remainder (S117), and give that one."""
    share, later = max(1, total // shares), min(total, shares) - 1
    if later < 1:
        return total
    who.drips = (*who.drips, Drip(what, share, later, story.round + 1, dose))
    return total - share * later


def give(
    story: Story,
    table: Table,
    who: Fighter,
    dose: Dose,
    level: int,
    turns: int,
    source: str = "",
    drip: int = 0,
) -> None:
    """Put a Status on someone, with no chance to avoid it."""
    if not who.standing():
        return
    level = drip_feed(story, who, "", level, drip, dose) if drip else level
    fresh = story.current == who.id and story.stage == ROUNDS
    status = Status(dose, 1 if dose.name == SECURE else level, turns, source, fresh)
    who.statuses.append(status)
    if dose.alters_traits():
        refresh(who)
    if dose.name != COOLING:
        table.say(_LASTS if dose.name == AFFECTED else _GAINS, who, status, turns)


@mypyc_attr(acyclic=True, free_list_len=1)
class Arrival:
    """Statuses that come to someone together."""

    def __init__(self, doses: tuple[Dose, ...], steady: bool = True, drip: int = 0) -> None:
        self.doses = doses
        self.steady = steady
        """Whether it may react."""
        self.drip = drip
        self.grades = -1
        """Those of a reaction that covers them all, once it is rolled."""


def inflict(
    story: Story,
    table: Table,
    who: Fighter,
    dose: Dose,
    level: int,
    turns: int,
    source: str,
    arrival: Arrival,
) -> None:
    """Put a Status on someone, who may be immune to a bad one, or resist it."""
    if not who.standing() or level < 1 or turns < 1:
        return
    if dose.is_bad():
        tags = (*dose.tags, dose.name) if who.quirks or who.statuses else ()
        immune = matching(who, "Immune", tags)
        if immune is not None:
            table.say(_IMMUNE, who, dose)
            story.show(who, immune.tag)
            return
        weakness = matching(who, "Weakness", tags)
        if weakness is not None:
            level, turns = worsened(weakness, level, turns)
        reacts = arrival.steady and (
            weakness is None or RESISTIBLE in weakness.riders or resists_weakness(story, who, tags)
        )
        grades = _resist(story, table, who, tags, arrival) if reacts else 0
        level, turns = max(1, level - grades), turns - grades
        if turns < 1:
            table.say(_RESISTS, who, dose)
            return
    give(story, table, who, dose, level, turns, source, arrival.drip)


def resists_weakness(story: Story, who: Fighter, tags: tuple[str, ...]) -> bool:
    """Whether a Resist gives back the Steady reaction that a Weakness denies."""
    return edition_of(story).resist_beats_weakness and resistance(who, tags) > 0


def _resist(story: Story, table: Table, who: Fighter, tags: tuple[str, ...], arrival: Arrival) -> int:
    if not who.is_player():
        story.show(who, RESISTANCE)
        return who.sheet.resistance
    if arrival.grades >= 0:
        return arrival.grades
    if who.level(DAZED):
        return 0
    once, dice = edition_of(story).steadies_once, resistance(who, tags)
    if once and len(arrival.doses) > 1:
        dice = for_most([resistance(who, (*one.tags, one.name)) for one in arrival.doses if one.is_bad()])
    grades = max(0, check(story, table, who, Roll("Steady", STEADY_ROLL, dice=dice)).grade)
    arrival.grades = grades if once else -1
    return grades


def end(story: Story, table: Table, who: Fighter, status: Status) -> None:
    if not any(other is status for other in who.statuses):  # It has ended with one that it was bound to.
        return
    who.statuses = [other for other in who.statuses if other is not status]
    name = status.dose.name
    if name == SUMMONED:
        table.say(_VANISHES, who)
        leave_line(story, who)
        who.removed = True
    elif name != COOLING:
        table.say(_ENDS, who, status.dose)
    if name == COUNTERING:
        who.counter = None
    if status.dose.alters_traits():
        refresh(who)
    if who.drips and not any(other.dose == status.dose for other in who.statuses):
        who.drips = tuple([drip for drip in who.drips if drip.what or drip.dose != status.dose])
    for other in who.statuses if status.dose.bound else []:
        if other.dose.bound:
            end(story, table, who, other)
            break


def end_fragile(story: Story, table: Table, who: Fighter) -> None:
    for status in [status for status in who.statuses if status.dose.fragile]:
        end(story, table, who, status)


def end_all(story: Story, table: Table, who: Fighter, name: str) -> None:
    for status in [status for status in who.statuses if status.dose.name == name]:
        end(story, table, who, status)


def clear(who: Fighter) -> None:
    altered = bool(who.perks) or any(status.dose.alters_traits() for status in who.statuses)
    who.statuses, who.counter, who.reeling, who.drips, who.mirages = [], None, False, (), 0
    if altered:
        refresh(who)


def shorten(story: Story, table: Table, who: Fighter, status: Status, turns: int, levels: int = 0) -> None:
    status.turns -= turns
    status.level = max(1, status.level - levels)
    if status.turns < 1:
        end(story, table, who, status)
    else:
        table.say(_EASES, who, status, status.turns)


def _severity(status: Status) -> int:
    name = status.dose.name
    return (BAD_STATUSES.index(name) if name in BAD_STATUSES else len(BAD_STATUSES)) * 10000 - status.level


def ailments(who: Fighter) -> list[Status]:
    """Its bad Statuses, worst first."""
    bad = [status for status in who.statuses if status.dose.is_bad()]
    return sorted(bad, key=_severity) if len(bad) > 1 else bad


def takes_hold(story: Story, table: Table, who: Fighter, status: Status | None) -> bool:
    """Roll the d6 of a Status such as Stunned. One that cannot beat the level is not rolled."""
    if status is None or status.level >= CERTAIN:
        return status is not None
    faces = table.roll(who, 1, 6, STATUS_DIE)
    table.say(_STATUS_DIE, who, faces, status)
    # Whoever would rather that it had gone the other way may pay for another (S96).
    for payer in story.everyone() if edition_of(story).shares_try_again else []:
        while can_spare_sp(story, payer) and (faces[0] <= status.level) == (payer.camp == who.camp):
            options = [
                Option("keep", "Keep", "S96", aliases=["no"]),
                Option("again", "Try Again", "S96", cost=f"{SP_USE} SP", aliases=["yes"]),
            ]
            prompt = f"{who.name} rolls a {faces[0]} against being {status_name(status)}. Try Again?"
            if table.ask(Choice(payer, LEND_TRY, prompt, options)).action == "keep":
                break
            payer.sp -= SP_USE
            faces = table.roll(who, 1, 6, STATUS_DIE)
            table.say(_ROLLED_AGAIN, who, faces, payer)
    return faces[0] <= status.level
