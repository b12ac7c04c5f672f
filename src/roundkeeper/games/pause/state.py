"""The state of a Pause, which is one encounter (P1)."""

from dataclasses import dataclass, field
from typing import Final, cast

from roundkeeper.engine.squares import NOWHERE, Grid, Square
from roundkeeper.engine.state import Combatant, State

FEET_PER_SQUARE: Final = 5
HIGHEST_TRAIT: Final = 5
BREAK_ID: Final = "@break"
"""The `@` keeps the ids of things apart from those of combatants."""

TRAITS: Final = {
    "STR": "strength",
    "AGI": "agility",
    "HEA": "health",
    "KNO": "knowledge",
    "SOC": "sociability",
    "PER": "perception",
}

# Phases of a round.
INITIATIVE: Final = 0
BETWEEN_TURNS: Final = 1
TURN: Final = 2

# What a Domain's power does.
HEAL: Final = "heal"
HARM: Final = "harm"
CRIT: Final = "crit"
HASTEN: Final = "hasten"
DELAY: Final = "delay"
TRAVEL: Final = "travel"
RULING: Final = "ruling"


@dataclass(frozen=True)
class Settings:
    """The table's choice on each ruling that has a switch. `house_rules.HouseRules` explains them."""

    must_beat_target: bool = False
    rolls_listed_cost: bool = False
    rolls_surcharge: bool = False
    criticals_need_all_dice: bool = False
    critical_hits: bool = False
    modifier_steps: bool = False
    boxes_count_once_marked: bool = False
    last_pt_forbidden: bool = False
    lock_out_at_round_end: bool = False
    recovery_capped: bool = False
    brace_covers_one_hit: bool = False
    brace_leaves_light_wound: bool = False
    accuracy_roll: bool = True
    accuracy_roll_adjacent: bool = True
    max_rounds: int = 50
    shared_initiative: bool = False


@dataclass(frozen=True)
class Power:
    """One thing that a Domain does at one rank."""

    key: str = ""
    domain: str = ""
    rank: int = 1
    target_number: int = 5
    effect: str = RULING
    amount: int = 0
    """Half-boxes of health, or places in the turn order."""
    reach: int = 1
    """In squares."""
    text: str = ""
    name: str = ""


@dataclass(frozen=True)
class Sheet:
    strength: int = 2
    agility: int = 2
    health: int = 2
    knowledge: int = 2
    sociability: int = 2
    perception: int = 2
    extra_boxes: int = 0
    starting_time: int = 5
    """A new character's (P14)."""
    target_number: int = 6
    anchor: str = ""
    """Its name. Aberrations and the corrupted have none."""
    melee_damage: int = 0
    """In half-boxes; 0 if it has no such attack."""
    ranged_damage: int = 0
    ranged_surcharge: int = 0
    """What a ranged attack on it costs beyond the usual."""
    domains: dict[str, int] = field(default_factory=dict)
    domain_points: int = 0
    """Earned and not yet spent."""
    aberration_rank: int = 0
    corrupted: bool = False

    def trait(self, short_name: str) -> int:
        return cast(int, getattr(self, TRAITS[short_name]))


@dataclass
class Fighter(Combatant):
    sheet: Sheet = field(default_factory=Sheet)
    at: Square = NOWHERE
    personal_time: int = 0
    damage: int = 0
    """In half-boxes."""
    crits_seen: int = 0
    """Crit wounds since it last fell."""
    damage_seen: int = 0
    """The wounds that it has been seen to take since it last formed. Unlike `damage`, no secret."""
    tool_mode: bool = False
    braced: bool = False
    fallen: bool = False
    locked_out: bool = False
    initiative: int = 0
    places_to_shift: int = 0
    """Gained (or, if negative, lost) in the next round's order."""
    lock_out_tests: int = 0
    """Passed since reaching the last box."""
    tested_in_round: int = 0
    held_time: int = 0
    """Given by an ally, and held aside until the unlocking takes effect."""
    unlocks_in_round: int = 0
    returns_in_round: int = 0
    fate: str = ""
    """After the Pause: `survived`, `dead`, `lost`, `corrupted` (still played) or `turned` (an enemy now)."""

    def standing(self) -> bool:
        return not (self.fallen or self.locked_out or self.hidden or self.removed)

    def lost(self) -> bool:
        """Whoever is Locked Out at the end is Lost (P81, P83), unless chaos sends them back (P82)."""
        return self.fallen or (self.locked_out and self.fate != "corrupted")

    def can_be_locked_out(self) -> bool:
        return not self.sheet.aberration_rank and not self.sheet.corrupted

    def has_weapon_ready(self) -> bool:
        return not self.tool_mode or not self.sheet.anchor

    def mask(self) -> None:
        # Target numbers are public. Neutral Traits give the odds before its defences.
        self.sheet = Sheet(
            extra_boxes=100,
            target_number=self.sheet.target_number,
            ranged_surcharge=self.sheet.ranged_surcharge,
        )
        self.damage = self.damage_seen = 0
        self.personal_time = 1


