"""The state of a fight."""

from dataclasses import dataclass, field
from typing import Final

from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.squares import NOWHERE, Grid, Square
from roundkeeper.engine.state import Combatant, State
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


@dataclass
class Carried:
    item: Item = field(default_factory=Item)
    count: int = 1


@dataclass
class Running:
    """A long-term effect on its bearer."""

    effect: Effect = field(default_factory=Effect)
    turns: int = 1
    source: str = ""
    """The id of whoever caused it, if anyone did."""


@dataclass
class Fighter(Combatant):
    sheet: Sheet = field(default_factory=Sheet)
    at: Square = NOWHERE
    health: int = 1
    down: bool = False
    dead: bool = False
    weapon: Weapon = field(default_factory=Weapon)
    spare_weapons: list[Weapon] = field(default_factory=list)
    items: list[Carried] = field(default_factory=list)
    effects: list[Running] = field(default_factory=list)
    lasting: list[int] = field(default_factory=no_adjustments)
    """Where each stat stands after a Reset: the sheet, gear and long-term effects. `recount` keeps it."""
    until_reset: list[int] = field(default_factory=no_adjustments)
    adjusted_by: list[str] = field(default_factory=list)
    """The sources of this turn's adjustments, kept only where repeats do not stack."""
    ap: int = 0
    free_steps_green: bool = False
    """The colour of the AP counter (A12)."""
    done: bool = False
    """It passes for the rest of the turn."""
    rolled_in_turn: int = 0
    used_this_turn: dict[str, int] = field(default_factory=dict)
    used_this_fight: dict[str, int] = field(default_factory=dict)

    def lost(self) -> bool:
        return self.dead

    def standing(self) -> bool:
        return not (self.down or self.hidden or self.removed)

    def in_play(self) -> bool:
        """Whether it can be aimed at, standing or down."""
        return not (self.dead or self.hidden or self.removed)

    def can_go(self) -> bool:
        return self.ap > 0 and not self.done and self.standing()

    def track(self, stat: int) -> int:
        """Where the counter stands on a stat's track (A4)."""
        return self.lasting[stat] + self.until_reset[stat]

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
class Battle(State):
    """`round` counts turns, each an Action Phase and a Reset; `action_round` counts the Rounds in one."""

    settings: Settings = field(default_factory=Settings)
    catalogue: Catalogue = field(default_factory=Catalogue)
    grid: Grid | None = None
    fighters: dict[str, Fighter] = field(default_factory=dict)
    awaiting_ap: bool = True
    """The fight is opening, or the Reset has come to its last step."""
    action_round: int = 0
    stirred: bool = False
    """Someone has moved or acted in this Round, so it is not the last."""
    have_gone: list[str] = field(default_factory=list)
    current: str = ""
    yet_to_go: list[str] = field(default_factory=list)
    moved: bool = False
    acted: bool = False

    def round_of_next_step(self) -> int:
        return self.round + 1 if self.awaiting_ap else self.round

    def combatants(self) -> list[Combatant]:
        return list(self.fighters.values())
