"""Passing on what a command has changed in public: to the fight's webhook, and to readers who are away."""

from dataclasses import dataclass
from time import time

from roundkeeper.engine.log import LogLine
from roundkeeper.engine.views import SPECTATOR, Viewer
from roundkeeper.engine.words import counted, listed
from roundkeeper.live.controls import THE_GM
from roundkeeper.live.post.markup import MARKDOWN, into_posts
from roundkeeper.live.post.waiting import Awaited, WaitingFight
from roundkeeper.store.posts import Outbox, is_followed, last_visit, rewind_visits, save_visit

_MOST_QUOTED = 6
_LONGEST_QUOTE = 200
_MOST_NAMED = 8
"""In one line, which keeps it within a post whatever the names are."""


@dataclass(frozen=True)
class Scene:
    """What everyone could see before a command."""

    lines: list[LogLine]
    awaited: list[str]
    round: int
    cursor: int


@dataclass(frozen=True)
class Missed:
    """What has happened in public since a reader left."""

    lines: list[LogLine]
    left: float | None
    """When that was; None on a first visit, which has missed nothing."""
    undone: bool = False
    """Some of what they had read was taken back."""


def public_scene(fight: WaitingFight) -> Scene | None:
    """None if nobody follows the fight, which then costs nothing."""
    if not is_followed(fight.database, fight.id):
        return None
    return Scene(fight.log(SPECTATOR), fight.waiting_for(SPECTATOR), fight.rounds, fight.header.cursor)


def spread_news(fight: WaitingFight, before: Scene) -> None:
    lines = fight.log(SPECTATOR)
    pairs = enumerate(zip(before.lines, lines, strict=False))
    same = next((index for index, (old, new) in pairs if old != new), min(len(before.lines), len(lines)))
    taken_back, fresh = _difference(before.lines[same:], lines[same:])
    rewind_visits(fight.database, fight.id, same, bool(taken_back))
    outbox = Outbox(fight.database, fight.id)
    status = outbox.status()
    if status is None or not status.on:
        return
    awaited = fight.awaited(SPECTATOR)
    news = [
        one for one in awaited if taken_back or fight.rounds != before.round or one.who not in before.awaited
    ]
    answered = fight.header.cursor > before.cursor and bool(fight.moment.question)
    text = [*_correction(taken_back), *MARKDOWN.log(fresh)]
    post(outbox, text, awaited if news else [], news, (fight.moment.player or THE_GM) if answered else "")


def _difference(old: list[LogLine], new: list[LogLine]) -> tuple[list[LogLine], list[LogLine]]:
    """The lines to take back and those to add. An edit can slip in before lines that still stand."""
    fresh, kept = [], 0
    for line in new:
        if kept < len(old) and line == old[kept]:
            kept += 1
        else:
            fresh.append(line)
    return ([], fresh) if kept == len(old) else (old, new)


def _correction(taken_back: list[LogLine]) -> list[str]:
    if not taken_back:
        return []
    more = len(taken_back) - _MOST_QUOTED
    return [
        f"**Correction:** {counted(len(taken_back), 'line')} taken back.",
        *(MARKDOWN.struck(line.text[:_LONGEST_QUOTE]) for line in taken_back[:_MOST_QUOTED]),
        *([f"...and the {more} after that."] if more > 0 else []),
    ]


def post(
    outbox: Outbox, text: list[str], awaited: list[Awaited], news: list[Awaited], present: str = ""
) -> None:
    """Queue some lines and who is awaited. Only the `news` are pinged, and not whoever is present."""
    users = outbox.users()

    def user(one: Awaited) -> str:
        return users.get(one.who) or ("" if one.in_party else users.get(THE_GM, ""))

    pings = [one for one in dict.fromkeys(map(user, news)) if one and one != users.get(present)]
    names = [MARKDOWN.escape(one.name) for one in awaited[:_MOST_NAMED]]
    names += [counted(len(awaited) - _MOST_NAMED, "other")] if len(awaited) > _MOST_NAMED else []
    due = min((one.due for one in awaited if one.due is not None), default=None)
    waiting = [f"**Waiting for {listed(names)}.**", *([f"Time is up <t:{int(due)}:R>."] if due else [])]
    mentions = [f"<@{one}>" for one in pings]
    for content in into_posts([*text, *([" ".join([*waiting, *mentions])] if awaited else [])]):
        outbox.add(content, [one for one in pings if f"<@{one}>" in content])


def visit(fight: WaitingFight, viewer: Viewer) -> Missed:
    """What this seat has not seen yet, which it now has."""
    reader = THE_GM if viewer.gm else " ".join(sorted(viewer.holds))
    with fight.database.transaction():
        fight.refresh()
        lines = fight.log(SPECTATOR)
        last = last_visit(fight.database, fight.id, reader)
        save_visit(fight.database, fight.id, reader, len(lines), time())
    return Missed([], None) if last is None else Missed(lines[last[0] :], last[1], last[2])