@dataclass
class Thing:
    """An object that can be handled, thrown or exchanged; or a place, which can only be examined."""

    id: str = ""
    name: str = ""
    at: Square = NOWHERE
    heavy: bool = False
    trait: str = "PER"
    """What examining it rolls."""
    target_number: int = 6


@dataclass(frozen=True)
class Clue:
    text: str = ""
    where: str = ""
    """The id of the place, object or Break that it is tied to, if any."""
    counts: bool = True
    """Toward the clues that the cure needs."""
    keep: bool = False
    finds_break: bool = False


@dataclass(frozen=True)
class Find:
    """A clue on the board."""

    text: str = ""
    source: str = ""
    """Where it was found and by whom, in words."""
    keep: bool = False
    """It carries into the campaign's later Pauses."""
    earlier: str = ""
    """The title of the Pause or scene that it has come from."""


@dataclass
class Break:
    at: Square = NOWHERE
    hidden: bool = False
    target_number: int = 6
    successes_needed: int = 3
    successes: int = 0
    clues: tuple[str, ...] = ()
    clues_needed: int = 0
    clues_found: int = 0
    """How many of its own `clues` have been found in order."""
    cure_trait: str = "STR"
    cure_domain: str = ""
    cure_rank: int = 1
    investigated_in_round: int = 0
    mended_in_round: int = 0
    other_clues_found: int = 0
    """Those on the board that count, beyond `clues_found`."""

    def is_understood(self) -> bool:
        return not self.hidden and self.clues_found + self.other_clues_found >= self.clues_needed


@dataclass(frozen=True)
class Catalogue:
    powers: dict[str, Power] = field(default_factory=dict)


@dataclass
class Pause(State):
    settings: Settings = field(default_factory=Settings)
    catalogue: Catalogue = field(default_factory=Catalogue)
    grid: Grid | None = None
    fighters: dict[str, Fighter] = field(default_factory=dict)
    things: dict[str, Thing] = field(default_factory=dict)
    the_break: Break = field(default_factory=Break)
    external_time: int = 0
    dice_in_play: int = 0
    """Only the Coordinator's edits change this."""
    phase: int = INITIATIVE
    have_acted: list[str] = field(default_factory=list)
    current: str = ""
    yet_to_act: list[str] = field(default_factory=list)
    moved_this_turn: bool = False
    acted_this_turn: bool = False

    places: dict[str, Thing] = field(default_factory=dict)
    clues: tuple[Clue, ...] = ()
    """Beside the Break's own."""
    board: dict[str, Find] = field(default_factory=dict)
    """By the `identity` of each one's text."""
    open_search: bool = False
    """Things can be examined under initiative too."""
    searched: tuple[str, ...] = ()
    """The ids of what has no more to tell."""

    # In a scene.
    normal_time: bool = False
    moved: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()
    tried: tuple[str, ...] = ()
    """Who has failed at examining what in normal time, as two ids."""

    def combatants(self) -> list[Combatant]:
        return list(self.fighters.values())

    def quick_copy(self) -> "Pause":
        return _copy_pause(self)

    def round_of_next_step(self) -> int:
        """A scene plays the round that has had no initiative yet."""
        return self.round + 1 if self.phase == INITIATIVE else self.round

    def in_normal_time(self) -> bool:
        return self.scene and self.normal_time

    def break_shows(self) -> bool:
        return not (self.the_break.hidden or self.in_normal_time() or self.is_fogged(self.the_break.at))

    def has_moved(self, fighter: Fighter) -> bool:
        return fighter.id in self.moved if self.scene else self.moved_this_turn

    def is_fogged(self, square: Square) -> bool:
        """Of where a thing lies, which is never a real wall."""
        return self.scenery is not None and self.grid is not None and not self.grid.is_floor(square)

    def unfogged(self, things: dict[str, Thing]) -> dict[str, Thing]:
        if self.scenery is None:
            return things
        return {key: thing for key, thing in things.items() if not self.is_fogged(thing.at)}

    def active(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.standing()]


