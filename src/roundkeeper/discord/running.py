"""Running the bot until it is stopped, through lost connections."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any

import discord

from roundkeeper.discord.client import Bot
from roundkeeper.discord.desk import Desk
from roundkeeper.discord.publisher import UNREACHABLE, Report
from roundkeeper.discord.slash import PERMISSIONS
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.service import jobs
from roundkeeper.service.deadlines import settle_deadlines
from roundkeeper.service.library import Seat
from roundkeeper.service.service import Service
from roundkeeper.service.workers import Workers
from roundkeeper.store.database import Database

_WATCH_SECONDS = 0.3
_LONGEST_PAUSE = 60
_BAD_TOKEN = 4004
_REFUSED = "Discord refuses the token. Press Reset Token on the bot's page, and set the new one."

_log = logging.getLogger(__name__)


class Runner:
    def __init__(
        self, path: Path, token: str, report: Report, link: Callable[[Seat], str] | None = None
    ) -> None:
        self._path, self._token, self._report, self._link = path, token, report, link

    async def run(self) -> None:
        """Until it is cancelled, or Discord refuses the bot for good."""
        loop, players, reckoners = asyncio.get_running_loop(), Workers(1), Workers(1)
        stopping = Event()

        def think(job: Callable[..., Any], *arguments: Any) -> Any:
            workers = players if job is jobs.play_slice else reckoners  # Odds must not wait behind slow bots.
            work = asyncio.run_coroutine_threadsafe(workers.call(job, *arguments), loop)
            # A loop that has stopped would never answer, and the program would wait for this thread.
            while not stopping.is_set():
                with suppress(TimeoutError, CancelledError):
                    return work.result(_WATCH_SECONDS)
            work.cancel()
            raise RoundkeeperError("The bot is stopping.")

        pools = [asyncio.create_task(workers.keep()) for workers in (players, reckoners)]
        with Database(self._path) as database, Database(self._path) as lookout:
            try:
                await self._stay_connected(Desk(Service(database), think, self._link), lookout)
            finally:
                stopping.set()
                for task in pools:
                    task.cancel()
                await asyncio.gather(*pools, return_exceptions=True)

    async def _stay_connected(self, desk: Desk, lookout: Database) -> None:
        """The library mends a connection that it has once had, but gives up on a first one."""
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        pause = 1
        while True:
            async with Bot(desk, self._report) as bot:
                watching = asyncio.create_task(self._watch(bot, lookout))
                try:
                    await self._connect(bot)
                except Exception as error:
                    # It can trip over the missing socket of a first connection that failed.
                    if not isinstance(error, UNREACHABLE) and not (
                        isinstance(error, AttributeError) and not bot.ws
                    ):
                        raise
                finally:
                    watching.cancel()
                    await bot.publisher.stop()
            if pause == 1:
                self._report("Discord cannot be reached. The bot will keep trying.")
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def _connect(self, bot: Bot) -> None:
        try:
            await bot.login(self._token)
            assert bot.application is not None
            invitation = discord.utils.oauth_url(bot.application.id, permissions=PERMISSIONS)
            self._report(f"The bot {bot.user} is running. This adds it to a server:\n{invitation}")
            self._report("Then type /gm start in a channel there.")
            if bot.application.interactions_endpoint_url:
                self._report("It will hear nothing until you clear Interactions Endpoint URL on its page.")
            await bot.connect()
        except discord.LoginFailure:
            raise RoundkeeperError(_REFUSED) from None
        except discord.PrivilegedIntentsRequired:
            raise RoundkeeperError(
                "Discord closed the connection for good (4014: disallowed intents)."
            ) from None
        except discord.ConnectionClosed as error:
            closed = f"Discord closed the connection for good (code {error.code}). Upgrade Roundkeeper."
            raise RoundkeeperError(_REFUSED if error.code == _BAD_TOKEN else closed) from None
        except discord.DiscordServerError:
            raise
        except discord.HTTPException as error:
            raise RoundkeeperError(f"Discord refuses the bot ({error.status}): {error.text[:200]}") from None

    async def _watch(self, bot: Bot, lookout: Database) -> None:
        """Notice what the web table, a terminal and the clock do."""
        seen = None
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if not bot.publisher.is_connected:
                continue  # Nobody could answer, so no deadline is settled either.
            try:
                await asyncio.to_thread(settle_deadlines, bot.desk.service, self._report)
                version = await asyncio.to_thread(lookout.version)
                await bot.publisher.look(version != seen)
                seen = version
            except Exception:
                _log.exception("The bot could not look for changes")
                await asyncio.sleep(_LONGEST_PAUSE)

    @contextmanager
    def in_the_background(self) -> Iterator[None]:
        """On an event loop of its own, so that a busy web table cannot make it late."""

        async def run() -> None:
            try:
                await self.run()
            except RoundkeeperError as error:
                self._report(f"The Discord bot has stopped. {error}")

        def work() -> None:
            with runner, suppress(asyncio.CancelledError):
                loop.run_until_complete(task)

        runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        loop = runner.get_loop()
        task, thread = loop.create_task(run()), Thread(target=work, name="discord")
        thread.start()
        try:
            yield
        finally:
            with suppress(RuntimeError):  # It has stopped already.
                loop.call_soon_threadsafe(task.cancel)
            thread.join()
