"""Finding out how a fight by post stands."""

from roundkeeper.engine.views import GM, Viewer
from roundkeeper.live.controls import NO_BOT, THE_GM
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.store.database import Database
from roundkeeper.store.posts import Outbox
from roundkeeper.text.posts.status import Player, PostStatus


def post_status(database: Database, fight: Snapshot, viewer: Viewer = GM) -> PostStatus:
    outbox, controls = Outbox(database, fight.id), fight.controls
    users, hook = outbox.users(), outbox.status()
    players = [
        Player(who.id, who.name, who.side, who.standing(), fight.queued_turn(who.id), users.get(who.id, ""))
        for who in fight.position.state.combatants()
        if viewer.sees(who) and (who.id in viewer.holds or (viewer.gm and controls.bot(who) == NO_BOT))
    ]
    return PostStatus(
        by_post=fight.header.by_post,
        deadline=fight.header.deadline,
        held=viewer.gm and bool(fight.header.deadline) and fight.held,
        awaited=fight.awaited(viewer),
        players=players,
        pings=hook is not None and hook.on,
        webhook=hook if viewer.gm else None,
        gm_discord_user=users.get(THE_GM, "") if viewer.gm else "",
    )
