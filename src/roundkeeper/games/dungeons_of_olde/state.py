"""The state of a fight."""

from dataclasses import dataclass, field
from typing import Final

from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.phases import Contender, Phases, Timed, Turns, squares_of
from roundkeeper.engine.squares import NOWHERE, Square
from roundkeeper.engine.state import Combatant
from roundkeeper.games.dungeons_of_olde.catalogue import (
    ATTACK,
    BRAWN,
    DEFENSE,
    FINESSE,
    FREE_STEPS,
    HIGHEST_STAT,
    NERVE,
    ORDINARY,
    RESTRAINED,
    SAVVY,
    STUNNED,
    TRACKS,
    UNARMED,
    Catalogue,
    Effect,
    Guard,
    Item,
    Settings,
    Weapon,
)
from roundkeeper.games.dungeons_of_olde.edition import STILL, OldeEdition
from roundkeeper.games.dungeons_of_olde.editions import edition_under

UPRIGHT: Final = 0
KNEELING: Final = 1
"""Or sitting."""
PRONE: Final = 2

PHASES: Final = Phases(
    TRACKS,
    rounds="D1",
    order="D16",
    passing="D17",
    adjusting="D2",
    reset="D1",
    clearing="D3",
    counting="D7",
    effects="D7",
    doses="D7",
    ap="D4",
    ending="D7",
)


@dataclass(frozen=True)
class Sheet:
    """What a character is made of."""

    brawn: int = ORDINARY
    finesse: int = ORDINARY
    savvy: int = ORDINARY
    nerve: int = ORDINARY
    hp: int = 1
    mana: int = 0
    divinity: int = 0
    free_steps: int = 2
    attack: int = 0
    defense: int = 0
    """Where those tracks start, if the GM has moved that."""
    kind: str = ""
    armor: Guard = field(default_factory=Guard)
    helm: bool = False
    shield: Guard = field(default_factory=Guard)
    skills: dict[str, int] = field(default_factory=dict)
    """Each rank as its bonus, with those that a package or a set gives."""
    abilities: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    coins: int = 0
    character_points: int = 0
    costs: tuple[tuple[str, int], ...] = ()
    """For a hero, what its CP went on."""
    choices: tuple[str, ...] = ()
    """What its array or package still leaves to choose."""


@dataclass
class Carried:
    item: Item = field(default_factory=Item)
    count: int = 1


@dataclass
class Running(Timed):
    """With `turns` 0 it is not counted down."""

    effect: Effect = field(default_factory=Effect)
    challenge: int = 0


@dataclass
class Dropped:
    id: str = ""
    weapon: Weapon = field(default_factory=Weapon)
    at: Square = NOWHERE


@dataclass
class Fighter(Contender):
    sheet: Sheet = field(default_factory=Sheet)
    hp: int = 1
    dying: bool = False
    posture: int = UPRIGHT
    power: list[int] = field(default_factory=list)
    """What is left of its Mana and its Divinity."""
    weapon: Weapon = field(default_factory=Weapon)
    spare_weapons: list[Weapon] = field(default_factory=list)
    unloaded: list[str] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)
    """Both by the names of weapons."""
    ammunition: int = 0
    items: list[Carried] = field(default_factory=list)
    effects: list[Running] = field(default_factory=list)
    hindrances: int = 0
    surprised: bool = False
    began_with: int = 0
    """Its AP at the start of this turn."""
    exerted: bool = False
    """It has spent AP in this turn."""
    bindable_to: int = 0
    """Its HP before the last fight, until its wounds have been bound (D46)."""
    cp_earned: int = 0

    def can_go(self) -> bool:
        return self.ap > 0 and not self.done and not self.hindrances & STUNNED and self.standing()

    def is_helpless(self) -> bool:
        """Whether it makes no Defense roll (D44, D48)."""
        return self.down or bool(self.hindrances & (STUNNED | RESTRAINED))

    def is_bloodied(self) -> bool:
        """Or worse (D44)."""
        return 2 * self.hp < self.sheet.hp

    def modified(self, stat: int) -> int:
        """D13."""
        value = self.track(stat)
        return 1 if value < 1 else HIGHEST_STAT if value > HIGHEST_STAT else value

    def short_of(self, minimum: int) -> int:
        """How much Brawn it lacks."""
        lack = minimum - self.modified(BRAWN)
        return lack if lack > 0 else 0

    def most_power(self) -> list[int]:
        return [self.sheet.mana, self.sheet.divinity]

    def running(self, effect: str) -> Running | None:
        for running in self.effects:
            if running.effect.name == effect:
                return running
        return None

    def tally(self) -> list[int]:
        sheet, totals = self.sheet, [0] * len(TRACKS)
        totals[BRAWN], totals[FINESSE], totals[SAVVY] = sheet.brawn, sheet.finesse, sheet.savvy
        totals[NERVE], totals[FREE_STEPS] = sheet.nerve, sheet.free_steps
        totals[ATTACK], totals[DEFENSE] = sheet.attack, sheet.defense
        sources = [carried.item.adjustments for carried in self.items]
        for adjustments in sources + [running.effect.adjustments for running in self.effects]:
            for adjustment in adjustments:
                totals[adjustment.stat] += adjustment.amount
        # D32
        totals[FINESSE] -= max(0, sheet.armor.minimum - max(1, totals[BRAWN] + self.until_reset[BRAWN]))
        return totals

    def recount(self) -> None:
        """Call after any change of sheet, gear, effects or Brawn."""
        self.lasting, self.hindrances = self.tally(), 0
        for running in self.effects:
            self.hindrances |= running.effect.hindrances

    def stock(self) -> list[str]:
        return [one.item.name for one in self.items if one.item.consumed for _ in range(one.count)]

    def drop_stock(self) -> None:
        self.items = [one for one in self.items if not one.item.consumed]

    def mask(self) -> None:
        # Everyone sees conditions, postures and until-Reset adjustments arrive, so those stay.
        self.sheet = Sheet(hp=LARGEST_NUMBER)
        self.hp = self.bindable_to = 0 if self.down else LARGEST_NUMBER
        self.ap = self.began_with = 0 if self.down else 1
        self.weapon, self.spare_weapons, self.items, self.power = UNARMED, [], [], [0, 0]
        self.healing_received = self.spent = self.ammunition = 0
        for running in self.effects:
            running.turns, running.challenge = 1, 0
        self.recount()


