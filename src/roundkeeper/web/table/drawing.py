"""Calls the macros that draw a fight's parts, and spares the work when a part has not changed."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from functools import cache, lru_cache

from markupsafe import Markup

from roundkeeper.engine.squares import column_name, square_name
from roundkeeper.engine.views import Track
from roundkeeper.text.buttons import arrange
from roundkeeper.text.keys import throw_keys
from roundkeeper.text.tracks import state_words
from roundkeeper.web.table.boards import filled, outline
from roundkeeper.web.templating import templates

_VERSIONS = 4
"""Of one part: enough for the ways in which different seats see it at one time."""

templates.filters.update(outline=outline, column_name=column_name, square_name=square_name)


@cache
def _macro(name: str) -> Callable[..., Markup]:
    file, macro = name.split(".")
    found: Callable[..., Markup] = getattr(templates.get_template(f"table/{file}.html").module, macro)
    return found


def draw(macro: str, *facts: object) -> Markup:
    """Call a macro, named as `file.macro`."""
    return _macro(macro)(*facts)


@lru_cache(maxsize=4096)
def draw_common(macro: str, *facts: Hashable) -> Markup:
    """For small things that come up again and again, such as the button for one action on one target."""
    return draw(macro, *facts)


def _draw_track(track: Track) -> Markup:
    """A track holds a list, so it is looked up by its fields."""
    numbers = track.value, track.low, track.high, filled(track)
    words = track.key, track.label, track.style, track.text, track.tone
    return draw_common("pieces.track_from", *words, *numbers, tuple(track.marks), track.step)


templates.globals.update(
    throw_keys=throw_keys,
    state_words=state_words,
    arrange=arrange,
    draw_common=draw_common,
    draw_track=_draw_track,
)


class Drawings:
    """One fight's latest drawings. Each is kept with all that went into it, so no seat gets another's."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, str], deque[tuple[tuple[object, ...], Markup]]] = defaultdict(
            lambda: deque(maxlen=_VERSIONS)
        )

    def draw(self, macro: str, *facts: object, of: str = "") -> Markup:
        """`of` tells apart the things that one macro draws."""
        versions = self._kept[macro, of]
        for known, drawing in versions:
            if known == facts:
                return drawing
        drawing = draw(macro, *facts)
        versions.appendleft((facts, drawing))
        return drawing
