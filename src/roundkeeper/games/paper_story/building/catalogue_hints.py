"""The bundled catalogue, as the builder's forms offer it."""

from typing import Any

from roundkeeper.games.paper_story.building.catalogue import Catalogue
from roundkeeper.games.paper_story.building.describing import describe
from roundkeeper.games.paper_story.building.equipment_sheets import ItemSheet
from roundkeeper.games.paper_story.building.form_hints import offering
from roundkeeper.games.paper_story.edition import EDITIONS


def about(catalogue: Catalogue, entry: Any) -> str:
    """What an entry does. For the Item that gives a Power-Up, what that does."""
    gives = isinstance(entry, ItemSheet) and entry.power_up
    return describe(catalogue.power_ups[gives] if gives and gives in catalogue.power_ups else entry)


def _words(catalogue: Catalogue, entry: Any) -> str:
    prices = [
        f"{getattr(entry, key)} {unit}"
        for key, unit in (("coins", "Coins"), ("bp", "BP"))
        if getattr(entry, key, 0)
    ]
    priced = prices and hasattr(entry, "listed")
    return f"{', '.join(prices)}. {about(catalogue, entry)}" if priced else about(catalogue, entry)


def from_catalogue(shelf: str, *others: str) -> Any:
    """The forms are the same for every edition, so they say where the editions differ."""

    def names() -> dict[str, str]:
        found: dict[str, dict[str, str]] = {}
        for edition in EDITIONS.values():
            catalogue = Catalogue(edition)
            for entry in catalogue.offered(shelf):
                found.setdefault(entry.name, {})[edition.name] = _words(catalogue, entry)
        return {name: _by_edition(texts) for name, texts in found.items()}

    return offering(names, shelf, *others)


def _by_edition(texts: dict[str, str]) -> str:
    if len(texts) == len(EDITIONS) and len(set(texts.values())) == 1:
        return next(iter(texts.values()))
    return " ".join(f"In {edition}: {text}" for edition, text in texts.items())
