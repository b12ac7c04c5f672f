"""How an encounter file writes a hero or a monster."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from roundkeeper.engine.chapters import COUNTED, TIMED, Chapter, Entry
from roundkeeper.engine.encounter_sheets import Inherited
from roundkeeper.engine.fields import Count, Items, Name, Number, Positive, between, spelt, term
from roundkeeper.engine.map_sheets import SizedSheet
from roundkeeper.engine.sheets import Path, Problem, Sheet
from roundkeeper.engine.words import fold, identity, listed, split_list
from roundkeeper.games.dungeons_of_olde.building import (
    ARRAYS,
    PACKAGES,
    SETS,
    STARTING_POINTS,
    STAT_COSTS,
    Build,
)
from roundkeeper.games.dungeons_of_olde.bundled import named_in
from roundkeeper.games.dungeons_of_olde.catalogue import HIGHEST_STAT, STATS, TRACKS
from roundkeeper.games.dungeons_of_olde.entries import (
    ArmorSheet,
    ShieldSheet,
    Small,
    WeaponSheet,
    offers,
    read_skill,
)
from roundkeeper.games.dungeons_of_olde.house_rules import HouseRules
from roundkeeper.games.dungeons_of_olde.skills import RANKS, SKILLS

_LONGEST_LIST = 50
_NAMING = {"name", "count"}


class HeldWeapon(WeaponSheet):
    """A weapon from the rules by its name, or one written out here."""

    name: Annotated[Name, named_in("weapons")] = "Weapon"
    """Whatever is given beside the name of a known weapon changes it, for this character alone."""

    shorthand: ClassVar[str] = "name"


class SpareWeapon(HeldWeapon):
    count: Annotated[Number, between(1, 100)] = 1
    """How many; also written `Javelin x3`."""


class WornArmor(ArmorSheet):
    name: Annotated[Name, named_in("armor")] = "Armor"
    """Whatever is given beside a known name changes it."""

    shorthand: ClassVar[str] = "name"


class HeldShield(ShieldSheet):
    name: Annotated[Name, named_in("shields")] = "Shield"
    """Whatever is given beside a known name changes it."""

    shorthand: ClassVar[str] = "name"


class CarriedItem(Sheet):
    name: Annotated[Name, named_in("items")]
    count: Positive = 1
    """How many; also written `Healing Potion x2`."""

    shorthand: ClassVar[str] = "name"


class StartingEffect(Sheet):
    name: Annotated[Name, named_in("effects")]
    turns: Positive | None = None
    """The turns left, if not its usual time; also written `Blessed (2)`."""

    shorthand: ClassVar[str] = "name"


def _or_a_number(key: str) -> BeforeValidator:
    def read(value: Any) -> Any:
        if value is False or (isinstance(value, str) and fold(value) in ("none", "no", "")):
            return None
        is_number = type(value) is int or (isinstance(value, str) and value.strip(" +").isdecimal())
        return {key: value} if is_number else value

    return BeforeValidator(read)


def _as_rank(value: Any) -> Any:
    is_name = isinstance(value, str) and any(map(str.isalpha, value))
    return RANKS.index(term(value, RANKS, "rank")) if is_name else value


def _as_skills(value: Any) -> Any:
    """A list of skills is one of Apprentices."""
    names = split_list(value) if isinstance(value, str) else value
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        return dict.fromkeys(names, 0)
    if not isinstance(value, dict) or len(value) > 4 * _LONGEST_LIST:
        return value
    seen: dict[str, str] = {}
    for name in map(str, value):
        try:
            first = seen.setdefault(read_skill(name), name)
        except ValueError:
            continue  # It gets its error where it stands.
        if first != name:
            raise ValueError(f"'{name}' repeats the skill '{first}'. Keep one of them.")
    return {name: rank for name, rank in value.items() if fold(str(rank)) != "untrained" and rank != -2}


def _as_array(value: Any) -> Any:
    parts = value if isinstance(value, list) else str(value).replace("/", " ").replace(",", " ").split()
    return ", ".join(sorted(map(str, parts[:5]), key=lambda part: (len(part), part), reverse=True))


Stat = Annotated[Number, between(1, HIGHEST_STAT)]
Short = Field(max_length=_LONGEST_LIST)
Rank = Annotated[
    Number,
    between(0, len(RANKS) - 1),
    BeforeValidator(_as_rank),
    Field(
        json_schema_extra={
            "x-choices": {str(bonus): f"{name} ({bonus:+})" for bonus, name in enumerate(RANKS)}
        }
    ),
]
Skill = Annotated[
    Name,
    AfterValidator(read_skill),
    offers({name: listed([TRACKS[stat] for stat in stats], "or") for name, stats in SKILLS.items()}),
]
SetName = Annotated[Name, AfterValidator(lambda name: term(name, SETS, "skill set"))]
PackageName = Annotated[
    Name,
    AfterValidator(lambda name: term(name, PACKAGES, "package")),
    offers({name: "; ".join(listed(part, "or") for part in parts) for name, parts in PACKAGES.items()}),
]
ArrayName = Annotated[
    Name,
    AfterValidator(lambda name: term(name, ARRAYS, "array")),
    BeforeValidator(_as_array),
    offers(list(ARRAYS)),
]
Ability = Annotated[Literal["Parry", "Counterattack", "Riposte"], spelt("ability")]


class Member(SizedSheet):
    """A hero or a monster. An ordinary adult has 4 or 5 in each Stat."""

    brawn: Stat | None = None
    """Strength, and most of its HP. 5 unless given."""
    finesse: Stat | None = None
    """Chooses the dice for AP and Defense."""
    savvy: Stat | None = None
    """Wits, first aid and arcane magic."""
    nerve: Stat | None = None
    """Will, and divine magic."""
    size: Annotated[Literal["small", "medium"], spelt("size")] = "medium"
    """Small folk have 1 Free Step, and medium 2."""
    weapon: HeldWeapon = Field(default_factory=lambda: HeldWeapon(name="Unarmed"))
    """The weapon in hand."""
    spare_weapons: Annotated[Items[Annotated[SpareWeapon, COUNTED]], Short] = Field(default_factory=list)
    """Those that it can swap to."""
    armor: Annotated[WornArmor | None, _or_a_number("reduction")] = None
    helm: bool = False
    """A full helm, which in 2016 makes armor harder to get past."""
    shield: Annotated[HeldShield | None, _or_a_number("bonus")] = None
    skills: Annotated[dict[Skill, Rank], Field(max_length=4 * _LONGEST_LIST), BeforeValidator(_as_skills)] = (
        Field(default_factory=dict)
    )
    """Each with its rank, by bonus or by name. A field follows a colon, as in `Knowledge: Heraldry`."""
    abilities: Items[Ability] = Field(default_factory=list)
    """Its Reflexes and Responses in 2016. In 2017 they come from skill ranks."""
    spells: Annotated[Items[Name], Short, named_in("spells")] = Field(default_factory=list)
    items: Annotated[Items[Annotated[CarriedItem, COUNTED]], Short] = Field(default_factory=list)
    """What it carries or wears."""
    stowed: Annotated[Items[Name], Short, named_in("armor")] = Field(default_factory=list)
    """Armor and shields that it owns and does not wear."""
    coins: Count = 0
    ammunition: Count = 20
    """Its shots, if the table counts them."""
    kind: Name | None = None
    """What sort of creature it is, for a weapon's `bane`."""
    free_steps: Small | None = None
    """If not those of its size."""
    hp: Positive | None = None
    """Its maximum, if not Brawn + Nerve/2."""
    mana: Count | None = None
    """If not Savvy + Nerve/2."""
    divinity: Count | None = None
    """Faith in 2017. If not Nerve + Savvy/2."""
    wounds: Count = 0
    """HP lost before the fight."""
    mana_spent: Count = 0
    divinity_spent: Count = 0
    effects: Annotated[Items[Annotated[StartingEffect, TIMED]], Short] = Field(default_factory=list)
    """Conditions and effects in force as the fight opens."""

    synonyms: ClassVar[dict[str, str]] = {
        "hit points": "hp",
        "health": "hp",
        "faith": "divinity",
        "faith spent": "divinity_spent",
        "conditions": "effects",
    }

    def build(self) -> Build:
        return Build({name: getattr(self, name) for name in STATS}, None, None, (), self.skills)

    def most_hp(self, rules: HouseRules) -> int:
        """D12, D13."""
        stats = self.build().stats()
        by_nerve = stats["nerve"] + stats["brawn"] // 2 if rules.hit_points == "higher" else 0
        return self.hp or max(stats["brawn"] + stats["nerve"] // 2, by_nerve)

    def most_power(self) -> tuple[int, int]:
        """Its Mana and its Divinity (D12)."""
        stats = self.build().stats()
        mana, divinity = stats["savvy"] + stats["nerve"] // 2, stats["nerve"] + stats["savvy"] // 2
        return mana if self.mana is None else self.mana, divinity if self.divinity is None else self.divinity

    def steps(self) -> int:
        return {"small": 1, "medium": 2}[self.size] if self.free_steps is None else self.free_steps

    def inherited(self, rules: HouseRules) -> Inherited:
        """What the keys that follow from others would come to if they were left out."""
        for stat in STATS:
            yield (stat,), self.model_copy(update={stat: None}).build().stats()[stat]
        blank = self.model_copy(update=dict.fromkeys(("hp", "mana", "divinity", "free_steps")))
        book = rules.book
        yield from zip([("mana",), ("divinity",)], blank.most_power(), strict=True)
        yield from [
            (("hp",), blank.most_hp(rules)),
            (("free_steps",), blank.steps()),
            (("weapon",), {"name": "Unarmed"}),
        ]
        gear: list[tuple[Path, Chapter[Any], Any]] = [
            (path, book.weapons, held) for path, held in self.weapons()
        ]
        gear += [(("armor",), book.armor, self.armor), (("shield",), book.shields, self.shield)]
        gear += [(("effects", index), book.effects, effect) for index, effect in enumerate(self.effects)]
        for path, chapter, written in gear:
            known = chapter.entries.get((written and chapter.find(written.name)) or "", Entry()).as_written()
            yield from (
                ((*path, key), value) for key, value in known.items() if key in type(written).model_fields
            )

    def weapons(self) -> list[tuple[Path, HeldWeapon]]:
        spares = [(("spare_weapons", index), weapon) for index, weapon in enumerate(self.spare_weapons)]
        return [(("weapon",), self.weapon), *spares]

    def problems(self, rules: HouseRules) -> Iterator[Problem]:
        book = rules.book
        seen: dict[str, WeaponSheet] = {}
        for path, held in self.weapons():
            name, weapon = as_known(book.weapons, held)
            yield from _unknown(book.weapons, path, held)
            yield from (problem.under(*path) for problem in book.entry_problems(weapon))
            if seen.setdefault(identity(name), weapon).model_dump(exclude=_NAMING) != weapon.model_dump(
                exclude=_NAMING
            ):
                yield Problem(path, f"{self.name} has two different weapons called {name}.")
        yield from _unknown(book.armor, ("armor",), self.armor)
        yield from _unknown(book.shields, ("shield",), self.shield)
        for index, name in enumerate(self.stowed):
            yield from () if book.shields.find(name) else book.armor.unknown(("stowed", index), name)
        for index, spell in enumerate(self.spells):
            yield from book.spells.unknown(("spells", index), spell)
        for index, item in enumerate(self.items):
            yield from book.items.unknown(("items", index), item.name)
        for index, effect in enumerate(self.effects):
            yield from book.effects.unknown(("effects", index), effect.name)
        if self.wounds >= 2 * self.most_hp(rules):
            yield Problem(("wounds",), f"Those wounds would leave {self.name} dead (D44).")


class Hero(Member):
    """A hero is built from Character Points, freely or from an array and a package."""

    character_points: Count = Field(default=STARTING_POINTS, title="Character Points")
    """All that it has been given and has earned, spent or not."""
    array: ArrayName | None = None
    """Ready-made Stats for 10 CP, in any order. Stats that are left out take what remains, highest first."""
    package: PackageName | None = None
    """Ready-made skills for 10 CP. Make its choices by adding them to the skills or the sets."""
    skill_sets: Annotated[
        Items[SetName],
        Short,
        offers({name: f"{one.cost} CP: {one.listed or one.any_five}" for name, one in SETS.items()}),
    ] = Field(default_factory=list)
    """Each gives all its skills, and shares their ranks."""
    unbound_wounds: Count = 0
    """Of its wounds, those of the last fight, which can still be bound."""

    synonyms: ClassVar[dict[str, str]] = Member.synonyms | {"cp": "character_points", "sets": "skill_sets"}

    def build(self) -> Build:
        return Build(super().build().given, self.array, self.package, self.skill_sets, self.skills)

    def problems(self, rules: HouseRules) -> Iterator[Problem]:
        yield from super().problems(rules)
        build = self.build()
        for name, value in build.stats().items():
            if value not in STAT_COSTS:
                yield Problem((name,), f"A hero's {name.title()} is 3 to 12 (D8).", True)
        if self.array and not build.fits_array():
            yield Problem(
                ("array",), f"These Stats are not those of the array {self.array}, in any order.", True
            )
        if build.cost() > self.character_points:
            message = f"{self.name} costs {build.cost()} CP, and has {self.character_points} (D40)."
            yield Problem(
                ("character_points",) if "character_points" in self.model_fields_set else (), message, True
            )


def is_blank(gear: WornArmor | HeldShield) -> bool:
    """With no name of its own and only zeros, as `shield: 0` has, it stands for none."""
    return not gear.model_dump(exclude_defaults=True)


def as_known(chapter: Chapter[Any], written: HeldWeapon | WornArmor | HeldShield) -> tuple[str, Any]:
    """Its proper name, and the rules' entry of that name with whatever the sheet changes."""
    name = chapter.find(written.name) or written.name
    known: Entry | None = chapter.entries.get(name)
    changes = {key: getattr(written, key) for key in written.model_fields_set - _NAMING}
    return name, written if known is None else known.model_copy(update=changes)


def _unknown(
    chapter: Chapter[Any], path: Path, written: HeldWeapon | WornArmor | HeldShield | None
) -> Iterator[Problem]:
    if written is not None and written.model_fields_set <= _NAMING:
        yield from chapter.unknown(path, written.name)
