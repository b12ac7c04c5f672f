"""Lengths of time, as people write them."""

import re

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import counted

_UNITS = {"week": 604800, "day": 86400, "hour": 3600, "minute": 60}
_SHORT_UNITS = {"wk": "week", "hr": "hour", "min": "minute"} | {unit[0]: unit for unit in _UNITS}
_PART = re.compile(r"\s*([0-9]{1,6}(?:\.[0-9]{1,3})?)\s*([a-z]+?)s?\b[\s,]*|\s*([0-9]{1,6})([wdhm])")


def read_duration(text: str) -> int:
    """`36h`, `2 days` or `1d 12h` in seconds; 0 for `off`."""
    rest, seconds = text.strip().lower(), 0.0
    if rest in ("off", "none", "no", "0"):
        return 0
    while rest or not seconds:
        part = _PART.match(rest)
        word = "" if part is None else part[2] or part[4]
        if part is None or _SHORT_UNITS.get(word, word) not in _UNITS:
            raise Malformed(f"'{text[:40]}' is not a length of time. Write it like 36h, 2 days or off.")
        seconds += float(part[1] or part[3]) * _UNITS[_SHORT_UNITS.get(word, word)]
        rest = rest[part.end() :]
    return max(1, round(seconds))


def duration_words(seconds: float) -> str:
    """To the two largest units: `1 day 12 hours`."""
    parts, left = [], int(seconds)
    for unit in ("day", "hour", "minute"):
        count, left = divmod(left, _UNITS[unit])
        parts += [counted(count, unit)] if count else []
    return " ".join(parts[:2]) or "less than a minute"
