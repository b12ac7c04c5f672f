"""The shape of weapons, armor, shields, spells, items and effects, the book's and a table's own alike."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from roundkeeper.engine.chapters import Entry, as_adjustments, join_formula, split_formula
from roundkeeper.engine.dice import parse_dice
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.fields import (
    Count,
    DiceText,
    Items,
    Name,
    Number,
    Positive,
    Text,
    between,
    spelt,
    term,
)
from roundkeeper.engine.sheets import Problem, Sheet
from roundkeeper.engine.words import fold
from roundkeeper.games.dungeons_of_olde.bundled import named_in
from roundkeeper.games.dungeons_of_olde.catalogue import ENEMY, NO_STAT, SELF, STATS, Adjustment, Formula
from roundkeeper.games.dungeons_of_olde.skills import AT_ARMS, AT_RANGE, SHIELDS, SKILLS, WITH_A_FIELD

_FIELD = re.compile(r"([^:(]*)[:(]\s*(.*?)\)?")
_OTHER_NAMES = {fold(name).removesuffix("s"): name for name in AT_ARMS} | {
    "knife": "Knives",
    "thrown": "Thrown Weapons",
    "unarmed": "Brawling",
    "foraging": "Forage",
    "tumbling": "Tumble",
    "persuasion": "Persuade",
    "entertainment": "Entertain",
}
_WEAPON_SKILLS = [name for name in AT_ARMS if name != SHIELDS]


def read_skill(text: str) -> str:
    """`axe` is Axes, and `knowledge (heraldry)` is `Knowledge: heraldry`."""
    if field := _FIELD.fullmatch(text):
        skill = term(field[1].strip(), WITH_A_FIELD, "skill with fields called")
        return f"{skill}: {field[2].strip()}" if field[2].strip() else skill
    return _OTHER_NAMES.get(fold(text)) or term(text, SKILLS, "skill")


def read_formula(text: str) -> Formula:
    """`1d6+1`, `savvy` or `nerve + 1d4`."""
    stat, dice = split_formula(text)
    try:
        return Formula(STATS[term(stat, STATS, "Stat")] if stat else NO_STAT, parse_dice(dice, plain=True))
    except RoundkeeperError as error:
        raise ValueError(f"{error} It may also name one Stat, for its Effect die: 'savvy + 1'.") from None


def _tidy_formula(text: str) -> str:
    formula = read_formula(text)
    return join_formula("" if formula.stat == NO_STAT else list(STATS)[formula.stat], str(formula.dice))


def offers(names: Any) -> Any:
    return Field(json_schema_extra={"x-choices": names})


FormulaText = Annotated[Text, AfterValidator(_tidy_formula)]
Shift = Annotated[Number, between(-100, 100)]
Small = Annotated[Number, between(0, 100)]
Reach = Annotated[Number, between(1, 200)]
WeaponSkill = Annotated[
    Name, AfterValidator(lambda text: term(read_skill(text), _WEAPON_SKILLS, "weapon skill"))
]


class AdjustmentsSheet(Sheet):
    """What is added to each track. The fields are in the order of `catalogue.TRACKS`."""

    brawn: Shift = 0
    finesse: Shift = 0
    savvy: Shift = 0
    nerve: Shift = 0
    attack: Shift = 0
    """To Attack rolls."""
    defense: Shift = 0
    """To Defense rolls."""
    damage: Shift = 0
    """To the damage that it deals."""
    ap: Shift = 0
    """To the AP roll."""
    free_steps: Shift = 0
    protection: Shift = 0
    """Comes off the damage of every hit, even one that gets past armor."""
    checks: Shift = 0
    """To all Checks, Attack and Defense included."""
    physical_checks: Shift = 0
    """To Checks of Brawn and Finesse."""
    regeneration: Small = 0
    """HP regained at each Reset."""

    def listed(self) -> tuple[Adjustment, ...]:
        return tuple(Adjustment(track, amount) for track, (_, amount) in enumerate(self) if amount)


Adjustments = Annotated[AdjustmentsSheet, BeforeValidator(as_adjustments)]


class Gear(Entry):
    minimum: Small = 0
    """The Brawn that it takes."""
    price: Count = 0


class WeaponSheet(Gear):
    skill: Annotated[Items[WeaponSkill], Field(max_length=4), offers(_WEAPON_SKILLS)] = Field(
        default_factory=list
    )
    """Its categories, which choose its Stat. Unless given: Brawling, or Bows if it has a `range`."""
    damage: DiceText | None = None
    """Its die. With none, half the Brawn Effect roll."""
    two_handed_minimum: Small = 0
    """The Brawn that it takes in two hands, if that is less."""
    reach: Reach = 1
    """Hand to hand, in squares."""
    range: Reach | None = None
    """Its base range, if it is shot or thrown."""
    range_limit: Annotated[Number, between(1, 16)] = 4
    """How many times its base range it carries."""
    reset_brawn: Small = 0
    """For a crossbow: the Brawn that resets it for 1 AP, and not 3."""
    in_melee: Annotated[Name, named_in("weapons")] | None = None
    """For a thrown weapon: the weapon that it counts as hand to hand."""
    attack_bonus: Shift = 0
    damage_bonus: Shift = 0
    bane: Name | None = None
    """A `kind` of creature against which it has +2 to Attack and damage."""
    natural: bool | None = None
    """It cannot be dropped or broken."""
    improvised: bool | None = None
    """A small thing in the fist, which in 2017 adds 1 for each full 5 Brawn."""

    synonyms: ClassVar[dict[str, str]] = {"category": "skill", "die": "damage"}

    def problems(self) -> Iterator[Problem]:
        if self.range is None and set(self.skill) & set(AT_RANGE):
            yield Problem(("skill",), "A weapon that is shot or thrown needs a 'range'.")
        if self.reset_brawn and self.range is None:
            yield Problem(("reset_brawn",), "Only a weapon with a 'range' is reset.")


class ArmorSheet(Gear):
    reduction: Small = 0
    """What comes off the damage of a hit."""


class ShieldSheet(Gear):
    bonus: Small = 0
    """To Defense."""
    fencing: bool | None = None
    """The Fencing skill covers it."""


Hindrance = Annotated[
    Literal["bleeding", "stunned", "rooted", "restrained", "dazed", "blinded", "silenced", "frightened"],
    spelt("condition"),
]


class Homemade(Entry):
    text: Text = ""
    """Whatever else it does, for the GM."""
    ours: bool | None = None
    """It is Roundkeeper's invention, and not the book's."""


class EffectSheet(Homemade):
    """A condition or other lasting effect. With no `turns` or `challenge` it lasts the fight."""

    turns: Positive | None = None
    """How many Resets it lasts, counting that of the turn in which it begins."""
    challenge: Positive | None = None
    """A Brawn or Nerve Check that reaches this at a Reset ends it."""
    adjust: Adjustments = Field(default_factory=AdjustmentsSheet)
    """In force while it lasts."""
    acts_as: Items[Hindrance] = Field(default_factory=list)
    """The book's conditions whose limits it has, their adjustments aside."""
    damage: FormulaText | None = None
    """Dealt at each Reset, whatever the armor."""

    synonyms: ClassVar[dict[str, str]] = {"duration": "turns", "cr": "challenge"}


