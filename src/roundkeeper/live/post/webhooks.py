"""A fight's Discord webhook, and who is pinged through it. No message repeats the address: it is secret."""

import re
from urllib.parse import urlsplit

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.views import GM, SPECTATOR, Viewer
from roundkeeper.live.controls import THE_GM
from roundkeeper.live.errors import Forbidden
from roundkeeper.live.post.commands import PostCommands
from roundkeeper.live.post.markup import MARKDOWN
from roundkeeper.live.post.news import post
from roundkeeper.live.post.summary import recent_log
from roundkeeper.live.post.waiting import WaitingFight
from roundkeeper.store.posts import HookStatus, Outbox

_LONGEST_ADDRESS = 2000
_DISCORD = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?/webhooks/[0-9]{1,25}/[\w-]{1,200}/?"
    r"(?:\?(?:thread_id=[0-9]{1,25}|wait=(?:true|false))(?:&(?:thread_id=[0-9]{1,25}|wait=(?:true|false)))?)?",
    re.ASCII,
)
_USER = re.compile(r"(?:<@!?)?([0-9]{15,22})>?")


def check_address(address: str, discord_only: bool = False) -> str:
    """The address tidied. Whatever comes through the web must be `discord_only`. Nothing is sent."""
    address = address.strip()
    if discord_only and not _DISCORD.fullmatch(address):
        raise Malformed(
            "That is not a Discord webhook's address. Copy it from the channel's Integrations settings: "
            "it begins with https://discord.com/api/webhooks/."
        )
    try:
        parts = urlsplit(address)
        sound = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        sound = False
    if not sound or len(address) > _LONGEST_ADDRESS or not address.isprintable() or " " in address:
        raise Malformed("A webhook's address begins with https:// or http:// and a host, and has no spaces.")
    return address


def set_webhook(fight: WaitingFight, address: str, discord_only: bool = False) -> None:
    """Post to it from now on. The first post has the round so far, or all of a fight just started."""
    address = check_address(address, discord_only)
    outbox = Outbox(fight.database, fight.id)
    with fight.database.transaction():
        fight.refresh()
        before = outbox.status()
        if before is not None and not before.on:
            outbox.remove()
        outbox.open(address)
        if before is None:
            outbox.inherit_users()
        if before is None or not before.on:
            text = [MARKDOWN.bold(fight.title), *MARKDOWN.log(recent_log(fight, min(fight.header.cursor, 1)))]
            awaited = fight.awaited(SPECTATOR)
            post(outbox, text, awaited, awaited)


def remove_webhook(fight: WaitingFight) -> None:
    """Forget the address, and any posts that wait for it."""
    Outbox(fight.database, fight.id).remove()


def webhook_status(fight: WaitingFight) -> HookStatus | None:
    return Outbox(fight.database, fight.id).status()


def set_discord_user(fight: PostCommands, who: str, user: str, viewer: Viewer = GM) -> None:
    """Ping this user id when a combatant or `@gm` is awaited; with none, ping nobody."""
    if who == THE_GM and not viewer.gm:
        raise Forbidden("Only the GM can say who is pinged for the GM.")
    written = _USER.fullmatch(user.strip())
    if user.strip() and written is None:
        raise Malformed(
            "A Discord user id is a long number, not a name. With Developer Mode on in Discord, "
            "open the user's menu and choose Copy User ID."
        )
    key = who if who == THE_GM else fight.held_by(who, viewer).id
    with fight.database.transaction():
        Outbox(fight.database, fight.id).set_user(key, written[1] if written else "")


def discord_users(fight: WaitingFight, viewer: Viewer = GM) -> dict[str, str]:
    users = Outbox(fight.database, fight.id).users()
    return {who: user for who, user in users.items() if viewer.gm or who in viewer.holds}
