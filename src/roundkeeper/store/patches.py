"""One state as its difference from the last, which is a hundredth of its size.

A patch is `[value]` to replace, `[start, stop, items]` to splice a list, or a mapping of keys or positions
to the patches of what is there. These forms are part of the stored format.
"""

import json
import zlib
from typing import Any

WHOLE_EVERY = 32
"""So that no state is more than this many patches from a whole one."""


def difference(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {key: difference(old[key], item) for key, item in new.items() if _differ(old[key], item)}
    if not isinstance(old, list) or not isinstance(new, list):
        return [new]
    if len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return {str(place): difference(was, item) for place, (was, item) in pairs if _differ(was, item)}
    start = _in_common(old, new)
    end = _in_common(old[start:][::-1], new[start:][::-1])
    return [start, len(old) - end, new[start : len(new) - end]]


def _differ(old: Any, new: Any) -> bool:
    return old is not new and bool(old != new)


def _in_common(old: list[Any], new: list[Any]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((place for place, pair in pairs if _differ(*pair)), min(len(old), len(new)))


def patched(old: Any, patch: Any) -> Any:
    """It shares with `old` whatever is unchanged."""
    if isinstance(patch, dict):
        new = old.copy()
        for name, inner in patch.items():
            key = int(name) if isinstance(old, list) else name
            new[key] = patched(old[key], inner)
        return new
    if len(patch) == 1:
        return patch[0]
    start, stop, items = patch
    return old[:start] + items + old[stop:]


def is_whole(patch: Any) -> bool:
    return isinstance(patch, list)


def pack(number: int, old: Any, new: Any) -> bytes:
    """The state after a step, as the database holds it."""
    patch = difference(old, new) if number % WHOLE_EVERY else [new]
    return zlib.compress(json.dumps(patch, ensure_ascii=False, separators=(",", ":")).encode(), 3)


def unpack(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))
