"""Personal Traits put into words, as the book prints them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story.personal_traits import ABSORBS, ADDS
from roundkeeper.games.paper_story.records import Quirk
from roundkeeper.games.paper_story.statuses import dose_name

_AMOUNTS: Final = {"Weakness": "+{0}", "Immune": "heals {0}", "Contact": "{0} damage", "Latent": "{0} FP"}


def like_quirks(quirks: Sequence[Quirk]) -> list[tuple[Quirk, list[str]]]:
    """Those that differ only in their tags, as one with all the tags."""
    tags: dict[Quirk, list[str]] = {}
    for quirk in quirks:
        plain = replace(quirk, tag="", doses=tuple(replace(dose, tags=()) for dose in quirk.doses))
        alone = quirk.name in ("Contact", "Latent")
        tags.setdefault(quirk if alone else plain, []).extend(filter(None, [quirk.tag]))
    return [(quirk, list(dict.fromkeys(names))) for quirk, names in tags.items()]


def heading(quirk: Quirk, tags: Sequence[str], details: Sequence[str] = ()) -> str:
    amount = (
        f"{'+' * (ADDS in quirk.riders)}{quirk.amount} " if quirk.name == "Resist" and quirk.amount else ""
    )
    inside = ", ".join([*tags, *details])
    return f"{amount}{quirk.name} ({inside})" if inside else amount + quirk.name


def _details(quirk: Quirk) -> list[str]:
    shown = quirk.amount and quirk.name in _AMOUNTS and ABSORBS not in quirk.riders
    amount = [_AMOUNTS[quirk.name].format(quirk.amount)] if shown else []
    timed = quirk.name != "Contact"
    doses = [
        f"{dose_name(dose)} {dose.level}"
        + (f" for {counted(dose.turns, 'turn')}" if dose.turns and timed else "")
        for dose in quirk.doses
    ]
    return [*amount, *(rider for rider in quirk.riders if rider != ADDS), *doses]


def quirks_text(quirks: Sequence[Quirk], brief: bool = False) -> str:
    """`brief` leaves out what they do."""
    if brief:
        quirks = [Quirk(one.name, one.tag, one.amount * (one.name == "Resist")) for one in quirks]
    return ", ".join(heading(quirk, tags, _details(quirk)) for quirk, tags in like_quirks(quirks))
