"""The connection to Discord. It acknowledges each interaction first; a thread then works out the reply."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from roundkeeper.discord import downtime, giving, hosting, orders, party, playing, queueing, widgets
from roundkeeper.discord.desk import Call, Desk
from roundkeeper.discord.markdown import prose
from roundkeeper.discord.messages import LONGEST_CHOICE, MOST_CHOICES, Form, Message, Press, cut, saying
from roundkeeper.discord.publisher import UNREACHABLE, Publisher, Report
from roundkeeper.discord.slash import add_commands
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.live.errors import Stale
from roundkeeper.text.posts.markup import into_posts

_PRESSES: dict[str, Callable[[Call, Press, str], Message]] = playing.PRESSES | {
    "orders": orders.orders,
    "queue": queueing.begin,
    "downtime": downtime.choose,
    "sheet": party.sheet,
    "party": party.party,
    "hand": giving.give,
    "pay": giving.give,
    "claim": hosting.claiming,
    "allow": hosting.answer_claim,
    "refuse": hosting.answer_claim,
    "sequel": hosting.sequel,
}
_DRAFTS = {queueing.MARK: queueing.pressed, downtime.MARK: downtime.pressed}
_FORMS = {
    "type": Form(
        "Type a command", "As in the terminal; `help` lists them", 'attack c2 with 3 "For the clock!"; end'
    ),
    "dice": Form("Your dice", "The faces, or the result", "4 7 2"),
    "narrate": Form("Narrate", "What your character says or does", "Not today!"),
    "pay": Form("Give money", "How much", "10"),
    "detail": Form("Type it", "A name, a square, numbers or your own words", "K5"),
}
"""A form must be the first reply, so none depends on anything that has to be looked up."""
_THREADS = 8
_COMPLETION_SECONDS = 1.5
_MOST_POSTS = 4
_UNDELIVERED = "Discord did not take the reply to that. `/act` shows how things stand."
_FAULT = "That went wrong in the bot. The GM can see why where it is running."

_log = logging.getLogger(__name__)


class Bot(discord.Client):
    def __init__(self, desk: Desk, report: Report) -> None:
        intents = discord.Intents(guilds=True)
        super().__init__(intents=intents, allowed_mentions=discord.AllowedMentions.none(), max_messages=None)
        self.desk = desk
        self.tree = app_commands.CommandTree(self)
        self.publisher = Publisher(self, desk, report)
        self._threads = ThreadPoolExecutor(_THREADS, "discord")
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        add_commands(self.tree, self)

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        await super().close()

    async def on_connect(self) -> None:
        self.publisher.connected()

    async def on_resumed(self) -> None:
        self.publisher.connected()

    async def on_disconnect(self) -> None:
        self.publisher.is_connected = False

    def is_gm(self, user: int) -> bool:
        """Whoever could read the bot's token. Rank in a server counts for nothing: the data is not theirs."""
        assert self.application is not None
        if (team := self.application.team) is None:
            return user == self.application.owner.id
        trusted = (discord.TeamMemberRole.admin, discord.TeamMemberRole.developer)
        joined = [one for one in team.members if one.membership_state is discord.TeamMembershipState.accepted]
        return user == team.owner_id or any(one.id == user and one.role in trusted for one in joined)

    def _call(self, interaction: discord.Interaction, narration: str = "") -> Call:
        user, where = (
            interaction.user,
            map(str, (interaction.id, interaction.guild_id, interaction.channel_id)),
        )
        number, server, channel = where
        return Call(
            self.desk,
            number,
            server,
            channel,
            str(user.id),
            user.display_name,
            self.is_gm(user.id),
            narration,
        )

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        kinds = discord.InteractionType
        if interaction.type not in (kinds.component, kinds.modal_submit):
            return
        press, words = widgets.what_was_pressed(interaction)
        if interaction.type is kinds.component and press.verb in _FORMS:
            await interaction.response.send_modal(widgets.modal(_FORMS[press.verb], press))
        else:
            await self.reply(interaction, lambda call: _pressed(call, press, words))

    async def reply(
        self,
        interaction: discord.Interaction,
        work: Callable[[Call], Message],
        first: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        """Always in private: in place of the message that was pressed, if that is private too."""
        pressed = interaction.message if interaction.message and interaction.message.flags.ephemeral else None
        try:
            await interaction.response.defer(ephemeral=True, thinking=pressed is None)
        except discord.HTTPException:
            return  # It came late, as after a lost connection. Its user was told that it failed, so it must.
        call = self._call(interaction, widgets.narration_in(pressed))
        async with self._turns.setdefault(interaction.user.id, asyncio.Lock()):
            try:
                if first is not None:
                    await first()
                message = await self.loop.run_in_executor(self._threads, work, call)
            except RoundkeeperError as error:
                message = Message(list(map(prose, str(error).splitlines())))
            except Exception:
                _log.exception("An interaction in channel %s failed", call.channel)
                message = Message([_FAULT])
            trouble = self.publisher.troubles.get(call.channel) if call.is_gm else None
            try:
                await _deliver(interaction, saying(message, prose(trouble)) if trouble else message)
            except (discord.HTTPException, *UNREACHABLE) as error:
                # Not the error itself, whose address would have the interaction's token in it.
                _log.warning(
                    "A private reply was not delivered (%s).", getattr(error, "text", type(error).__name__)
                )
                with suppress(discord.HTTPException, *UNREACHABLE):
                    await interaction.edit_original_response(**widgets.for_editing(Message(), _UNDELIVERED))
        await self.publisher.update(call.channel)

    async def offer(
        self, interaction: discord.Interaction, work: Callable[[Call], list[str]]
    ) -> list[app_commands.Choice[str]]:
        """Completion cannot be put off, so it offers nothing rather than be late."""
        found = []
        with suppress(RoundkeeperError, TimeoutError):
            working = self.loop.run_in_executor(
                self._threads, work, replace(self._call(interaction), is_completing=True)
            )
            found = await asyncio.wait_for(working, _COMPLETION_SECONDS)
        names = list(dict.fromkeys(cut(one, LONGEST_CHOICE) for one in found if one.strip()))
        return [app_commands.Choice(name=name, value=name) for name in names[:MOST_CHOICES]]


def _pressed(call: Call, press: Press, words: str) -> Message:
    if press.about[:1] in _DRAFTS:
        return _DRAFTS[press.about[0]](call, press, words)
    if press.verb not in _PRESSES:
        raise Stale("That button is from another version of the bot. `/act` shows what you can do.")
    try:
        return _PRESSES[press.verb](call, press, words)
    except RoundkeeperError as error:
        if press.verb == "party" and press.action:
            return saying(party.party(call, Press("party", target=press.target)), prose(str(error)))
        if press.verb not in playing.PRESSES:
            raise
        return playing.refusal(call, error)


async def _deliver(interaction: discord.Interaction, message: Message) -> None:
    """The controls go with the last of its posts. What would take too many comes as a file."""
    *earlier, last = into_posts(message.lines) or [""]
    if not earlier or len(earlier) >= _MOST_POSTS:
        parts = widgets.for_editing(message, "That is long, so it is in this file." if earlier else last)
        if earlier:
            parts["attachments"].append(discord.File(BytesIO("\n".join(message.lines).encode()), "all.md"))
        await interaction.edit_original_response(**parts)
        return
    await interaction.edit_original_response(**widgets.for_editing(Message(), earlier[0]))
    for content in earlier[1:]:
        await interaction.followup.send(ephemeral=True, **widgets.for_sending(Message(), content))
    await interaction.followup.send(ephemeral=True, **widgets.for_sending(message, last))
