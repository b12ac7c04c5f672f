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
        reader = THE_GM if actor.role is Role.GM else " ".join(sorted(actor.holds))
        lines, last = fight.log(SPECTATOR), last_visit(read.database, fight.id, reader)
        save_visit(read.database, fight.id, reader, len(lines), now)
        return Missed([], None) if last is None else Missed(lines[last[0] :], last[1], last[2])
