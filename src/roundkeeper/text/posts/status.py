"""How a fight by post stands, as one seat may see it."""

from collections.abc import Iterator
from dataclasses import dataclass

from roundkeeper.engine.words import counted
from roundkeeper.live.snapshot import Awaited, TurnStatus
from roundkeeper.store.posts import HookStatus
from roundkeeper.text.posts.durations import duration_words


@dataclass(frozen=True)
class Player:
    """A combatant that this seat answers for."""

    id: str
    name: str
    side: str
    standing: bool
    turn: TurnStatus | None
    discord_user: str


@dataclass(frozen=True)
class PostStatus:
    by_post: bool
    deadline: int
    """In seconds; 0 for none."""
    held: bool
    """An undo or a stop holds the deadline."""
    awaited: list[Awaited]
    players: list[Player]
    pings: bool
    """Whether a webhook is posting, so that a Discord user id is of use."""
    webhook: HookStatus | None
    """For the GM alone."""
    gm_discord_user: str


def status_lines(status: PostStatus, now: float) -> Iterator[str]:
    for one in status.awaited:
        left = (one.due or 0) - now
        due = "" if one.due is None else f"; {duration_words(left)} left" if left > 0 else "; overdue"
        yield f"Waiting for {one.name} ({duration_words(now - one.since)} so far{due})."
    yield f"Play by post is {'on' if status.by_post else 'off'}."
    if status.deadline:
        yield f"The deadline is {duration_words(status.deadline)}{', held until `go`' * status.held}."
    for player in status.players:
        if player.turn is not None and (player.turn.stage != "played" or player.turn.trouble):
            yield f"{player.name}'s queued turn is {player.turn.stage}. {player.turn.trouble}".strip()
    if hook := status.webhook:
        posts = f"{counted(hook.waiting, 'post')} waiting and {hook.refused} set aside"
        yield f"The webhook is {'on' if hook.on else 'off'}, with {posts}. {hook.notice}".strip()
