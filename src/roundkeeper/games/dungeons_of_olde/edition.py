"""What differs between the game's editions. `editions.py` fills one in for each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from roundkeeper.engine.dice import Dice
from roundkeeper.engine.editions import Edition
from roundkeeper.engine.events import Event
from roundkeeper.games.dungeons_of_olde.catalogue import RESTRAINED

# How AP were spent on movement in a Round.
STILL: Final = 0
STEPPING: Final = 1
RUNNING: Final = 2
CLAMBERING: Final = 3

ONLY: Final = 1 << 20
"""The cost of an Only action that has no X: nobody begins a turn with so much."""

# The parts of a Reset before AP are set.
CLEAR: Final = 0
WORK: Final = 1
COUNT_DOWN: Final = 2
SHAKE_OFF: Final = 3
REGAIN: Final = 4


@dataclass(frozen=True)
class Act:
    """Something that a character spends AP on in its go."""

    key: str
    label: str
    rule: str
    cost: int
    only: bool = False
    """It is an X/Only action, and `cost` is the X."""
    barred_by: int = RESTRAINED
    after_step: int = 0
    after_run: int = 0
    """Where an edition lists what joins what: the most AP that may go on Stepping, or Running, before it."""
    tumbled: int = -1
    """What it costs after a Tumble Check, if that helps."""

    # For attacks.
    hand_to_hand: bool = False
    ranged: bool = False
    attack: int = 0
    damage: int = 0
    defense: int = 0
    house_bonus: bool = False
    """The table's `aimed_shot_bonus` is its bonus."""


@dataclass(frozen=True)
class Reaction:
    """A Reflex or a Response."""

    key: str
    label: str
    rule: str
    cost: int
    ability: str = ""
    """What a sheet must list for it."""
    skills: tuple[str, ...] = ()
    rank: int = -1
    """If set: the rank needed with the shield, or with a weapon in hand of one of those `skills`."""
    against_shots: bool = False
    by_skill: bool = False
    """Its contest is skill against weapon, and not Finesse against Finesse."""


@dataclass(frozen=True, eq=False)
class OldeEdition(Edition):
    check_dice: tuple[Dice, ...]
    effect_dice: tuple[Dice, ...]
    """Both by Stat, from 1."""
    all_dice_explode: bool
    """If not, only Checks and Effects do, unless the table's switches say more."""
    challenges: dict[str, int]
    ranked_checks: bool
    points_for_help: int
    """How far over a helper must roll for each +1 after the first."""
    pools: tuple[str, str]

    opens_with_reset: bool
    reset: tuple[tuple[Event, tuple[int, ...]], ...]
    """Its steps, each with its parts."""
    setting_ap: Event

    joins: Callable[[bool, int, int, Act], bool]
    """Whether an action may follow Free Steps or none, a gait, and the AP spent so far in the Round."""
    joining_rule: str
    joining: str
    """That rule, in a sentence."""
    runs: bool
    attacks: tuple[Act, ...]
    """The plain one comes first."""
    acts: dict[str, Act]
    """The other actions and movements, by key."""
    reflexes: tuple[Reaction, ...]
    responses: tuple[Reaction, ...]
    recovery: int
    recovers: tuple[int, ...]
    """How much Recover gives, and to which pools it may."""
    own_spell_costs: bool
    own_item_costs: bool

    untrained_at_arms: int
    skill_in_defense: bool
    """Defense takes a skill, a shield needs one, and some weapons cannot be used without."""
    heavy_shields_drag: bool
    """Brawn short of a shield's tells on all Brawn and Finesse Checks, and not just on Attack and balance."""
    piercing: tuple[int, ...]
    """The margins that get past armor without a full helm and with one, if any does."""
    criticals: bool
    called_shots: bool
    """The attacker may pick another outcome for a critical hit."""
    improvised_bonus: bool
    stunning_blows: bool
