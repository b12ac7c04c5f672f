"""What is to be simulated, as plain values that can be sent to another process or machine."""

import json
import secrets
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, ClassVar, Protocol, Self

from roundkeeper.bots.catalogue import DEFAULT, LOOK_AHEAD, make_tactics, tactics_of
from roundkeeper.bots.tactics import Tactics
from roundkeeper.bots.tape import Tape
from roundkeeper.engine.arrivals import schedule_the_hidden
from roundkeeper.engine.codec import clone
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.mustering import at_full_strength, has_dice, mustered
from roundkeeper.engine.state import PARTY, State
from roundkeeper.engine.words import listed, look_up
from roundkeeper.files import Encounter, encounter_from_data
from roundkeeper.registry import find_game

Seed = int | str


class SavedFight(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def encounter(self) -> Encounter: ...
    def state(self, step: int | None = None) -> State: ...


def choose_seed(seed: Seed | None) -> Seed:
    """The one given, or a new one that is short enough to type again."""
    return secrets.randbelow(10**6) if seed is None else seed


@dataclass(frozen=True)
class Bots:
    """The names of each side's tactics. Everyone outside the party plays as the enemies do."""

    party: str = DEFAULT
    enemies: str = DEFAULT

    def checked(self, game: AnyGame) -> "Bots":
        return Bots(*(look_up(name, tactics_of(game), "tactics") for name in (self.party, self.enemies)))


@dataclass(frozen=True, order=True)
class Hinge:
    """Something that a verdict hangs on: the party's wins in the same fights, as they are and otherwise."""

    ITEMS: ClassVar = "items"

    on: str
    """`items`, or the side whose style it is."""
    style: str
    fights: int
    wins: int
    wins_otherwise: int

    def __str__(self) -> str:
        if self.on == self.ITEMS:
            what, otherwise = "Items", "without them"
        else:
            what = "the party's tactics" if self.on == PARTY else "the enemies' tactics"
            otherwise = f"when {'it was' if self.on == PARTY else 'they were'} {self.style}"
        won = f"the party won {self.wins} of {self.fights} fights, and {self.wins_otherwise} {otherwise}"
        return f"This hangs on {what}: in a trial {won}."


@dataclass(frozen=True)
class Pilot:
    styles: tuple[str, ...] = ()
    """The party's and the enemies', if the game has styles."""
    fights: int = 0
    hinges: tuple[Hinge, ...] = ()


@dataclass(frozen=True)
class Scenario:
    game_name: str
    title: str
    encounter_json: str
    state_json: str
    seed: Seed
    bots: Bots
    assumed_arrival: int = 0
    """The round given to the hidden whose entries name none; 0 if there are no such."""
    skips_scene: bool = False
    """It would be played as a scene first."""
    is_rolled: bool = False
    """Each fight rolls its enemies afresh, and `start` has every copy that could come."""
    pilot: Pilot | None = None
    """Filled in when it is simulated."""
    same_luck: bool = False
    """Each combatant has dice of its own, which stay the same whoever else is there. That is slower."""

    @classmethod
    def of(
        cls,
        encounter: Encounter,
        *,
        seed: Seed | None = None,
        bots: Bots | None = None,
        state: State | None = None,
    ) -> Self:
        """An encounter from its opening, or from a later `state`."""
        game, sheet = encounter.game, encounter.sheet
        if encounter.party_only:
            raise RoundkeeperError("That is a party, with nobody to fight. Give an encounter.")
        opening = game.start(at_full_strength(sheet)) if state is None else clone(state)
        skips_scene = sheet.scene if state is None else opening.scene
        opening.scene = False
        assumed = schedule_the_hidden(opening)
        written, start = json.dumps(sheet.as_written()), json.dumps(game.codec.dump(opening))
        bots = (bots or Bots()).checked(game)
        seed, is_rolled = choose_seed(seed), state is None and has_dice(sheet)
        return cls(game.name, sheet.title, written, start, seed, bots, assumed, skips_scene, is_rolled)

    @classmethod
    def of_fight(
        cls, fight: SavedFight, *, seed: Seed | None = None, bots: Bots | None = None, step: int | None = None
    ) -> Self:
        """A saved fight as it stands, or after a step. A half-answered action is played afresh."""
        state = fight.state(step)
        if state.outcome:
            raise RoundkeeperError(
                f"Fight {fight.id} is decided by then. Start from an earlier step, such as 0 for its opening."
            )
        return cls.of(fight.encounter, seed=seed, bots=bots, state=state)

    @property
    def game(self) -> AnyGame:
        return find_game(self.game_name)

    @property
    def start(self) -> State:
        """Shared, so play only on a clone of it."""
        return _decoded(self.game_name, self.state_json)

    @property
    def styles(self) -> tuple[str, ...]:
        return self.pilot.styles if self.pilot else ()

    def tactics(self) -> tuple[Tactics, Tactics]:
        """The party's and the enemies'."""
        game, bots, styles = self.game, self.bots, self.styles
        return make_tactics(bots.party, game, styles), make_tactics(bots.enemies, game, styles)

    def ways_of_playing(self) -> list[str]:
        """The party's and the enemies' tactics, with the pilot's styles in place of the default."""
        named = [self.bots.party, self.bots.enemies]
        return [
            one if name == DEFAULT else name for name, one in zip(named, self.styles or named, strict=True)
        ]

    def describe_tactics(self) -> str:
        meanings = tactics_of(self.game)
        party, enemies = (f"{name} tactics ({meanings[name]})" for name in self.ways_of_playing())
        used = f"The party uses {party}, and the enemies use {enemies}."
        said = f"Both sides use {party}." if party == enemies else used
        if self.pilot and self.styles and {self.bots.party, self.bots.enemies} & {DEFAULT, LOOK_AHEAD}:
            return (
                f"{said} A pilot of {self.pilot.fights} fights chose among {listed(list(self.game.styles))}."
            )
        return said

    def opening(self, number: int) -> State:
        """The state that one fight starts from, to play on."""
        if not self.is_rolled:
            return clone(self.start)
        state: State = self.game.start(mustered(_sheet(self.encounter_json), self.seed_of(number)))
        schedule_the_hidden(state)
        return state

    def seed_of(self, number: int) -> str:
        return f"{self.seed}/{number}"

    def generator(self, number: int) -> "TapeReader":
        """All the luck of one fight, whichever process plays it. Fights are numbered from 1."""
        return TapeReader(Tape(self.seed_of(number)))


class TapeReader(Random):
    """A tape, for whatever takes a generator."""

    def __init__(self, tape: Tape) -> None:
        super().__init__(0)
        self.tape = tape

    def random(self) -> float:
        return self.tape.fraction()


@lru_cache(maxsize=64)
def _sheet(encounter_json: str) -> Any:
    return encounter_from_data(json.loads(encounter_json)).sheet


@lru_cache(maxsize=256)
def _decoded(game_name: str, state_json: str) -> State:
    state: State = find_game(game_name).codec.load(json.loads(state_json))
    return state
