"""The kinds of text that a fight can be posted in. In each, what users wrote stays text."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from textwrap import wrap

from roundkeeper.engine.log import LogLine
from roundkeeper.engine.words import printable

LONGEST_POST = 2000
"""Discord's limit, in characters."""
_LONGEST_LINE = 900
"""Escaping at most doubles it, which still fits in a post."""
_INVISIBLE = "\u200b"
_MARKDOWN = re.compile(r"[\\*_~`|<\[\]]|^[#>+-]|(?<=^\d)\.|(?<=^\d\d)\.")
_LINK = re.compile(r"""(https?://(?:[^\s<>\[\]]|\[\w*\](?==))*[^\s<>\[\].,:;!?"')*~|`\\])""")
_MARKUP_IN_A_LINK = re.compile(r"[\[\]`|\\]|\*\*+|~~+|@(?=everyone|here)")
_wrap = partial(wrap, break_on_hyphens=False)
"""A link may have hyphens in it."""


@dataclass(frozen=True)
class Markup:
    """As it stands, plain text."""

    defuse: Callable[[str], str] = str
    bold_form: str = "{}"
    block_form: str = "{}"
    longest_line: int = 0
    """Longer ones are broken before they are escaped, so that no post ends in half an escape."""

    def escape(self, text: str) -> str:
        return self.defuse(" ".join(printable(text).split()))

    def bold(self, text: str) -> str:
        return self.bold_form.format(self.escape(text))

    def block(self, rows: list[str]) -> str:
        """Rows of our own making, in a fixed width."""
        return self.block_form.format("\n".join(rows))

    def log(self, lines: Iterable[LogLine]) -> list[str]:
        return [
            self.bold(piece) if line.heading else self.escape(piece)
            for line in lines
            for piece in (_wrap(line.text, self.longest_line) if self.longest_line else [line.text])
        ]


def _around_links(text: str, defuse: Callable[[str], str], fence: str = "{}") -> str:
    """An escape would become part of a link. `fence` ends one that an escape follows without a space."""
    first, *rest = _LINK.split(text)
    pieces = [defuse(first)]
    for link, words in zip(rest[::2], rest[1::2], strict=True):
        link = _MARKUP_IN_A_LINK.sub(lambda signs: "".join(f"%{ord(one):X}" for one in signs[0]), link)
        touching = words.partition(" ")[0]
        pieces += [link if defuse(touching) == touching else fence.format(link), defuse(words)]
    return "".join(pieces)


def _defuse_markdown(text: str) -> str:
    """As Discord reads it. A backslash does not stop @everyone in a message that a person pastes."""
    return _MARKDOWN.sub(r"\\\g<0>", text).replace("@", f"@{_INVISIBLE}")


def _defuse_bbcode(text: str) -> str:
    """Forums differ on [noparse], but none reads a tag with an invisible space in it."""
    return text.replace("[", f"[{_INVISIBLE}").replace("@", f"@{_INVISIBLE}")


MARKDOWN = Markup(
    partial(_around_links, defuse=_defuse_markdown, fence="<{}>"), "**{}**", "```\n{}\n```", _LONGEST_LINE
)
_BBCODE = Markup(
    partial(_around_links, defuse=_defuse_bbcode, fence="{} "), "[b]{}[/b]", "[code]\n{}\n[/code]"
)
STYLES = {"markdown": MARKDOWN, "bbcode": _BBCODE, "plain": Markup()}


def post_length(text: str) -> int:
    """In UTF-16 units, the stricter way to count an emoji."""
    return len(text.encode("utf-16-le")) // 2


def into_posts(lines: Iterable[str]) -> list[str]:
    """Join lines into as few of Discord's messages as will hold them."""
    posts: list[str] = []
    for whole in lines:
        for line in [whole] if post_length(whole) <= LONGEST_POST else _wrap(whole, LONGEST_POST // 2):
            if posts and post_length(posts[-1]) + 1 + post_length(line) <= LONGEST_POST:
                posts[-1] += f"\n{line}"
            elif line:
                posts.append(line)
    return [post.strip() for post in posts]
