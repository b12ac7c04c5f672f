"""The kinds of text that a fight can be posted in. In each, what users wrote stays text."""

import re
from collections.abc import Iterable
from textwrap import wrap

from roundkeeper.engine.log import LogLine
from roundkeeper.engine.words import printable

LONGEST_POST = 2000
"""Discord's limit, in characters."""
_LONGEST_LINE = 900
"""Escaping at most doubles it, which still fits in a post."""
_INVISIBLE = "\u200b"
_MARKDOWN = re.compile(r"[\\*_~`|<\[\]]|^[#>+-]|(?<=^\d)\.|(?<=^\d\d)\.")


class Plain:
    def escape(self, text: str) -> str:
        return " ".join(printable(text).split())

    def bold(self, text: str) -> str:
        return self.escape(text)

    def struck(self, text: str) -> str:
        return self.escape(text)

    def block(self, rows: list[str]) -> list[str]:
        """Rows of our own making, in a fixed width."""
        return rows

    def log(self, lines: Iterable[LogLine]) -> list[str]:
        return [self.bold(line.text) if line.heading else self.escape(line.text) for line in lines]


class Markdown(Plain):
    """As Discord reads it."""

    def escape(self, text: str) -> str:
        # A backslash does not stop @everyone in a message that a person pastes.
        return _MARKDOWN.sub(r"\\\g<0>", super().escape(text)).replace("@", f"@{_INVISIBLE}")

    def bold(self, text: str) -> str:
        return f"**{self.escape(text)}**"

    def struck(self, text: str) -> str:
        return f"~~{self.escape(text)}~~"

    def block(self, rows: list[str]) -> list[str]:
        return ["\n".join(["```", *rows, "```"])]

    def log(self, lines: Iterable[LogLine]) -> list[str]:
        # Long lines are broken before they are escaped, so that no post ends in half an escape.
        return super().log(
            LogLine(piece, line.rule, heading=line.heading)
            for line in lines
            for piece in wrap(line.text, _LONGEST_LINE)
        )


class BBCode(Plain):
    def escape(self, text: str) -> str:
        # Forums differ on [noparse], but none reads a tag with an invisible space in it.
        return super().escape(text).replace("[", f"[{_INVISIBLE}").replace("@", f"@{_INVISIBLE}")

    def bold(self, text: str) -> str:
        return f"[b]{self.escape(text)}[/b]"

    def block(self, rows: list[str]) -> list[str]:
        return ["\n".join(["[code]", *rows, "[/code]"])]


MARKDOWN = Markdown()
STYLES: dict[str, Plain] = {"markdown": MARKDOWN, "bbcode": BBCode(), "plain": Plain()}


def post_length(text: str) -> int:
    """In UTF-16 units, the stricter way to count an emoji."""
    return len(text.encode("utf-16-le")) // 2


def into_posts(lines: Iterable[str]) -> list[str]:
    """Join lines into as few of Discord's messages as will hold them."""
    posts: list[str] = []
    for whole in lines:
        for line in [whole] if post_length(whole) <= LONGEST_POST else wrap(whole, LONGEST_POST // 2):
            if posts and post_length(posts[-1]) + 1 + post_length(line) <= LONGEST_POST:
                posts[-1] += f"\n{line}"
            elif line:
                posts.append(line)
    return [post.strip() for post in posts]
