"""How a fight by post stands, as one seat may see it."""

from dataclasses import dataclass

from roundkeeper.engine.views import GM, Viewer
from roundkeeper.live.controls import NO_BOT, THE_GM
from roundkeeper.live.post.commands import PostCommands, TurnStatus
from roundkeeper.live.post.waiting import Awaited
from roundkeeper.live.post.webhooks import discord_users, webhook_status
from roundkeeper.store.posts import HookStatus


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
    """An undo holds the deadline."""
    awaited: list[Awaited]
    players: list[Player]
    pings: bool
    """Whether a webhook is posting, so that a Discord user id is of use."""
    webhook: HookStatus | None
    """For the GM alone."""
    gm_discord_user: str


def post_status(fight: PostCommands, viewer: Viewer = GM) -> PostStatus:
    users, hook, controls = discord_users(fight, viewer), webhook_status(fight), fight.controls
    players = [
        Player(who.id, who.name, who.side, who.standing(), fight.queued_turn(who.id), users.get(who.id, ""))
        for who in fight.state().combatants()
        if viewer.sees(who) and (who.id in viewer.holds or (viewer.gm and controls.bot(who) == NO_BOT))
    ]
    return PostStatus(
        by_post=fight.header.by_post,
        deadline=fight.header.deadline,
        held=viewer.gm and bool(fight.header.deadline) and fight.can_redo,
        awaited=fight.awaited(viewer),
        players=players,
        pings=hook is not None and hook.on,
        webhook=hook if viewer.gm else None,
        gm_discord_user=users.get(THE_GM, ""),
    )
