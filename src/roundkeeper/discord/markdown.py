"""Our own words in Discord's Markdown."""

from roundkeeper.discord.messages import joined
from roundkeeper.text.phrases import Key, Line, Strong
from roundkeeper.text.posts.markup import MARKDOWN


def prose(text: str) -> str:
    """A remark of ours, in which backticks mark what to type. It may quote users, whose words stay text."""
    pieces = text.split("`")
    if len(pieces) % 2 == 0:
        return MARKDOWN.escape(text)
    return "".join(
        f"`{' '.join(piece.split()) or ' '}`" if at % 2 else _with_its_spaces(piece)
        for at, piece in enumerate(pieces)
    )


def _with_its_spaces(piece: str) -> str:
    return " " * piece[:1].isspace() + MARKDOWN.escape(piece) + " " * (piece.lstrip()[-1:].isspace())


def marked(line: Line) -> str:
    if isinstance(line, list):
        return joined(*map(marked, line))
    if not line.strip():
        return ""
    if isinstance(line, Key) and "`" not in line:
        return f"`{line.strip()}`"
    return MARKDOWN.bold(line) if isinstance(line, Strong) else prose(line)
