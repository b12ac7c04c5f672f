"""`roundkeeper discord`: the bot."""

import asyncio
import os
import re
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from roundkeeper.cli.opening import home
from roundkeeper.cli.streams import tell
from roundkeeper.engine.errors import Malformed, RoundkeeperError
from roundkeeper.service.library import Seat
from roundkeeper.service.posts.courier import Courier
from roundkeeper.store.database import home_file

if TYPE_CHECKING:
    from roundkeeper.discord.running import Runner

TOKEN = "ROUNDKEEPER_DISCORD_TOKEN"
_HOW = f"""To get one:
  1. At https://discord.com/developers/applications, press New Application and name it.
  2. On its Bot page, press Reset Token and copy the token.
  3. Set {TOKEN} to it, and run this again."""


def bot_runner(link: Callable[[Seat], str] | None = None) -> "Runner":
    # Taken out, so that no browser or worker that this program starts inherits it.
    token = os.environ.pop(TOKEN, "").strip().strip("\"'").removeprefix("Bot ")
    if not token:
        raise Malformed(f"The bot needs a token in ${TOKEN}. {_HOW}")
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token, re.ASCII):
        raise Malformed(f"${TOKEN} is no bot's token, which has three parts between dots. {_HOW}")
    if not find_spec("discord"):
        raise RoundkeeperError("The bot needs an extra: install roundkeeper[discord] as you did roundkeeper.")
    from roundkeeper.discord.running import Runner

    return Runner(home_file(), token, tell, link)


def discord() -> None:
    """Its token comes from $ROUNDKEEPER_DISCORD_TOKEN; without one, this says how to get one.

    It needs no public address. `serve --discord` runs it beside the web table.
    """
    runner = bot_runner()
    with home() as service, Courier(service.database, tell), suppress(KeyboardInterrupt):
        asyncio.run(runner.run())
