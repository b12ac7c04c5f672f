"""Cutting a typed line into commands, and a command into words."""

import re
from dataclasses import dataclass

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import plain_digits

LONGEST_LINE = 10_000
MOST_WORDS = 600
"""Enough for one die each for the largest fight."""
LONGEST_LISTING = 60
"""Of names, in words."""

# A single quote opens only at the start of a word and closes only at the end of one, so O'Neil is a name.
_QUOTE = (
    r"""["\u201c\u201e]([^"\u201c\u201d]*)(?:["\u201c\u201d]|$)"""
    r"""|(?<!\S)['\u2018]([^;]{1,2000}?)['\u2019](?![^\s;])"""
)
_PIECE = re.compile(rf"{_QUOTE}|(.)", re.DOTALL)
_NUMBER = re.compile(r"[+-]?[0-9]{1,6}")


class Usage(Malformed):
    """The words do not have the command's shape. The caller knows what that is, and adds it."""


@dataclass(frozen=True)
class Sentence:
    text: str
    """As typed."""
    bare: str
    """Without what stood in quotes."""
    narration: str
    """What stood in quotes."""
    unquoted: str
    """With what stood in quotes, but not the marks."""


def split_line(line: str) -> list[Sentence]:
    """Split at semicolons and line ends, outside quotes and braces. An empty line is one sentence."""
    if len(line) > LONGEST_LINE:
        raise Malformed(f"A line has at most {LONGEST_LINE} characters.")
    groups: list[list[re.Match[str]]] = [[]]
    depth = 0
    for piece in _PIECE.finditer(line):
        if piece[3] in (";", "\n", "\r") and not depth:
            groups.append([])
            continue
        depth = max(0, depth + (piece[3] == "{") - (piece[3] == "}"))
        groups[-1].append(piece)
    sentences = [_sentence(pieces) for pieces in groups]
    return [sentence for sentence in sentences if sentence.text] or [sentences[0]]


def whole_line(line: str) -> Sentence:
    """A line of free text, in which a semicolon is only a semicolon."""
    return _sentence(list(_PIECE.finditer(line[:LONGEST_LINE])))


def _sentence(pieces: list[re.Match[str]]) -> Sentence:
    return Sentence(
        "".join(piece[0] for piece in pieces).strip(),
        "".join(piece[3] or " " for piece in pieces).strip(),
        " ".join(piece[1] or piece[2] or "" for piece in pieces if not piece[3]).strip(),
        "".join(piece[1] or piece[2] or piece[3] or "" for piece in pieces).strip(),
    )


def split_words(text: str) -> list[str]:
    words = text.split()
    if len(words) > MOST_WORDS:
        raise Malformed(f"A command has at most {MOST_WORDS} words.")
    return words


def split_listing(words: list[str]) -> list[list[str]]:
    """The words of each name in `a, b and c`."""
    listing = re.split(r",(?:\s*and\s)?|\sand\s", " ".join(words).rstrip(","), flags=re.IGNORECASE)
    return [part.split() for part in listing]


def plain(word: str) -> str:
    """A word as keywords are compared: without its case or the punctuation after it."""
    return plain_digits(word).rstrip(",.:!").casefold()


def number(word: str) -> int | None:
    digits = plain(word)
    return int(digits) if _NUMBER.fullmatch(digits) else None


def skip(words: list[str], *fillers: str) -> list[str]:
    """The words after any leading fillers."""
    start = next((index for index, word in enumerate(words) if plain(word) not in fillers), len(words))
    return words[start:]


def quoted(words: list[str]) -> str:
    """The words for an error message."""
    text = " ".join(words)
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"