@dataclass
class Crisis(Turns):
    settings: Settings = field(default_factory=Settings)
    catalogue: Catalogue = field(default_factory=Catalogue)
    fighters: dict[str, Fighter] = field(default_factory=dict)
    dropped: list[Dropped] = field(default_factory=list)
    drops: int = 0

    # The go in progress.
    freed: bool = False
    """Free Steps were taken."""
    gait: int = STILL
    squares_moved: int = 0
    ap_spent: int = 0
    reloaded: bool = False
    acted: bool = False
    intent: str = ""
    """Whom it means to attack, while it chooses how."""
    responder: str = ""
    """Who may answer the attack that has just been made."""
    responder_lost: int = 0

    def combatants(self) -> list[Combatant]:
        return list(self.fighters.values())

    def contender(self, who: str) -> Contender:
        return self.fighters[who]

    def taken_squares(self, mover: Contender | None) -> list[Square]:
        return squares_of([one for one in self.fighters.values() if one.standing() and one is not mover])

    def forget_go(self) -> None:
        self.freed = self.reloaded = self.acted = False
        self.gait = self.squares_moved = self.ap_spent = self.responder_lost = 0
        self.intent = self.responder = ""

    def quick_copy(self) -> "Crisis":
        return _copy_crisis(self)

    def edition_name(self) -> str:
        return self.settings.edition

    def edition(self) -> OldeEdition:
        return edition_under(self.settings)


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
    new.challenge = old.challenge
    return new


def _copy_dropped(old: Dropped) -> Dropped:
    new = Dropped.__new__(Dropped)
    new.id = old.id
    new.weapon = old.weapon
    new.at = old.at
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
    new.hp = old.hp
    new.dying = old.dying
    new.posture = old.posture
    new.power = old.power.copy()
    new.weapon = old.weapon
    new.spare_weapons = old.spare_weapons.copy()
    new.unloaded = old.unloaded.copy()
    new.broken = old.broken.copy()
    new.ammunition = old.ammunition
    new.items = [_copy_carried(item) for item in old.items]
    new.effects = [_copy_running(item) for item in old.effects]
    new.hindrances = old.hindrances
    new.surprised = old.surprised
    new.began_with = old.began_with
    new.exerted = old.exerted
    new.bindable_to = old.bindable_to
    new.cp_earned = old.cp_earned
    return new


def _copy_crisis(old: Crisis) -> Crisis:
    new = Crisis.__new__(Crisis)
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
    new.dropped = [_copy_dropped(item) for item in old.dropped]
    new.drops = old.drops
    new.freed = old.freed
    new.gait = old.gait
    new.squares_moved = old.squares_moved
    new.ap_spent = old.ap_spent
    new.reloaded = old.reloaded
    new.acted = old.acted
    new.intent = old.intent
    new.responder = old.responder
    new.responder_lost = old.responder_lost
    return new