class DeedSheet(Homemade):
    """What spells and the use of items have in common."""

    cost: Annotated[Number, between(1, 20)] | None = None
    """In AP, where the edition lets it have its own. Otherwise a spell costs 2, and an item 3/Only."""
    divine: bool | None = None
    """It takes Nerve and Divinity (Faith), and not Savvy and Mana."""
    target: Annotated[Literal["self", "ally", "enemy"], spelt("target")] | None = None
    """`ally` includes the user. Unless given: `enemy` for an attack or damage, else `self`."""
    range: Reach = 1
    """In squares."""
    many: bool | None = None
    """It reaches as many as an Effect die shows: the target, then those nearest to it."""
    challenge: Positive | None = None
    """What the user's Check must reach for it to work."""
    attack: bool | None = None
    """It lands only if the user's Check reaches the target's Defense roll."""
    damage: FormulaText | None = None
    """Dice, a Stat's Effect die or both, like `savvy + 1`."""
    ignores_armor: bool | None = None
    heal: FormulaText | None = None
    """The HP that the target regains, written like damage."""
    effect: Annotated[Name, named_in("effects")] | None = None
    """The condition or effect that it puts on the target."""
    turns: Positive | None = None
    """How long that lasts, if not its usual time."""
    ends: Annotated[Items[Name], named_in("effects")] = Field(default_factory=list)
    """The conditions and effects that it ends."""
    at_table: bool | None = None
    """It is paid for and rolled, and then the GM gives the result."""

    synonyms: ClassVar[dict[str, str]] = {"ap": "cost", "duration": "turns", "cr": "challenge"}

    def aim(self) -> str:
        return self.target or (ENEMY if self.attack or self.damage else SELF)

    def does_something(self) -> bool:
        return any((self.damage, self.heal, self.effect, self.ends, self.at_table))

    def problems(self) -> Iterator[Problem]:
        if self.attack and self.aim() != ENEMY:
            yield Problem(("target",), "An attack is made on an enemy.")
        if self.aim() == SELF and (self.range > 1 or self.many):
            yield Problem(("many" if self.many else "range",), "That needs a 'target': ally or enemy.")
        if self.turns and not self.effect:
            yield Problem(("turns",), "There is no 'effect' to last that long.")


class SpellSheet(DeedSheet):
    power: Small = 1
    """The Mana, or Divinity, that it costs."""
    gestures: bool = True
    """A shield hampers it if it is arcane, and the restrained cannot cast it."""
    spoken: bool = True
    """The silenced cannot cast it."""

    synonyms: ClassVar[dict[str, str]] = DeedSheet.synonyms | {"mana": "power"}

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if not self.does_something():
            yield Problem((), "This spell does nothing. Say what it does, or turn on 'at_table'.")


class ItemSheet(DeedSheet):
    """Something to use, to wear for its adjustments, or just to own."""

    casts: Annotated[Name, named_in("spells")] | None = None
    """For a scroll: its spell, which then costs no Mana."""
    adjust: Adjustments = Field(default_factory=AdjustmentsSheet)
    """In force for as long as it is carried."""
    reusable: bool | None = None
    """Using it does not use it up."""
    price: Count = 0
