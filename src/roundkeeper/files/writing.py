"""Writes YAML in the style of the examples: short things on one line, long ones in blocks."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

_WIDTH = 100
_PLAIN = re.compile(r"[^\W\d_](?:[\w .,;'()+/|!?=-]*[\w.')!?+])?")
_PLAIN_IN_BRACKETS = re.compile(r"[^\W\d_](?:[\w .'()+/|-]*[\w.')+])?")
_DICE = re.compile(r"[0-9]+d[0-9d+-]+|[0-9]+ [a-z][a-z0-9 +]*[a-z]")
_KEYWORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


def to_yaml(data: Any) -> str:
    """JSON values as YAML that Roundkeeper, or any other reader, loads back the same."""
    if not isinstance(data, Mapping) or not data:
        return "\n".join(_items(data, "") if _is_list(data) and data else [_flow(data)]) + "\n"
    sections = [list(_pairs({key: value}, "")) for key, value in data.items()]
    lines = list(sections[0])
    for previous, section in pairwise(sections):
        lines += ["", *section] if len(previous) > 1 or len(section) > 1 else section
    return "\n".join(lines) + "\n"


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _pairs(mapping: Mapping[Any, Any], indent: str) -> Iterator[str]:
    for key, value in mapping.items():
        label = f"{indent}{_scalar(key)}:"
        line = _one_line(value, _WIDTH - len(label))
        if line is not None:
            yield f"{label} {line}"
        else:
            yield label
            yield from (_items if _is_list(value) else _pairs)(value, indent + "  ")


def _items(items: Any, indent: str) -> Iterator[str]:
    for item in items:
        if isinstance(item, Mapping) and item:
            first, *rest = _pairs(item, indent + "  ")
            yield f"{indent}- {first.lstrip(' ')}"
            yield from rest
        else:
            yield f"{indent}- {_flow(item) if _is_list(item) or isinstance(item, Mapping) else _scalar(item)}"


def _one_line(value: Any, room: int) -> str | None:
    """None for what reads better as a block."""
    if not _is_list(value) and not isinstance(value, Mapping):
        return _scalar(value)
    parts = list(value.values() if isinstance(value, Mapping) else value)
    if any(_wants_a_block(part) for part in parts):
        return None
    line = _flow(value)
    is_squares = _is_list(value) and all(_is_list(part) for part in parts)
    return line if len(line) < room or is_squares else None


def _wants_a_block(value: Any) -> bool:
    """Mappings within mappings, and sentences."""
    if _is_list(value):
        return any(_wants_a_block(part) for part in value)
    return isinstance(value, Mapping) or (isinstance(value, str) and value.endswith("."))


def _flow(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(part)}" for key, part in value.items()) + "}"
    if _is_list(value):
        return "[" + ", ".join(_flow(part) for part in value) + "]"
    return _scalar(value, _PLAIN_IN_BRACKETS)


def _scalar(value: Any, plain: re.Pattern[str] = _PLAIN) -> str:
    if not isinstance(value, str):
        return json.dumps(value)
    balanced = value.count("(") == value.count(")")
    if (plain.fullmatch(value) or _DICE.fullmatch(value)) and balanced and value.lower() not in _KEYWORDS:
        return value
    text = json.dumps(value, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
