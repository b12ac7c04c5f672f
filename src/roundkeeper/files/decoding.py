"""From the bytes that an editor saved to text that a YAML parser takes."""

import re

from roundkeeper.engine.words import printable
from roundkeeper.files.limits import LARGEST_FILE, LARGEST_FILE_MB
from roundkeeper.files.problems import refusal

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_NOT_TEXT = "This is not a plain text file. Save it as plain text, in YAML or JSON."
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\ufffe\uffff]")
_BLANK_WITH_TABS = re.compile(r"^ *+\t[ \t]*+(?=#|$)", re.MULTILINE)
_FENCE = re.compile(r"^(?:```|~~~)[a-zA-Z]* *$", re.MULTILINE)
_INDENT_OF_SPACES = re.compile(r"^ ++[^#\n]", re.MULTILINE)
_INDENT_OF_TABS = re.compile(r"^(?=-?\t)(\t*+)(-\t)?", re.MULTILINE)
_INDENT_WITH_TABS = re.compile(r"^ *+-? *+\t[ \t]*+(?:-[ \t]++)?", re.MULTILINE)
_TAB_WIDTHS = (2, 4, 8)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_JSON_COMMENT = re.compile(r"^[ \t]*+//.*", re.MULTILINE)
_ESCAPE = re.compile(r"\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})|\\\\", re.IGNORECASE)

OPENING_QUOTES = "\u201c\u201d\u201e\u2018"
BULLETS = "\u2013\u2014\u2022"
_BULLET = re.compile(rf"^( *)[{BULLETS}](?= )", re.MULTILINE)
_QUOTED = re.compile(
    r"(^|[\[{,:-])( {0,200})(?:"
    r""""(?:[^"\\\n]|\\.){0,2000}+"|'[^'\n]{0,2000}+'"""
    "|[\u201c\u201d\u201e]([^\u201c\u201d\u201e\n]{0,2000}+)[\u201c\u201d](?= {0,200}(?:[,:#\\]}]|$))"
    "|\u2018([^\u2018\n]{0,2000}?)\u2019(?= {0,200}(?:[,:#\\]}]|$)))",
    re.MULTILINE,
)


def encoding_of(data: bytes) -> str | None:
    """None for what is not text."""
    import chardet  # It is slow to load, and the bundled examples need none of it.

    return chardet.detect(data, max_bytes=LARGEST_FILE, include_encodings=_ENCODINGS)["encoding"]


def _characters(data: bytes, file: str) -> str:
    encoding = encoding_of(data)
    if encoding is None:
        raise refusal(file, None, _NOT_TEXT)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise refusal(file, None, "This file's text is damaged. Save it again as UTF-8.") from None


def decode(data: bytes | str, file: str) -> str:
    """The text of a file, with its lines where they were."""
    if len(data) > LARGEST_FILE or (
        isinstance(data, str) and len(data.encode(errors="replace")) > LARGEST_FILE
    ):
        raise refusal(file, None, f"This file is larger than the limit of {LARGEST_FILE_MB} MB.")
    text = (data if isinstance(data, str) else _characters(data, file)).rstrip("\0\x1a")
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise refusal(file, None, _NOT_TEXT)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = printable(_INVISIBLE.sub("", _ODD_SPACES.sub(" ", text)))
    text = _FENCE.sub("", text)  # Pasted from a chat.
    if _JSON.match(uncommented := _JSON_COMMENT.sub("", text)):
        return _ESCAPE.sub(_join_surrogates, uncommented.replace("\t", " "))
    return _without_tabs(text) if "\t" in text else text


def _without_tabs(text: str) -> str:
    """Where some lines are indented with spaces, a tab's width is not known, and so it stays."""
    text = _BLANK_WITH_TABS.sub("", text)
    if _INDENT_OF_SPACES.search(text):
        return text
    return _INDENT_OF_TABS.sub(lambda indent: "  " * len(indent[1]) + ("- " if indent[2] else ""), text)


def tab_readings(text: str) -> list[str]:
    """The text as editors with each usual width of tab show it; none if no tab indents a line."""
    if not _INDENT_WITH_TABS.search(text):
        return []
    return [_with_tab_width(text, width) for width in _TAB_WIDTHS]


def _with_tab_width(text: str, width: int) -> str:
    return _INDENT_WITH_TABS.sub(lambda indent: indent[0].expandtabs(width), text)


def _join_surrogates(escape: re.Match[str]) -> str:
    """JSON writes an emoji as two escapes, which YAML does not pair up."""
    return bytes.fromhex(escape[1] + escape[2]).decode("utf-16-be") if escape[1] else escape[0]


def undo_autocorrect(text: str) -> str:
    """Put back the quotes round values, and the dashes before list items, that a word processor changed."""
    return _QUOTED.sub(_straighten, _BULLET.sub(r"\1-", text))


def _straighten(value: re.Match[str]) -> str:
    inner = value[3] if value[3] is not None else value[4]
    if inner is None:
        return value[0]
    escaped = inner.replace("'", "''")
    return f"{value[1]}{value[2]}'{escaped}'"
