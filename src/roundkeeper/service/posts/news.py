"""Passing on what a command has changed in public: to the fight's webhook, and to readers who are away."""

from dataclasses import dataclass

from roundkeeper.engine.log import LogLine, lines_in_common
from roundkeeper.engine.views import SPECTATOR
from roundkeeper.live.actor import Actor, Role
from roundkeeper.live.controls import THE_GM
from roundkeeper.live.snapshot import Awaited, Snapshot
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand
from roundkeeper.store.database import Database
from roundkeeper.store.posts import Outbox, is_followed, last_visit, rewind_visits, save_visit
from roundkeeper.text.posts.markup import MARKDOWN
from roundkeeper.text.posts.news import correction, messages

_COPY_START, _COPY_END = "@copy-start", "@copy-end"


def people_awaited(fight: Snapshot) -> list[Awaited]:
    return [] if fight.running else fight.awaited(SPECTATOR)


def spread_news(database: Database, before: Snapshot, after: Snapshot) -> None:
    if not is_followed(database, after.id):
        return
    old, new = before.log(SPECTATOR), after.log(SPECTATOR)
    same = lines_in_common(old, new)
    taken_back, fresh = difference(old[same:], new[same:])
    rewind_visits(database, after.id, same, bool(taken_back))
    outbox = Outbox(database, after.id)
    status = outbox.status()
    if status is None or not status.on:
        return
    awaited, already = people_awaited(after), [one.who for one in people_awaited(before)]
    news = [one for one in awaited if taken_back or after.rounds != before.rounds or one.who not in already]
    answered = (after.header.cursor > before.header.cursor or before.running) and bool(after.moment.question)
    present = (after.moment.player or THE_GM) if answered else ""
    text = [*correction(taken_back), *MARKDOWN.log(fresh)]
    for message in messages(text, awaited if news else [], news, outbox.users(), present):
        outbox.add(*message)


def difference(old: list[LogLine], new: list[LogLine]) -> tuple[list[LogLine], list[LogLine]]:
    """The lines to take back and those to add. An edit can slip in before lines that still stand."""
    fresh, kept = [], 0
    for line in new:
        if kept < len(old) and line == old[kept]:
            kept += 1
        else:
            fresh.append(line)
    return ([], fresh) if kept == len(old) else (old, new)


@dataclass(frozen=True)
class Missed:
    """What has happened in public since a reader left."""

    lines: list[LogLine]
    left: float | None
    """When that was; None on a first visit, which has missed nothing."""
    undone: bool = False
    """Some of what they had read was taken back."""


@dataclass(frozen=True)
class Visit(Errand[Missed]):
    """Gives what this seat has not seen yet, which it now has."""

    roles = tuple(Role)
    gives = Missed

    def commit(self, read: Library, actor: Actor, now: float) -> Missed:
        fight = read.fight(actor.fight)
        missed = unread(read.database, fight, actor)
        save_visit(read.database, fight.id, _reader(actor), len(fight.log(SPECTATOR)), now)
        return missed


def _reader(actor: Actor) -> str:
    return THE_GM if actor.role is Role.GM else " ".join(sorted(actor.holds))


def unread(database: Database, fight: Snapshot, actor: Actor) -> Missed:
    last = last_visit(database, fight.id, _reader(actor))
    return Missed([], None) if last is None else Missed(fight.log(SPECTATOR)[last[0] :], last[1], last[2])


def _copy_mark(database: Database, fight_id: str, actor: Actor, end: str) -> int:
    """Where a seat's last copy began or ended. It is kept as a visit, so that an undo moves it back."""
    mark = last_visit(database, fight_id, f"{end} {_reader(actor)}")
    return mark[0] if mark else 0


def already_copied(database: Database, fight: Snapshot, actor: Actor) -> int:
    """How many lines of the public log the next copy leaves out. With nothing new, it is the last again."""
    ended = _copy_mark(database, fight.id, actor, _COPY_END)
    return ended if ended < len(fight.log(SPECTATOR)) else _copy_mark(database, fight.id, actor, _COPY_START)


@dataclass(frozen=True)
class MarkCopied(Errand[None]):
    """This seat has copied the text to paste, so the next begins where that ended."""

    roles = tuple(Role)
    lines: int
    """As the text gave it."""

    def commit(self, read: Library, actor: Actor, now: float) -> None:
        fight = read.fight(actor.fight)
        lines = min(self.lines, len(fight.log(SPECTATOR)))
        ended = _copy_mark(read.database, fight.id, actor, _COPY_END)
        if lines > ended:
            save_visit(read.database, fight.id, f"{_COPY_START} {_reader(actor)}", ended, now)
            save_visit(read.database, fight.id, f"{_COPY_END} {_reader(actor)}", lines, now)
