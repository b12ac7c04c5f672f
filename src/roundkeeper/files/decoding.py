"""From the bytes that an editor saved to text that a YAML parser takes."""

import codecs
import re

from roundkeeper.engine.words import printable
from roundkeeper.files.limits import LARGEST_FILE, LARGEST_FILE_MB
from roundkeeper.files.problems import refusal

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", errors="replace") for byte in range(128, 256)}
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


def decode(data: bytes | str, file: str) -> str:
    """The text of a file, with its lines where they were."""
    if len(data) > LARGEST_FILE or (
        isinstance(data, str) and len(data.encode(errors="replace")) > LARGEST_FILE
    ):
        raise refusal(file, None, f"This file is larger than the limit of {LARGEST_FILE_MB} MB.")
    text = (data if isinstance(data, str) else _characters(data, file)).rstrip("\0\x1a")
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise refusal(file, None, "This is not a plain text file. Save it as plain text, in YAML or JSON.")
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


def _characters(data: bytes, file: str) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and data[:4].count(0) == 2:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding is not None:
            raise refusal(file, None, "This file's text is damaged. Save it again as UTF-8.") from None
    # A Windows editor may have added to a file that began as UTF-8, and then most of it still is.
    valid = data.decode(errors="ignore")
    if len(data) - len(valid.encode()) > len(valid) - len(valid.encode("ascii", errors="ignore")):
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return data.decode(errors="surrogateescape").translate(_STRAY_BYTES)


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
