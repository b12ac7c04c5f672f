"""A message as plain data, within Discord's limits. Each control carries all that pressing it needs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2s
from typing import Literal, NamedTuple

from roundkeeper.engine.words import printable
from roundkeeper.text.posts.markup import post_length

MOST_CHOICES = 25
LONGEST_CHOICE = 100
LONGEST_BODY = 3600
"""Of an embed's 6,000 characters, the rest is for its title and the narration in its footer."""
_PAGE = MOST_CHOICES - 2


class Press(NamedTuple):
    """A button's id or a choice's value. It outlasts a restart, and grants nothing by itself."""

    verb: str
    fight: str = ""
    about: str = ""
    """What must still hold for it to apply: a question's id, a moment's name or a claim's number."""
    action: str = ""
    target: str = ""
    amount: str = ""
    detail: str = ""
    page: str = ""

    @classmethod
    def read(cls, text: str) -> "Press":
        return cls(*text.split("|")[: len(cls._fields)])

    def __str__(self) -> str:
        return "|".join(self).rstrip("|")


class Button(NamedTuple):
    label: str
    press: Press
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


class Choice(NamedTuple):
    label: str
    press: Press
    note: str = ""
    chosen: bool = False


class Menu(NamedTuple):
    prompt: str
    choices: Sequence[Choice]


class Form(NamedTuple):
    """One box to type in."""

    title: str
    label: str
    example: str


@dataclass(frozen=True)
class Message:
    """`lines` and `body` are Markdown, already escaped. All else is plain text."""

    lines: Sequence[str] = ()
    body: Sequence[str] = ()
    narration: str = ""
    """It stands in the message until the answer that it goes with."""
    menus: Sequence[Menu] = ()
    buttons: Sequence[Button] = ()
    picture: bytes = field(default=b"", repr=False)
    pings: Sequence[str] = ()


def saying(message: Message, *lines: str) -> Message:
    return replace(message, lines=[*lines, *message.lines])


def tag(*things: object) -> str:
    """Stands for something in a press, which has room for only 100 characters."""
    return blake2s(repr(things).encode(), digest_size=5).hexdigest()


def cut(text: str, longest: int) -> str:
    text = " ".join(printable(text).split())
    if post_length(text) <= longest:
        return text
    return text.encode("utf-16-le")[: 2 * longest - 2].decode("utf-16-le", "ignore") + "\u2026"


def joined(*parts: str) -> str:
    return " \u00b7 ".join(filter(None, parts))


def as_many_as_fit(lines: Iterable[str], room: int) -> list[str]:
    kept: list[str] = []
    for line in lines:
        room -= post_length(line) + 1
        if room < 2:
            return [*kept, "\u2026"]
        kept.append(line)
    return kept


def _page(count: int, here: Press, name: str) -> tuple[int, int]:
    """Which page of a menu is open, from 0, and how many there are."""
    pages, asked = -(-count // _PAGE), here.page.removeprefix(name)
    return min(int(asked), pages - 1) if here.page.startswith(name) and asked.isdecimal() else 0, pages


def on_its_page(lines: list[str], here: Press, name: str = "m") -> list[str]:
    """Of a line for each of a menu's choices, those that `paged` shows. All would not fit in a message."""
    if len(lines) <= MOST_CHOICES:
        return lines
    page, pages = _page(len(lines), here, name)
    return [*lines[page * _PAGE : (page + 1) * _PAGE], f"-# Page {page + 1} of {pages}. The menu turns it."]


def paged(prompt: str, choices: Sequence[Choice], here: Press, name: str = "m") -> list[Menu]:
    """A menu, unless it is empty. `here` draws this message again, and `name` tells its menus apart."""
    if len(choices) <= MOST_CHOICES:
        return [Menu(prompt, choices)] if choices else []
    page, pages = _page(len(choices), here, name)

    def turn(label: str, to: int) -> list[Choice]:
        if not 0 <= to < pages:
            return []
        first, *rest = choices[to * _PAGE : (to + 1) * _PAGE]
        return [
            Choice(label, here._replace(page=f"{name}{to}"), f"{first.label} to {[first, *rest][-1].label}")
        ]

    shown = choices[page * _PAGE : (page + 1) * _PAGE]
    turning = [*turn("\u2190 Back", page - 1), *shown, *turn("More \u2192", page + 1)]
    return [Menu(f"{prompt} ({page + 1} of {pages})", turning)]
