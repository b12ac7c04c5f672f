"""A fight's Discord webhook, and who is pinged through it. No message repeats the address: it is secret."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from roundkeeper.campaigns.ways import by_character
from roundkeeper.engine.errors import Malformed
from roundkeeper.live.actor import AT_PLAY, Actor, Role
from roundkeeper.live.controls import THE_GM
from roundkeeper.live.errors import Forbidden
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand
from roundkeeper.service.posts.news import people_awaited
from roundkeeper.store.campaigns import change_ways
from roundkeeper.store.database import Database
from roundkeeper.store.posts import Outbox
from roundkeeper.text.posts.markup import MARKDOWN
from roundkeeper.text.posts.news import messages
from roundkeeper.text.posts.summary import recent_log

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


@dataclass(frozen=True)
class SetWebhook(Errand[str]):
    """Post to it from now on. The first post has the round so far, or all of a fight just started."""

    address: str

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        address, fight = check_address(self.address), read.fight(actor.fight)
        outbox = Outbox(read.database, fight.id)
        before = outbox.status()
        if before is not None and not before.on:
            outbox.remove()
        outbox.open(address)
        outbox.keep_for_campaign(address)
        if before is None or not before.on:
            text = [MARKDOWN.bold(fight.title), *MARKDOWN.log(recent_log(fight, min(fight.header.cursor, 1)))]
            for message in messages(text, people_awaited(fight), people_awaited(fight), outbox.users()):
                outbox.add(*message)
        return ""


@dataclass(frozen=True)
class RemoveWebhook(Errand[str]):
    """GM: stop posting, and drop whatever waits."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        outbox = Outbox(read.database, actor.fight)
        outbox.remove()
        outbox.keep_for_campaign("")
        return ""


@dataclass(frozen=True)
class SetPing(Errand[str]):
    """Say whom the webhook pings when one of this seat's combatants is awaited."""

    roles = AT_PLAY
    who: str
    """A combatant's id, or `@gm`."""
    user: str = ""
    """Discord's user id; empty to ping nobody."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        if self.who == THE_GM and actor.role is not Role.GM:
            raise Forbidden("Only the GM can say who is pinged for the GM.")
        fight, written = read.fight(actor.fight), _USER.fullmatch(self.user.strip())
        if self.user.strip() and written is None:
            raise Malformed(
                "A Discord user id is a long number, not a name. With Developer Mode on in Discord, "
                "open the user's menu and choose Copy User ID."
            )
        key = self.who if self.who == THE_GM else fight.held_by(self.who, actor.viewer).id
        user = written[1] if written else ""
        Outbox(read.database, fight.id).set_user(key, user)
        if campaign := read.campaign_of(fight.id):
            pings = by_character({key: user}, campaign.link(fight.id).cast)
            change_ways(read.database, campaign.id, lambda ways: replace(ways, pings=ways.pings | pings))
        return ""


def carry_on_posting(database: Database, fight_id: str, title: str, pings: Mapping[str, str]) -> None:
    """A campaign's new fight, in which nothing has happened yet, posts where its last did."""
    outbox = Outbox(database, fight_id)
    for who, user in pings.items():
        outbox.set_user(who, user)
    if address := outbox.campaigns_address():
        outbox.open(address)
        outbox.add(MARKDOWN.bold(title))
