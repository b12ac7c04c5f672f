"""The things that a fight is played with: tracks, gear, effects, spells and items. All are data (D39)."""

from dataclasses import dataclass, field
from typing import Final

from roundkeeper.engine.dice import Dice

BRAWN: Final = 0
FINESSE: Final = 1
SAVVY: Final = 2
NERVE: Final = 3
ATTACK: Final = 4
DEFENSE: Final = 5
DAMAGE: Final = 6
AP: Final = 7
FREE_STEPS: Final = 8
PROTECTION: Final = 9
CHECKS: Final = 10
PHYSICAL: Final = 11
REGENERATION: Final = 12
GUARD: Final = 13
TRACKS: Final = [
    "Brawn",
    "Finesse",
    "Savvy",
    "Nerve",
    "Attack",
    "Defense",
    "damage",
    "AP",
    "Free Steps",
    "protection",
    "Checks",
    "physical Checks",
    "HP at each Reset",
    "Defense hand to hand",
]
"""On the four Stats (D8) a change is a Modifier, and on the rest an Adjustment (D11)."""
STATS: Final = {"brawn": BRAWN, "finesse": FINESSE, "savvy": SAVVY, "nerve": NERVE}
NO_STAT: Final = -1
HIGHEST_STAT: Final = 20
ORDINARY: Final = 5

# What conditions do beyond their adjustments (D48). A character's are added up as bits.
BLEEDING: Final = 1
STUNNED: Final = 2
ROOTED: Final = 4
RESTRAINED: Final = 8
DAZED: Final = 16
BLINDED: Final = 32
SILENCED: Final = 64
FRIGHTENED: Final = 128
HINDRANCES: Final = {
    "bleeding": BLEEDING,
    "stunned": STUNNED,
    "rooted": ROOTED,
    "restrained": RESTRAINED,
    "dazed": DAZED,
    "blinded": BLINDED,
    "silenced": SILENCED,
    "frightened": FRIGHTENED,
}

MANA: Final = 0
DIVINITY: Final = 1

SELF: Final = "self"
ALLY: Final = "ally"
ENEMY: Final = "enemy"

BRAWLING: Final = "Brawling"


@dataclass(frozen=True)
class Settings:
    edition: str = "2016"
    advanced: bool = False
    min_ap: int = 1
    max_turns: int = 100
    count_ammunition: bool = False
    exploding_ap: bool = False
    shared_initiative: bool = False
    exploding_damage: bool = False
    aimed_shot_bonus: int = 1


@dataclass(frozen=True)
class Adjustment:
    stat: int = ATTACK
    amount: int = 0

    def __str__(self) -> str:
        return f"{TRACKS[self.stat]} {self.amount:+}"


@dataclass(frozen=True)
class Formula:
    """Dice, a Stat's Effect die, or both."""

    stat: int = NO_STAT
    dice: Dice = field(default_factory=Dice)


@dataclass(frozen=True)
class Use:
    """One way to attack with a weapon: a row of the book's tables (D31, D42)."""

    skill: str = BRAWLING
    stat: int = BRAWN
    damage: Dice | None = None
    """None for a blow of the fist."""
    minimum: int = 0
    two_handed_minimum: int = 0
    reach: int = 1
    """For a shot, its limit."""
    base_range: int = 0
    """0 hand to hand."""
    thrown: bool = False
    reset_brawn: int = 0
    """For a crossbow, the Brawn that resets it by hand."""


FIST: Final = Use()


@dataclass(frozen=True)
class Weapon:
    name: str = "Unarmed"
    blows: tuple[Use, ...] = ()
    shot: Use | None = None
    attack: int = 0
    damage: int = 0
    bane: str = ""
    """A kind of creature against which it has +2 to both (D38)."""
    natural: bool = False
    """It cannot be dropped or broken."""
    improvised: bool = False


UNARMED: Final = Weapon(blows=(FIST,), natural=True)


@dataclass(frozen=True)
class Guard:
    """Armor, whose `rating` comes off damage, or a shield, whose `rating` is added to Defense."""

    name: str = ""
    rating: int = 0
    minimum: int = 0
    fencing: bool = False
    """A shield that Fencing covers."""


@dataclass(frozen=True)
class Effect:
    """A condition, or the lasting work of a spell or an item."""

    name: str = ""
    adjustments: tuple[Adjustment, ...] = ()
    hindrances: int = 0
    turns: int = 0
    challenge: int = 0
    """What a Brawn or Nerve Check at a Reset must reach to end it, if one can."""
    damage: Formula | None = None
    text: str = ""

    def gain(self) -> int:
        """Above 0 if it helps its bearer, and below if it harms."""
        harms = self.hindrances or self.damage is not None
        return -1 if harms else sum([adjustment.amount for adjustment in self.adjustments])


@dataclass(frozen=True)
class Deed:
    """A spell, or the use of an item."""

    key: str = ""
    name: str = ""
    is_spell: bool = False
    cost: int = 0
    """Its own cost in AP, if it has one."""
    pool: int = MANA
    power: int = 0
    aim: str = SELF
    reach: int = 1
    many: bool = False
    challenge: int = 0
    is_attack: bool = False
    damage: Formula | None = None
    ignores_armor: bool = False
    heal: Formula | None = None
    effect: str = ""
    turns: int = 0
    ends: tuple[str, ...] = ()
    gestures: bool = False
    spoken: bool = False
    at_table: bool = False
    text: str = ""
    ours: bool = False
    """It is Roundkeeper's invention."""

    def stat(self) -> int:
        return NERVE if self.pool == DIVINITY else SAVVY


@dataclass(frozen=True)
class Item:
    key: str = ""
    name: str = ""
    adjustments: tuple[Adjustment, ...] = ()
    """In force while it is worn or carried (D38)."""
    consumed: bool = True


@dataclass(frozen=True)
class Catalogue:
    deeds: dict[str, Deed] = field(default_factory=dict)
    items: dict[str, Item] = field(default_factory=dict)
    effects: dict[str, Effect] = field(default_factory=dict)
