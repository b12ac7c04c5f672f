"""The slash commands. A function's docstring and its options' descriptions are what Discord shows."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol

import discord
from discord import Interaction, app_commands
from discord.app_commands import autocomplete, describe

from roundkeeper.discord import completing, downtime, hosting, party, playing, queueing
from roundkeeper.discord.desk import Call
from roundkeeper.discord.messages import Message, Press
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import listed
from roundkeeper.files.limits import LARGEST_FILE, LARGEST_PICTURE, PICTURE_TOO_LARGE
from roundkeeper.live.errors import Forbidden

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
Offers = list[app_commands.Choice[str]]


class Replier(Protocol):
    def is_gm(self, user: int) -> bool: ...

    async def reply(
        self,
        interaction: Interaction,
        work: Callable[[Call], Message],
        first: Callable[[], Awaitable[None]] | None = None,
    ) -> None: ...

    async def offer(self, interaction: Interaction, work: Callable[[Call], list[str]]) -> Offers: ...


def add_commands(tree: app_commands.CommandTree[Any], bot: Replier) -> None:
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    )
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
    _add_playing(tree, bot)
    _add_party(tree, bot)
    tree.add_command(_gm_commands(bot))


def _offering(bot: Replier, find: Callable[[Call, str], list[str]]) -> Any:
    async def offer(interaction: Interaction, typed: str) -> Offers:
        return await bot.offer(interaction, lambda call: find(call, typed))

    return offer


def _add_playing(tree: app_commands.CommandTree[Any], bot: Replier) -> None:
    async def offer_moves(interaction: Interaction, typed: str) -> Offers:
        character = interaction.namespace.character or ""
        return await bot.offer(interaction, lambda call: completing.moves(call, typed, character))

    @tree.command()
    async def act(interaction: Interaction) -> None:
        """Your options, with their costs and odds"""
        await bot.reply(interaction, playing.present)

    @tree.command()
    @describe(words='Such as: attack crawler 2 with 3 "For the clock!"; end. Or: help')
    @autocomplete(words=_offering(bot, completing.words))
    async def do(interaction: Interaction, words: str) -> None:
        """Answer, look or give a command, in words"""
        await bot.reply(interaction, lambda call: playing.obey(call, words))

    @tree.command()
    @describe(dice="Such as: 4d6kh3 # why", secret="Only the GM sees it")
    async def roll(interaction: Interaction, dice: str, secret: bool = False) -> None:
        """Roll any dice, into the log"""
        await bot.reply(interaction, lambda call: playing.roll(call, dice, secret))

    @tree.command()
    @describe(
        moves="Such as: attack crawler 2; end. With none, you choose from menus",
        fallback="What to do instead, once a move is illegal",
        character="Whose turn, if you play several",
        bot_finishes="A bot plays whatever the moves leave open",
    )
    @autocomplete(moves=offer_moves, fallback=offer_moves, character=_offering(bot, completing.characters))
    async def queue(
        interaction: Interaction,
        moves: str = "",
        fallback: str = "",
        character: str = "",
        bot_finishes: bool = False,
    ) -> None:
        """Leave your next turn to be played when it comes"""
        await bot.reply(
            interaction, lambda call: queueing.queue(call, moves, fallback, character, bot_finishes)
        )


def _add_party(tree: app_commands.CommandTree[Any], bot: Replier) -> None:
    @tree.command()
    @describe(character="Who of the party")
    @autocomplete(character=_offering(bot, completing.characters))
    async def claim(interaction: Interaction, character: str = "") -> None:
        """Ask the GM to let you play a character"""
        await bot.reply(interaction, lambda call: hosting.claim(call, character))

    @tree.command()
    async def sheet(interaction: Interaction) -> None:
        """Your character's sheet"""
        await bot.reply(interaction, party.sheet)

    @tree.command()
    async def loot(interaction: Interaction) -> None:
        """Your things, the loot and the shop"""
        await bot.reply(interaction, lambda call: party.party(call, Press("party")))

    @tree.command(name="downtime")
    @describe(words="An activity and its answers, such as: level. With none, you choose from menus")
    @autocomplete(words=_offering(bot, completing.activities))
    async def between_fights(interaction: Interaction, words: str = "") -> None:
        """Rest, level up or do something else between fights"""
        await bot.reply(interaction, lambda call: downtime.typed(call, words))

    @tree.command()
    async def link(interaction: Interaction) -> None:
        """Your own link to the web table"""
        await bot.reply(interaction, hosting.link)