# The rest of this file is written by scripts/write_copies.py.


def _copy_fighter(old: Fighter) -> Fighter:
    new = Fighter.__new__(Fighter)
    new.id = old.id
    new.name = old.name
    new.base_name = old.base_name
    new.side = old.side
    new.hidden = old.hidden
    new.removed = old.removed
    new.revealed = old.revealed
    new.entrance = old.entrance
    new.joined_as = old.joined_as
    new.damage_dealt = old.damage_dealt
    new.damage_taken = old.damage_taken
    new.healing_received = old.healing_received
    new.spent = old.spent
    new.falls = old.falls
    new.arrives = old.arrives
    new.carries = old.carries
    new.helping = old.helping
    new.temporary = old.temporary
    new.health_in_words = old.health_in_words
    new.portrait = old.portrait
    new.fogged = old.fogged
    new.span = old.span
    new.sheet = old.sheet
    new.at = old.at
    new.personal_time = old.personal_time
    new.damage = old.damage
    new.crits_seen = old.crits_seen
    new.damage_seen = old.damage_seen
    new.tool_mode = old.tool_mode
    new.braced = old.braced
    new.fallen = old.fallen
    new.locked_out = old.locked_out
    new.initiative = old.initiative
    new.places_to_shift = old.places_to_shift
    new.lock_out_tests = old.lock_out_tests
    new.tested_in_round = old.tested_in_round
    new.held_time = old.held_time
    new.unlocks_in_round = old.unlocks_in_round
    new.returns_in_round = old.returns_in_round
    new.fate = old.fate
    return new


def _copy_thing(old: Thing) -> Thing:
    new = Thing.__new__(Thing)
    new.id = old.id
    new.name = old.name
    new.at = old.at
    new.heavy = old.heavy
    new.trait = old.trait
    new.target_number = old.target_number
    return new


def _copy_break(old: Break) -> Break:
    new = Break.__new__(Break)
    new.at = old.at
    new.hidden = old.hidden
    new.target_number = old.target_number
    new.successes_needed = old.successes_needed
    new.successes = old.successes
    new.clues = old.clues
    new.clues_needed = old.clues_needed
    new.clues_found = old.clues_found
    new.cure_trait = old.cure_trait
    new.cure_domain = old.cure_domain
    new.cure_rank = old.cure_rank
    new.investigated_in_round = old.investigated_in_round
    new.mended_in_round = old.mended_in_round
    new.other_clues_found = old.other_clues_found
    return new


def _copy_pause(old: Pause) -> Pause:
    new = Pause.__new__(Pause)
    new.round = old.round
    new.actions = old.actions
    new.extra_rounds = old.extra_rounds
    new.outcome = old.outcome
    new.finished = old.finished
    new.scene = old.scene
    new.conditions = old.conditions
    new.scenery = old.scenery
    new.settings = old.settings
    new.catalogue = old.catalogue
    new.grid = old.grid
    new.fighters = {key: _copy_fighter(item) for key, item in old.fighters.items()}
    new.things = {key: _copy_thing(item) for key, item in old.things.items()}
    new.the_break = _copy_break(old.the_break)
    new.external_time = old.external_time
    new.dice_in_play = old.dice_in_play
    new.phase = old.phase
    new.have_acted = old.have_acted.copy()
    new.current = old.current
    new.yet_to_act = old.yet_to_act.copy()
    new.moved_this_turn = old.moved_this_turn
    new.acted_this_turn = old.acted_this_turn
    new.places = {key: _copy_thing(item) for key, item in old.places.items()}
    new.clues = old.clues
    new.board = old.board.copy()
    new.open_search = old.open_search
    new.searched = old.searched
    new.normal_time = old.normal_time
    new.moved = old.moved
    new.waiting = old.waiting
    new.tried = old.tried
    return new
