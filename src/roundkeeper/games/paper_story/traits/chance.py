"""The Random traits. Each lays its slots over the faces of one die."""

from typing import Final

from roundkeeper.games.paper_story.records import Trait
from roundkeeper.games.paper_story.trait_rule import RANDOM, TraitRule


def live_on(trait: Trait, face: int) -> tuple[Trait, ...]:
    """The traits that a random one brings on a face of its die."""
    if len(trait.slots) > 1:
        return trait.slots[face - 1]
    return trait.slots[0] if face == (6 if trait.name == "Lucky Hit" else 1) else ()


def _random(name: str, sign: int, slots: int, text: str, clashes: tuple[str, ...] = ()) -> TraitRule:
    return TraitRule(
        name, sign, text, families=(RANDOM,), priced=name, takes="slots", slots=slots, clashes=clashes
    )


RULES: Final[tuple[TraitRule, ...]] = (
    _random("Coin Toss", 1, 2, "A flip picks one of two slots.", ("Roulette", "Lucky Hit", "Fumble")),
    _random("Roulette", 1, 6, "A d6 picks one of six slots.", ("Lucky Hit", "Fumble")),
    _random("Lucky Hit", 1, 1, "Its slot is live on a 6."),
    _random("Fumble", -1, 1, "Its slot is live on a 1."),
)
