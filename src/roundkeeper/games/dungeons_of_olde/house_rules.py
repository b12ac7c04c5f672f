"""An encounter's `rules:`, and the rulebook that they make when laid over the bundled data."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from roundkeeper.engine.by_name import ids_for
from roundkeeper.engine.chapters import Chapter, Named
from roundkeeper.engine.fields import Count, Number, Positive, between, spelt
from roundkeeper.engine.sheets import Problem, Sheet
from roundkeeper.engine.words import identity
from roundkeeper.games.dungeons_of_olde.bundled import bundled, named_in
from roundkeeper.games.dungeons_of_olde.catalogue import Settings
from roundkeeper.games.dungeons_of_olde.editions import WITH_ADVANCED_TABLES
from roundkeeper.games.dungeons_of_olde.entries import (
    ArmorSheet,
    DeedSheet,
    EffectSheet,
    ItemSheet,
    ShieldSheet,
    SpellSheet,
    WeaponSheet,
)
from roundkeeper.games.dungeons_of_olde.offers import own_keys


class HouseRules(Sheet):
    edition: Annotated[Literal["2016", "2017"], spelt("edition")] = "2016"
    """`2016` is Crisis Mode, with Reflexes and Running. `2017` is the Core Rules, with critical hits."""
    advanced: bool = False
    """In 2017: the author's draft tables, with Running, more kinds of attack, and Reflexes."""
    min_ap: Count = 1
    """The least that an AP roll comes to."""
    hit_points: Annotated[Literal["brawn", "higher"], spelt("formula")] = "brawn"
    """Brawn + Nerve/2; or the `higher` of that and Nerve + Brawn/2."""
    count_ammunition: bool = False
    """Each shot uses up some of a sheet's `ammunition`."""
    shared_initiative: bool = False
    """Copies of an enemy share one AP roll, and go one after another in each Round."""
    exploding_ap: bool = False
    """In 2017: the AP die explodes, as it always does in 2016."""
    exploding_damage: bool = False
    """In 2017: damage dice explode, as they always do in 2016."""
    aimed_shot_bonus: Annotated[Number, between(0, 10)] = 1
    """With `advanced`: what an Aimed Shot adds to the Attack roll."""
    max_turns: Positive = 100
    """After this many turns the GM is asked; between bots it is a draw."""
    weapons: Annotated[Named[WeaponSheet], named_in("weapons")] = Field(default_factory=dict)
    """By name. One named like the book's changes only what it gives."""
    armor: Annotated[Named[ArmorSheet], named_in("armor")] = Field(default_factory=dict)
    """By name."""
    shields: Annotated[Named[ShieldSheet], named_in("shields")] = Field(default_factory=dict)
    """By name."""
    spells: Annotated[Named[SpellSheet], named_in("spells")] = Field(default_factory=dict)
    """By name. The book has none, so those on offer are Roundkeeper's."""
    items: Annotated[Named[ItemSheet], named_in("items")] = Field(default_factory=dict)
    """By name."""
    effects: Annotated[Named[EffectSheet], named_in("effects")] = Field(default_factory=dict)
    """Conditions and long-term effects, by name."""

    synonyms: ClassVar[dict[str, str]] = {"conditions": "effects"}

    @cached_property
    def book(self) -> "Rulebook":
        return Rulebook(self)

    def settings(self) -> Settings:
        switches = self.model_dump(include=set(Settings.__dataclass_fields__))
        switches["advanced"] &= self.edition in WITH_ADVANCED_TABLES
        return Settings(**switches)

    def problems(self) -> Iterator[Problem]:
        if self.advanced and self.edition not in WITH_ADVANCED_TABLES:
            yield Problem(
                ("advanced",),
                f"The {self.edition} edition has no advanced tables, so this does nothing.",
                True,
            )
        yield from self.book.problems()


@cache
def bundled_rules() -> HouseRules:
    return HouseRules.model_validate(
        {key: entries for key, entries in bundled().items() if key != "monsters"}
    )


class Rulebook:
    def __init__(self, rules: HouseRules) -> None:
        usual = bundled_rules()
        self.weapons = Chapter("weapons", "weapon", usual.weapons, rules.weapons)
        self.armor = Chapter("armor", "armor", usual.armor, rules.armor)
        self.shields = Chapter("shields", "shield", usual.shields, rules.shields)
        self.spells = Chapter("spells", "spell", usual.spells, rules.spells)
        self.items = Chapter("items", "item", usual.items, rules.items)
        self.effects = Chapter("effects", "effect", usual.effects, rules.effects)
        # Spells and items are options beside the game's own, whose keys come first.
        taken = [f"{key} " for key in own_keys()]
        self.keys = ids_for([*taken, *self.spells.entries, *self.items.entries])

    def problems(self) -> Iterator[Problem]:
        chapters: list[Chapter[Any]] = [self.weapons, self.spells, self.items]
        for chapter in chapters:
            for name, path in chapter.paths.items():
                yield from (problem.under(*path) for problem in self.entry_problems(chapter.entries[name]))
        spells = {identity(name) for name in self.spells.entries}
        for name in self.items.entries:
            if identity(name) in spells:
                path = self.items.paths.get(name) or self.spells.paths[self.spells.name(name)]
                yield Problem(path, f"'{name}' is the name of both a spell and an item.")

    def entry_problems(self, entry: WeaponSheet | DeedSheet) -> Iterator[Problem]:
        yield from entry.problems()
        if isinstance(entry, WeaponSheet):
            yield from self.weapons.unknown(("in_melee",), entry.in_melee) if entry.in_melee else ()
            return
        if isinstance(entry, ItemSheet) and entry.casts:
            yield from self.spells.unknown(("casts",), entry.casts)
        if entry.effect:
            yield from self.effects.unknown(("effect",), entry.effect)
        for index, name in enumerate(entry.ends):
            yield from self.effects.unknown(("ends", index), name)
