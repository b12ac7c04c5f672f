"""The rules that a table can replace, as the fight holds them. `house_rules` explains each field."""

from dataclasses import dataclass, field
from typing import Final

from roundkeeper.engine.dice import Dice

# What an adjustment can change. These positions are part of the stored format.
ATTACK: Final = 0
DEFENSE: Final = 1
AP: Final = 2
DAMAGE: Final = 3
ARMOR: Final = 4
FINESSE: Final = 5
MIGHT: Final = 6
SPIRIT: Final = 7
FREE_STEPS: Final = 8
STATS: Final = ["Attack", "Defense", "AP", "Damage", "Armor", "Finesse", "Might", "Spirit", "Free Steps"]
SCORES: Final = {"finesse": FINESSE, "might": MIGHT, "spirit": SPIRIT}
NO_SCORE: Final = -1

# Whom an Action can be aimed at.
SELF: Final = 0
ALLY: Final = 1
ENEMY: Final = 2
ANYONE: Final = 3

# What a bot uses an Action for.
UNUSED: Final = 0
STRIKE: Final = 1
MEND: Final = 2
BOON: Final = 3
STANCE: Final = 4

# The answers to a go that are not in the catalogue.
MOVE: Final = "move"
PAID_MOVE: Final = "paid-move"
PASS: Final = "pass"
DONE: Final = "done"
SWAP: Final = "swap"


@dataclass(frozen=True)
class Adjustment:
    stat: int = ATTACK
    amount: int = 0

    def __str__(self) -> str:
        return f"{self.amount:+} {STATS[self.stat]}"


@dataclass(frozen=True)
class Formula:
    """Dice, on top of the Effect die of a score if it names one."""

    score: int = NO_SCORE
    dice: Dice = field(default_factory=Dice)


@dataclass(frozen=True)
class Effect:
    name: str = ""
    turns: int = 1
    adjustments: tuple[Adjustment, ...] = ()
    damage: Formula | None = None
    heal: Formula | None = None
    at_table: bool = False
    text: str = ""

    def gain(self) -> int:
        """Above 0 if it is on the whole good to be under, and below if it is bad."""
        each_reset = int(self.heal is not None) - int(self.damage is not None)
        return each_reset + sum([adjustment.amount for adjustment in self.adjustments])


@dataclass(frozen=True)
class Weapon:
    name: str = "Unarmed"
    bonus: int = 0
    reach: int = 1
    damage: Formula = field(default_factory=lambda: Formula(MIGHT))
    adjustments: tuple[Adjustment, ...] = ()


@dataclass(frozen=True)
class Item:
    """Something carried. If it can be used, the catalogue has an Action under the same key."""

    key: str = ""
    name: str = ""
    adjustments: tuple[Adjustment, ...] = ()
    consumed: bool = True


@dataclass(frozen=True)
class Action:
    """An action, a spell, or the use of an item."""

    key: str = ""
    name: str = ""
    kind: str = "Action"
    aliases: tuple[str, ...] = ()
    cost: int = 1
    aim: int = SELF
    reach: int = 1
    with_weapon: bool = False
    rolls_attack: bool = False
    attack_bonus: int = 0
    damage: Formula | None = None
    ignores_armor: bool = False
    heal: Formula | None = None
    adjusts_self: tuple[Adjustment, ...] = ()
    adjusts_target: tuple[Adjustment, ...] = ()
    effect: str = ""
    turns: int = 0
    ends: tuple[str, ...] = ()
    counts_as: str = ""
    """The name under which its uses are counted: all items share that of Use Item."""
    per_turn: int = 0
    per_fight: int = 0
    at_table: bool = False
    text: str = ""
    purpose: int = UNUSED

    def deals_damage(self) -> bool:
        return self.with_weapon or self.damage is not None


@dataclass(frozen=True)
class Catalogue:
    actions: dict[str, Action] = field(default_factory=dict)
    items: dict[str, Item] = field(default_factory=dict)
    effects: dict[str, Effect] = field(default_factory=dict)


@dataclass(frozen=True)
class Settings:
    effect_dice: tuple[Dice, ...] = ()
    """By Modified score, from 1."""
    min_ap: int = 1
    adjustments_stack: bool = True
    order: str = "ap"
    pass_is_final: bool = False
    free_steps: int = 2
    step_cost: int = 1
    close_range_penalty: int = 2
    attack_dice: Dice = field(default_factory=Dice)
    defense_dice: Dice = field(default_factory=Dice)
    ties_hit: bool = True
    min_damage: int = 1
    death_at: int | None = None
    """None for minus base Might."""
    mortal: bool = True
    max_turns: int = 100
    shared_initiative: bool = False