def _require_permissions(interaction: Interaction) -> None:
    unused = (
        "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    )
    granted = {name for name, has in interaction.app_permissions if has}
    missing = [name for name, wanted in PERMISSIONS if wanted and name != unused and name not in granted]
    if missing:
        names = listed(
            name.replace("read_messages", "view_channel").replace("_", " ").title() for name in missing
        )
        raise Malformed(
            f"The bot cannot play here until it is allowed to {names}. See this channel's permissions."
        )


def _gm_commands(bot: Replier) -> app_commands.Group:
    gm = app_commands.Group(name="gm", description="For the GM, who is whoever owns this bot")

    async def as_gm(
        interaction: Interaction,
        work: Callable[[Call], Message],
        first: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        async def checked() -> None:
            if not bot.is_gm(interaction.user.id):
                raise Forbidden("Only the GM can do that: the one whose bot this is.")
            if first is not None:
                await first()

        await bot.reply(interaction, work, checked)

    @gm.command()
    @describe(
        encounter="An example, or one that you have saved in the browser",
        file="Or an encounter file",
        picture="The map or backdrop that the file names",
        campaign="One to take the party from, or a name for a new one. Unless given, this channel's",
        bots="Bots play the enemies. Unless given, they do",
        by_post="Routine questions answer themselves",
        scene="Begin with no order of turns",
    )
    @autocomplete(
        encounter=_offering(bot, completing.encounters), campaign=_offering(bot, completing.campaigns)
    )
    async def start(
        interaction: Interaction,
        encounter: str = "",
        file: discord.Attachment | None = None,
        picture: discord.Attachment | None = None,
        campaign: str = "",
        bots: bool = True,
        by_post: bool | None = None,
        scene: bool = False,
    ) -> None:
        """Start a fight or a scene in this channel"""
        uploads: list[tuple[str, bytes]] = []

        async def download() -> None:
            _require_permissions(interaction)
            if file is not None and file.size > LARGEST_FILE:
                raise Malformed(f"An encounter file has at most {LARGEST_FILE:,} bytes.")
            if picture is not None and (file is None or picture.size > LARGEST_PICTURE):
                raise Malformed(
                    PICTURE_TOO_LARGE if file else "A `picture` goes with the `file` that names it."
                )
            uploads.extend([(one.filename, await one.read()) for one in (file, picture) if one])

        def work(call: Call) -> Message:
            given = hosting.StartOptions(encounter, uploads, campaign, bots, by_post, scene)
            return hosting.start(call, given)

        await as_gm(interaction, work, download)

    @gm.command()
    @describe(table="A campaign, or a fight", move="Bring it here from another server")
    @autocomplete(table=_offering(bot, completing.tables))
    async def tie(interaction: Interaction, table: str, move: bool = False) -> None:
        """Play a campaign or a saved fight in this channel"""

        async def check() -> None:
            _require_permissions(interaction)

        await as_gm(interaction, lambda call: hosting.tie(call, table, move), check)

    _add_keeping(gm, bot, as_gm)
    return gm


def _add_keeping(gm: app_commands.Group, bot: Replier, as_gm: Callable[..., Awaitable[None]]) -> None:
    @gm.command()
    async def untie(interaction: Interaction) -> None:
        """Stop playing in this channel"""
        await as_gm(interaction, hosting.untie)

    @gm.command()
    @describe(player="Who will play", character="Who of the party")
    @autocomplete(character=_offering(bot, completing.characters))
    async def seat(interaction: Interaction, player: discord.Member, character: str) -> None:
        """Give a character to a player"""
        await as_gm(
            interaction, lambda call: hosting.seat(call, str(player.id), player.display_name, character)
        )

    @gm.command()
    @describe(player="Who will no longer play")
    async def unseat(interaction: Interaction, player: discord.User) -> None:
        """Revoke a player's seat, and their link"""
        await as_gm(interaction, lambda call: hosting.unseat(call, str(player.id)))

    @gm.command()
    @describe(by_post="Routine questions answer themselves", deadline="Such as 36h, 2 days or off")
    async def pace(interaction: Interaction, by_post: bool | None = None, deadline: str = "") -> None:
        """Play by post, with or without a deadline"""
        await as_gm(interaction, lambda call: hosting.pace(call, by_post, deadline))
