"""Looking up species, Items, equipment and Terrain by name."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from roundkeeper.engine.by_name import ids_for
from roundkeeper.engine.sheets import Problem, Sheet
from roundkeeper.engine.words import fold, hint
from roundkeeper.games.paper_story.building.equipment_sheets import (
    ActionSheet,
    CatalogueSheet,
    GearSheet,
    ItemSheet,
    TerrainKindSheet,
)
from roundkeeper.games.paper_story.building.layers import Entry, Shelf, Written, entries_of, written_in
from roundkeeper.games.paper_story.building.mixtures import ItemShelf, mixture_id
from roundkeeper.games.paper_story.building.species_sheets import SpeciesSheet, SubspeciesSheet
from roundkeeper.games.paper_story.building.trait_text import split_copies
from roundkeeper.games.paper_story.edition import EDITIONS, StoryEdition
from roundkeeper.games.paper_story.payloads import POISONS
from roundkeeper.games.paper_story.records import TerrainKind

SHELVES: dict[str, tuple[type[Sheet], str]] = {
    "items": (ItemSheet, "Item"),
    "gear": (GearSheet, "Gear"),
    "badges": (GearSheet, "Badge"),
    "power_ups": (GearSheet, "Power-Up"),
    "terrains": (TerrainKindSheet, "Terrain"),
    "star_powers": (ActionSheet, "Star Power Technique"),
    "species": (SpeciesSheet, "species"),
    "subspecies": (SubspeciesSheet, "subspecies"),
}
"""Each one's model, and what an entry is called."""
_MOST_HINTED = 20


def _giver(power_up: Written) -> Written:
    """Each Power-Up can also be carried as the Item that gives it."""
    item = {key: power_up[key] for key in ("name", "coins", "listed") if key in power_up}
    poisons = (
        {"targets": "ally", "statuses": power_up["poison"], "does": POISONS} if power_up.get("poison") else {}
    )
    return item | poisons | {"power_up": power_up["name"], "kinds": ["Power-Up"]}


@cache
def _bundled(layers: tuple[str, ...], shelf: str) -> dict[str, Entry[Any]]:
    written = written_in(layers, shelf)
    if shelf == "items":
        written = written | {name: _giver(one) for name, one in written_in(layers, "power_ups").items()}
    return entries_of(SHELVES[shelf][0], written, renames=not shelf.endswith("species"))


@cache
def _untouched(layers: tuple[str, ...], shelf: str) -> Shelf[Any]:
    return _stocked(layers, shelf, ())


def _stocked(layers: tuple[str, ...], shelf: str, own: Sequence[tuple[str, Any]]) -> Shelf[Any]:
    return (ItemShelf if shelf == "items" else Shelf)(_bundled(layers, shelf), own)


class Catalogue:
    """An edition's bundled things and an encounter's own."""

    def __init__(self, edition: StoryEdition, own: CatalogueSheet | None = None) -> None:
        self.edition = edition
        self._own = own
        self.built: dict[object, Any] = {}
        """Sheets that have been built with it, by all else that they depend on."""

    def _shelf(self, shelf: str, first: Sequence[Any] = ()) -> Shelf[Any]:
        own = [(one.name, one) for one in (*first, *getattr(self._own, shelf, ()))]
        layers = self.edition.catalogue
        return _stocked(layers, shelf, own) if own else _untouched(layers, shelf)

    @cached_property
    def items(self) -> ItemShelf:
        power_ups = self._own.power_ups if self._own else []
        givers = [ItemSheet.model_validate(_giver(one.as_written())) for one in power_ups]
        shelf = self._shelf("items", givers)
        assert isinstance(shelf, ItemShelf)
        return shelf

    @cached_property
    def gear(self) -> Shelf[GearSheet]:
        return self._shelf("gear")

    @cached_property
    def badges(self) -> Shelf[GearSheet]:
        return self._shelf("badges")

    @cached_property
    def power_ups(self) -> Shelf[GearSheet]:
        return self._shelf("power_ups")

    @cached_property
    def terrains(self) -> Shelf[TerrainKindSheet]:
        return self._shelf("terrains")

    @cached_property
    def star_powers(self) -> Shelf[ActionSheet]:
        return self._shelf("star_powers")

    @cached_property
    def species(self) -> Shelf[SpeciesSheet]:
        return self._shelf("species")

    @cached_property
    def subspecies(self) -> Shelf[SubspeciesSheet]:
        return self._shelf("subspecies")

    @cached_property
    def _item_ids(self) -> dict[str, str]:
        return ids_for(self.items)

    def item_id(self, name: str) -> str:
        return self._item_ids.get(self.items.find(name)) or mixture_id(self.items[name].name)

    def terrain(self, name: str) -> TerrainKind:
        sheet = self.terrains[name]
        effects = tuple(effect.perk(sheet.name) for effect in sheet.effects)
        return TerrainKind(sheet.name, effects, sheet.text, fold(sheet.family or ""))

    def offered(self, shelf: str) -> list[Any]:
        return [one for one in getattr(self, shelf).listed() if getattr(one, "listed", True)]

    def missing(self, shelf: str, name: str, *path: str | int) -> Iterator[Problem]:
        known = getattr(self, shelf)
        if name in known:
            return
        what = SHELVES[shelf][1]
        others = [one.name for one in EDITIONS.values() if name in _untouched(one.catalogue, shelf)]
        if others:
            where = f"is in edition {others[0]}, and this is {self.edition.name}"
            yield Problem(path, f"The {what} '{name}' {where}. The edition is set under 'rules'.")
            return
        advice = hint(name, known)
        advice = advice if advice.count(",") < _MOST_HINTED else "The builder lists them."
        yield Problem(
            path, f"There is no {what} '{name}'. {advice} Your own go in the encounter's 'catalogue'."
        )

    def count_items(self, text: str) -> tuple[str, int]:
        """`Mushroom x3`."""
        return (text, 1) if text in self.items else split_copies(text)

    def badge_names(self, written: Sequence[str]) -> list[str]:
        """A line is split at its commas, even that of `P-Up, D-Down`."""
        names: list[str] = []
        for name in written:
            if names and names[-1] not in self.badges and f"{names[-1]}, {name}" in self.badges:
                names[-1] += f", {name}"
            else:
                names.append(name)
        return names
