"""From plain messages to discord.py's objects."""

from io import BytesIO
from typing import Any

import discord
from discord import ui

from roundkeeper.discord.messages import (
    LONGEST_BODY,
    LONGEST_CHOICE,
    Form,
    Message,
    Press,
    as_many_as_fit,
    cut,
)
from roundkeeper.engine.limits import LONGEST_TEXT

_ROWS, _IN_A_ROW = 5, 5
_LONGEST_LABEL = 80
_COLOUR = 0x1F6FC0
_PICTURE = "board.webp"


def _view(message: Message) -> ui.View | None:
    view, menus = ui.View(timeout=None), message.menus[: _ROWS - bool(message.buttons)]
    for row, menu in enumerate(menus):
        options = [
            discord.SelectOption(
                label=cut(one.label, LONGEST_CHOICE) or "?",
                value=str(one.press),
                description=cut(one.note, LONGEST_CHOICE) or None,
                default=one.chosen,
            )
            for one in {one.press: one for one in menu.choices}.values()
        ]
        view.add_item(ui.Select(custom_id=f"menu{row}", placeholder=cut(menu.prompt, 150), options=options))
    for label, press, style in message.buttons[: (_ROWS - len(menus)) * _IN_A_ROW]:
        look = discord.ButtonStyle[style]
        view.add_item(ui.Button(label=cut(label, _LONGEST_LABEL), custom_id=str(press), style=look))
    view.stop()  # Or the library would keep it, to listen for presses that the client handles itself.
    return view if view.children else None


def _embed(message: Message) -> discord.Embed | None:
    if not (message.body or message.picture or message.narration):
        return None
    embed = discord.Embed(description="\n".join(as_many_as_fit(message.body, LONGEST_BODY)), colour=_COLOUR)
    if message.narration:
        embed.set_footer(text=cut(message.narration, 2048))
    return embed.set_image(url=f"attachment://{_PICTURE}") if message.picture else embed


def for_editing(message: Message, content: str) -> dict[str, Any]:
    """Every part is given, so that none is left from before."""
    users = [discord.Object(int(user)) for user in message.pings]
    return {
        "content": content or None,
        "embed": _embed(message),
        "view": _view(message),
        "attachments": [discord.File(BytesIO(message.picture), _PICTURE)] if message.picture else [],
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, users=users, roles=False, replied_user=False
        ),
    }


def for_sending(message: Message, content: str) -> dict[str, Any]:
    parts = for_editing(message, content)
    parts["files"] = parts.pop("attachments")
    return {name: part for name, part in parts.items() if part}


def modal(form: Form, press: Press) -> ui.Modal:
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="words", placeholder=form.example, max_length=LONGEST_TEXT, required=press.verb != "narrate"
    )
    window = ui.Modal(title=form.title, custom_id=str(press))
    window.add_item(ui.Label(text=form.label, component=box))
    window.stop()
    return window


def what_was_pressed(interaction: discord.Interaction) -> tuple[Press, str]:
    """And what was typed, if it is a form that has been sent."""
    data: Any = interaction.data
    boxes = [row.get("component") or row["components"][0] for row in data.get("components", ())]
    return Press.read((data.get("values") or [data["custom_id"]])[0]), "".join(
        one["value"] or "" for one in boxes
    )


def narration_in(message: discord.Message | None) -> str:
    return (message.embeds[0].footer.text or "") if message and message.embeds else ""
