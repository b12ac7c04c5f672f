"""The character in the making, which every step reads and changes."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from roundkeeper.engine.creation import Meter, Touch
from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story.breeds import Breed
from roundkeeper.games.paper_story.budgets import Budget, Budgets
from roundkeeper.games.paper_story.building.techniques import Owner
from roundkeeper.games.paper_story.opening import coins_of, open_story, owner_of
from roundkeeper.games.paper_story.sheets import WrittenStory
from roundkeeper.games.paper_story.state import Story


class Making:
    """Only `written` changes. All else describes the character as it was before."""

    def __init__(self, encounter: WrittenStory, written: dict[str, Any]) -> None:
        self.encounter, self.written = encounter, written
        self.catalogue = encounter.shelves
        self.member = encounter.party[0]
        self.breed = Breed(self.catalogue, self.member)
        self.budgets = Budgets(self.catalogue, self.breed)
        self.coins = coins_of(self.catalogue, self.member)

    @cached_property
    def owner(self) -> Owner:
        return owner_of(self.encounter, self.catalogue, self.member)

    @cached_property
    def story(self) -> Story:
        return open_story(self.encounter)

    def put(self, key: str, value: object) -> None:
        put(self.written, key, value)

    def put_within(self, key: str, inner: str, value: object) -> None:
        self.put(key, put(dict(self.written.get(key, {})), inner, value))


def put(mapping: dict[str, Any], key: str, value: object) -> dict[str, Any]:
    """What is empty is left out."""
    mapping[key] = value
    if not value:
        del mapping[key]
    return mapping


def touched(names: Sequence[str], touch: Touch) -> list[str]:
    """With the entry added, or one of it taken away."""
    changed = list(names)
    if touch.by > 0:
        changed.append(touch.entry)
    elif touch.entry in changed:
        changed.remove(touch.entry)
    return changed


def meter(label: str, budget: Budget) -> Meter:
    return Meter(label, budget.left(), budget.allowed)


def still_to(verb: str, budget: Budget, noun: str) -> str:
    return f"{verb} {counted(budget.left(), noun)}." if budget.left() > 0 else ""
