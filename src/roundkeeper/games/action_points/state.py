"""The state of a fight."""

from dataclasses import dataclass, field
from typing import Final

from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.phases import Contender, Phases, Timed, Turns, squares_of
from roundkeeper.engine.squares import Square
from roundkeeper.engine.state import Combatant
from roundkeeper.games.action_points.catalogue import (
    ARMOR,
    ATTACK,
    DEFENSE,
    FINESSE,
    MIGHT,
    SPIRIT,
    STATS,
    Catalogue,
    Effect,
    Item,
    Settings,
    Weapon,
)

ORDINARY: Final = 7
PHASES: Final = Phases(
    STATS,
    rounds="A2",
    order="A21",
    passing="A23",
    adjusting="A5",
    reset="A1",
    clearing="A8",
    counting="A9",
    effects="A34",
    doses="A35",
    ap="A10",
    ending="A33",
)


def no_adjustments() -> list[int]:
    return [0] * len(STATS)


@dataclass(frozen=True)
class Sheet:
    """What a character is made of (A15)."""

    finesse: int = ORDINARY
    might: int = ORDINARY
    spirit: int = ORDINARY
    health: int = 1
    armor: int = 0
    attack: int = 0
    defense: int = 0
    actions: tuple[str, ...] = ()
    """The keys of its actions and spells, those that everyone has included."""
    uses_items: bool = True
    coins: int = 0


@dataclass
class Carried:
    item: Item = field(default_factory=Item)
    count: int = 1


@dataclass
class Running(Timed):
    effect: Effect = field(default_factory=Effect)


@dataclass
class Fighter(Contender):
    """Its tracks (A4) are those of `STATS`, and its AP counter is green or red (A12)."""

    sheet: Sheet = field(default_factory=Sheet)
    health: int = 1
    weapon: Weapon = field(default_factory=Weapon)
    spare_weapons: list[Weapon] = field(default_factory=list)
    items: list[Carried] = field(default_factory=list)
    effects: list[Running] = field(default_factory=list)
    adjusted_by: list[str] = field(default_factory=list)
    """The sources of this turn's adjustments, kept only where repeats do not stack."""
    used_this_turn: dict[str, int] = field(default_factory=dict)
    used_this_fight: dict[str, int] = field(default_factory=dict)

    def modified(self, score: int) -> int:
        return max(1, self.track(score))

    def running(self, effect: str) -> Running | None:
        for running in self.effects:
            if running.effect.name == effect:
                return running
        return None

    def tally(self) -> list[int]:
        sheet, totals = self.sheet, no_adjustments()
        totals[ATTACK], totals[DEFENSE], totals[ARMOR] = sheet.attack, sheet.defense, sheet.armor
        totals[FINESSE], totals[MIGHT], totals[SPIRIT] = sheet.finesse, sheet.might, sheet.spirit
        sources = [carried.item.adjustments for carried in self.items]
        sources += [running.effect.adjustments for running in self.effects]
        sources.append(self.weapon.adjustments)
        for adjustments in sources:
            for adjustment in adjustments:
                totals[adjustment.stat] += adjustment.amount
        return totals

    def recount(self) -> None:
        """Call after any change of sheet, gear or effects."""
        self.lasting = self.tally()

    def stock(self) -> list[str]:
        return [one.item.name for one in self.items if one.item.consumed for _ in range(one.count)]

    def drop_stock(self) -> None:
        self.items = [one for one in self.items if not one.item.consumed]

    def mask(self) -> None:
        # Everyone sees effects and until-Reset adjustments arrive, so those stay.
        self.sheet = Sheet(health=LARGEST_NUMBER, might=LARGEST_NUMBER if self.down else ORDINARY)
        self.health = 0 if self.down else LARGEST_NUMBER
        self.ap = 0 if self.down else 1
        self.weapon, self.spare_weapons, self.items = Weapon(), [], []
        self.used_this_turn, self.used_this_fight = {}, {}
        self.healing_received = self.spent = 0
        for running in self.effects:
            running.turns = 1
        self.recount()


@dataclass
class Battle(Turns):
    settings: Settings = field(default_factory=Settings)
    catalogue: Catalogue = field(default_factory=Catalogue)
    fighters: dict[str, Fighter] = field(default_factory=dict)
    moved: bool = False
    acted: bool = False

    def combatants(self) -> list[Combatant]:
        return list(self.fighters.values())

    def contender(self, who: str) -> Contender:
        return self.fighters[who]

    def taken_squares(self, mover: Contender | None) -> list[Square]:
        return squares_of(
            [other for other in self.fighters.values() if other is not mover and other.standing()]
        )

    def forget_go(self) -> None:
        self.moved = self.acted = False

    def quick_copy(self) -> "Battle":
        return _copy_battle(self)


# The rest of this file is written by scripts/write_copies.py.


def _copy_carried(old: Carried) -> Carried:
    new = Carried.__new__(Carried)
    new.item = old.item
    new.count = old.count
    return new


def _copy_running(old: Running) -> Running:
    new = Running.__new__(Running)
    new.turns = old.turns
    new.source = old.source
    new.effect = old.effect
    return new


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
    new.at = old.at
    new.down = old.down
    new.dead = old.dead
    new.lasting = old.lasting.copy()
    new.until_reset = old.until_reset.copy()
    new.ap = old.ap
    new.free_steps_green = old.free_steps_green
    new.done = old.done
    new.rolled_in_turn = old.rolled_in_turn
    new.sheet = old.sheet
    new.health = old.health
    new.weapon = old.weapon
    new.spare_weapons = old.spare_weapons.copy()
    new.items = [_copy_carried(item) for item in old.items]
    new.effects = [_copy_running(item) for item in old.effects]
    new.adjusted_by = old.adjusted_by.copy()
    new.used_this_turn = old.used_this_turn.copy()
    new.used_this_fight = old.used_this_fight.copy()
    return new


def _copy_battle(old: Battle) -> Battle:
    new = Battle.__new__(Battle)
    new.round = old.round
    new.actions = old.actions
    new.extra_rounds = old.extra_rounds
    new.outcome = old.outcome
    new.finished = old.finished
    new.scene = old.scene
    new.conditions = old.conditions
    new.scenery = old.scenery
    new.grid = old.grid
    new.awaiting_ap = old.awaiting_ap
    new.action_round = old.action_round
    new.stirred = old.stirred
    new.have_gone = old.have_gone.copy()
    new.current = old.current
    new.yet_to_go = old.yet_to_go.copy()
    new.settings = old.settings
    new.catalogue = old.catalogue
    new.fighters = {key: _copy_fighter(item) for key, item in old.fighters.items()}
    new.moved = old.moved
    new.acted = old.acted
    return new
