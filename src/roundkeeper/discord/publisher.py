"""Keeping each channel up to date: its log, in order and at least once, and the message with its state."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from time import monotonic

import aiohttp
import discord

from roundkeeper.discord import widgets
from roundkeeper.discord.desk import Desk
from roundkeeper.discord.messages import Message, tag
from roundkeeper.discord.picture import draw_board
from roundkeeper.discord.state import is_between_fights, post_message, state_message
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.views import SPECTATOR
from roundkeeper.live.actor import Command
from roundkeeper.service.channels.telling import ChannelPost, GatherNews, MarkSent, MarkShown, Shown
from roundkeeper.service.channels.venues import Untie, channels, find_venue
from roundkeeper.service.service import THE_GM

Report = Callable[[str], None]
UNREACHABLE = (OSError, aiohttp.ClientError, discord.DiscordServerError)

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _ARCHIVED_THREAD = 10003, 10008, 50083
_REFUSED_CONTENT = (50035, 200000, 240000)
"""A body that is invalid, and one that a server's moderation or Discord's own has blocked."""
_FIRST_PAUSE, _LONGEST_PAUSE = 1, 300

_log = logging.getLogger(__name__)


class Publisher:
    def __init__(self, client: discord.Client, desk: Desk, report: Report) -> None:
        self._client, self._desk, self._service, self._report = client, desk, desk.service, report
        self.is_connected = False
        self.troubles: dict[str, str] = {}
        """Why a channel is behind."""
        self._is_back = False
        self._caught_up: set[str] = set()
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._queued: set[str] = set()
        self._pauses: dict[str, tuple[float, float]] = {}
        """After a failure: when to try again, and how long that pause was."""
        self._playing: dict[str, asyncio.Task[None]] = {}
        self._updates: set[asyncio.Task[None]] = set()

    def connected(self) -> None:
        self.is_connected = self._is_back = True
        self._caught_up.clear()
        self._pauses.clear()

    async def look(self, has_changed: bool) -> None:
        """Start on whichever channels may be behind. None waits for another's rate limit."""
        if not self.is_connected:
            return
        due = [channel for channel, (until, _) in self._pauses.items() if until <= monotonic()]
        if has_changed or self._is_back:
            self._is_back = False
            tied = await asyncio.to_thread(channels, self._service.read)
            due += [one.id for one in tied if one.id not in self._pauses]
        for channel in due:
            task = asyncio.create_task(self.update(channel))
            self._updates.add(task)
            task.add_done_callback(self._updates.discard)

    async def update(self, channel: str) -> None:
        """Changes that come while it waits its turn are all told in one go."""
        if channel in self._queued:
            return
        self._queued.add(channel)
        async with self._locks[channel]:
            self._queued.discard(channel)
            _, pause = self._pauses.pop(channel, (0, _FIRST_PAUSE / 2))
            trouble = await self._try(channel)
            if trouble:
                pause = min(2 * pause, _LONGEST_PAUSE)
                self._pauses[channel] = monotonic() + pause, pause
                if self.troubles.get(channel) != trouble:
                    self._report(f"Channel {channel}: {trouble}")
                self.troubles[channel] = trouble
            else:
                self.troubles.pop(channel, None)

    async def _try(self, channel: str) -> str:
        """Gives what went wrong, if anything."""
        try:
            await self._update(channel)
        except UNREACHABLE:
            return "Discord cannot be reached. Posts are kept until it can."
        except discord.HTTPException as error:
            if error.code != _UNKNOWN_CHANNEL:
                return (
                    f"Posts are waiting, since Discord refuses them: {error.text}. See the bot's permissions."
                )
            self._report(f"Channel {channel} has been deleted. `/gm tie` goes on in another.")
            await self._execute(Untie(channel))
        except RoundkeeperError as error:
            return str(error)
        except Exception:
            _log.exception("Channel %s could not be brought up to date", channel)
            return "The bot failed to bring it up to date, and will try again."
        return ""

    async def _execute(self, command: Command[str]) -> None:
        await asyncio.to_thread(self._service.execute, THE_GM, command)

    async def _update(self, channel: str) -> None:
        posts, running = await asyncio.to_thread(self._gather, channel, channel not in self._caught_up)
        self._caught_up.add(channel)
        if running and (running not in self._playing or self._playing[running].done()):
            self._playing[running] = asyncio.create_task(self._play(channel, running))
        place = self._client.get_partial_messageable(int(channel))
        # Whoever is pinged is to find the board as it is, and the button that they need beneath it.
        for post in posts[:-1]:
            await self._send(place, post)
        if state := await asyncio.to_thread(self._state, channel):
            await self._show(place, *state)
        for post in posts[-1:]:
            await self._send(place, post)

    def _gather(self, channel: str, was_away: bool) -> tuple[list[ChannelPost], str]:
        """The posts that wait, and the fight if bots have more of it to play."""
        if (venue := find_venue(self._service.read, channel)) is None:
            return [], ""
        self._service.execute(
            THE_GM, GatherNews(venue.channel, was_away and bool(venue.rows.shown().message))
        )
        return venue.rows.posts(), venue.fight.id if venue.fight and venue.fight.running else ""

    def _state(self, channel: str) -> tuple[Message, Shown, Shown] | None:
        """The message, what is shown and what then will be; or nothing, if those look the same."""
        if (venue := find_venue(self._service.read, channel)) is None:
            return None
        fight, message, before = venue.fight, state_message(venue), venue.rows.shown()
        digest = tag(message, fight and fight.view(SPECTATOR))
        period = f"{fight.id} {'over' if fight.finished else fight.rounds}" if fight else ""
        after = Shown(before.message, digest, period)
        if after == before:
            return None
        picture = draw_board(venue.read, fight) if fight and not is_between_fights(venue) else b""
        return replace(message, picture=picture), before, after

    async def _send(self, place: discord.PartialMessageable, post: ChannelPost) -> None:
        try:
            # For some minutes Discord drops a repeat with the same nonce, such as a crash would bring.
            nonce = tag(place.id, post.id) + tag(post.content)
            await place.send(nonce=nonce, **widgets.for_sending(post_message(post), post.content))
        except discord.HTTPException as error:
            if error.code not in _REFUSED_CONTENT:
                raise
            self._report(f"Channel {place.id}: a post is set aside, since Discord refuses it: {error.text}")
        await self._execute(MarkSent(str(place.id), post.id))

    async def _show(
        self, place: discord.PartialMessageable, message: Message, before: Shown, after: Shown
    ) -> None:
        """It is edited in place, but moves down with each round and at the end, or the log would bury it."""
        old = place.get_partial_message(int(before.message)) if before.message else None
        if old is not None and before.period == after.period:
            try:
                await old.edit(**widgets.for_editing(message, ""))
                await self._execute(MarkShown(str(place.id), after))
                return
            except discord.HTTPException as error:
                if error.code not in (_UNKNOWN_MESSAGE, _ARCHIVED_THREAD):
                    raise
        sent = await place.send(**widgets.for_sending(message, ""))
        await self._execute(MarkShown(str(place.id), replace(after, message=str(sent.id))))
        if old is not None:
            with suppress(discord.NotFound):
                await old.delete()

    async def _play(self, channel: str, fight: str) -> None:
        try:
            while await asyncio.to_thread(self._desk.play_slice, fight):
                pass
        except Exception:
            _log.exception("The bots of fight %s could not play on", fight)
        else:
            await self.update(channel)

    async def stop(self) -> None:
        tasks = [*self._updates, *self._playing.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
