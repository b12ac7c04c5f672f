"""The state of a Paper Story fight."""

from dataclasses import dataclass, field
from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.engine.codec import clone
from roundkeeper.engine.state import PARTY, Combatant, State
from roundkeeper.games.paper_story.records import (
    Dose,
    Gear,
    Library,
    Perk,
    Quirk,
    Settings,
    Sheet,
    Technique,
    TerrainKind,
)
from roundkeeper.games.paper_story.terms import BOOSTED, COOLING, DAZED, STUNNED, WEAKENED
from roundkeeper.games.paper_story.uses import Use

# The stages of a fight.
INITIATIVE: Final = 0
SURPRISE: Final = 1
ROUNDS: Final = 2

CERTAIN: Final = 6
"""The level of a Status that no d6 can beat."""
HEALTH: Final = "HP"
VISIBLE_QUIRKS: Final = ("Fly", "Elevation", "Hover")
_MASKED_HP: Final = 9999
_NO_DOSE: Final = Dose()


@mypyc_attr(acyclic=True)
@dataclass(init=False)
class Status:
    dose: Dose
    level: int
    turns: int
    source: str
    """The charmer, or the foe that it is Provoked at."""
    fresh: bool
    """It arrived during its bearer's turn, which therefore does not count."""

    # Written out for the same reason as those of `uses.py`.
    def __init__(
        self, dose: Dose = _NO_DOSE, level: int = 1, turns: int = 1, source: str = "", fresh: bool = False
    ) -> None:
        self.dose = dose
        self.level = level
        self.turns = turns
        self.source = source
        self.fresh = fresh


@dataclass
class Fighter(Combatant):
    sheet: Sheet = field(default_factory=Sheet)
    group: str = PARTY
    camp: str = PARTY
    """Allies share a camp, and so does all of a group."""
    hp: int = 1
    fp: int = 0
    sp: int = 0
    coins: int = 0
    experience: int = 0
    """A character's so far, or what an enemy is worth."""
    items: list[Technique] = field(default_factory=list)
    statuses: list[Status] = field(default_factory=list)
    knocked_out: bool = False
    fled: bool = False
    aloft: bool = False
    power_up: Gear | None = None
    power_up_hits: int = 0
    counter: Use | None = None
    minion_grade: int = 0
    """What a minion scores in place of rolling; 0 for anyone else."""

    # The sheet's own together with those of equipment and Items, kept by `perks.refresh`.
    quirks: tuple[Quirk, ...] = ()
    perks: tuple[Perk, ...] = ()

    # This round.
    had_turn: bool = False
    missed_turn: bool = False
    reeling: bool = False
    """Its Stun roll failed, which holds until its next turn starts."""
    defended: bool = False
    block: int = 0
    dodges: int = 0
    dodging: tuple[str, ...] = ()
    guard_defense: int = 0
    was_stylish: bool = False
    readied: tuple[str, ...] = ()
    """The routine questions that its player has said yes to in advance."""
    helpers: tuple[str, ...] = ()

    # Until a rest.
    first_aids: int = 0
    cheers: int = 0
    appeals: int = 0
    recoveries: int = 0
    """How often Resilient has worked."""
    felled_by_weakness: bool = False
    shrugged_off: tuple[str, ...] = ()
    """The attacks that everyone has seen it ignore."""

    def standing(self) -> bool:
        return not (self.knocked_out or self.fled or self.hidden or self.removed)

    def in_line(self) -> bool:
        return not (self.fled or self.hidden or self.removed)

    def is_player(self) -> bool:
        """Whether it makes checks. Enemies (S73) and minions never do."""
        return self.side == PARTY and not self.minion_grade

    def techniques(self) -> tuple[Technique, ...]:
        own = self.sheet.techniques
        return own if self.power_up is None else own + self.power_up.techniques

    def status(self, name: str, about: str = "") -> Status | None:
        """The instance in force: like Statuses never add up."""
        highest: Status | None = None
        for status in self.statuses:
            matches = status.dose.name == name and (not about or status.dose.about == about)
            if matches and (highest is None or status.level > highest.level):
                highest = status
        return highest

    def level(self, name: str, about: str = "") -> int:
        status = self.status(name, about) if self.statuses else None
        return 0 if status is None else status.level

    def settled_level(self, name: str) -> int:
        """Not counting what arrived in this very turn."""
        level = 0
        for status in self.statuses:
            if status.dose.name == name and not status.fresh:
                level = max(level, status.level)
        return level

    def boost(self, ability: str) -> int:
        return self.level(BOOSTED, ability) - self.level(WEAKENED, ability) if self.statuses else 0

    def quirk(self, name: str, tag: str = "") -> Quirk | None:
        for quirk in self.quirks:
            if quirk.name == name and (not tag or quirk.tag == tag):
                return quirk
        return None

    def has(self, name: str) -> bool:
        return self.quirk(name) is not None

    def can_rise(self) -> bool:
        return self.has("Fly") or self.has("Elevation")

    def unready(self, key: str) -> None:
        if self.readied:
            self.readied = tuple([other for other in self.readied if other != key])

    def is_reeling(self) -> bool:
        """Whether Steady is the only action left to it."""
        return bool(self.statuses) and (self.level(DAZED) > 0 or (self.reeling and self.level(STUNNED) > 0))

    def can_defend(self) -> bool:
        if not self.is_player() or not self.standing():
            return False
        return not self.is_reeling() and self.level(STUNNED) < CERTAIN

    def copy(self) -> "Fighter":
        copy = Fighter.__new__(Fighter)
        copy.id, copy.name, copy.base_name, copy.side = self.id, self.name, self.base_name, self.side
        copy.hidden, copy.removed, copy.revealed = self.hidden, self.removed, self.revealed
        copy.damage_dealt, copy.damage_taken = self.damage_dealt, self.damage_taken
        copy.healing_received, copy.spent, copy.falls = self.healing_received, self.spent, self.falls
        copy.sheet, copy.group, copy.camp, copy.hp = self.sheet, self.group, self.camp, self.hp
        copy.fp, copy.sp, copy.coins, copy.experience = self.fp, self.sp, self.coins, self.experience
        copy.knocked_out, copy.fled, copy.aloft = self.knocked_out, self.fled, self.aloft
        copy.power_up, copy.power_up_hits = self.power_up, self.power_up_hits
        copy.minion_grade, copy.quirks, copy.perks = self.minion_grade, self.quirks, self.perks
        copy.had_turn, copy.missed_turn, copy.reeling = self.had_turn, self.missed_turn, self.reeling
        copy.defended, copy.block, copy.dodges = self.defended, self.block, self.dodges
        copy.dodging, copy.guard_defense = self.dodging, self.guard_defense
        copy.was_stylish, copy.readied, copy.helpers = self.was_stylish, self.readied, self.helpers
        copy.first_aids, copy.cheers, copy.appeals = self.first_aids, self.cheers, self.appeals
        copy.recoveries, copy.felled_by_weakness = self.recoveries, self.felled_by_weakness
        copy.shrugged_off = self.shrugged_off
        copy.items = self.items.copy()
        copy.statuses = [
            Status(one.dose, one.level, one.turns, one.source, one.fresh) for one in self.statuses
        ]
        copy.counter = None if self.counter is None else clone(self.counter)
        return copy

    def mask(self) -> None:
        self.quirks = tuple([quirk for quirk in self.quirks if quirk.name in VISIBLE_QUIRKS])
        self.sheet = Sheet(max_hp=_MASKED_HP, quirks=self.quirks)
        self.hp, self.fp, self.coins, self.experience = _MASKED_HP, 0, 0, 0
        self.items, self.perks, self.power_up, self.spent = [], (), None, 0
        self.statuses = [status for status in self.statuses if status.dose.name != COOLING]


@dataclass
class Group:
    name: str = PARTY
    side: str = PARTY
    members: list[str] = field(default_factory=list)
    """Front to back. The knocked out keep their place."""
    parent: str = ""
    """The group that it was divided from."""
    rejoins_in_round: int = 0

    def copy(self) -> "Group":
        copy = Group.__new__(Group)
        copy.name, copy.side, copy.parent = self.name, self.side, self.parent
        copy.rejoins_in_round = self.rejoins_in_round
        copy.members = self.members.copy()
        return copy


@dataclass
class Terrain:
    kind: TerrainKind = field(default_factory=TerrainKind)
    level: int = 1
    turns: int = 0
    """0 if it lasts."""
    group: str = ""
    """With `spot`, the place that it covers; empty if it covers everyone."""
    spot: int = 0
    age: int = 0


@dataclass
class Story(State):
    settings: Settings = field(default_factory=Settings)
    library: Library = field(default_factory=Library)
    fighters: dict[str, Fighter] = field(default_factory=dict)
    groups: list[Group] = field(default_factory=list)
    """In the order that they act."""
    camps: dict[str, str] = field(default_factory=dict)
    """The camp of each group that has allies."""
    terrains: list[Terrain] = field(default_factory=list)
    stage: int = INITIATIVE

    # The turn.
    current: str = ""
    choosing: bool = False
    """The current fighter still has an action to choose."""
    actions_taken: int = 0
    free_actions: tuple[str, ...] = ()
    compelled: str = ""
    """The only one whom the current fighter may attack."""
    next_up: list[str] = field(default_factory=list)
    """Turns that come out of order: First Strikes, the revived, the GM's gifts."""
    exposed: list[str] = field(default_factory=list)
    """Players who failed Initiative, and have not yet been attacked for it."""

    # The enemy phase.
    declared: list[Use] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)
    """Enemies whose turns end once what they declared is resolved."""

    delayed: list[Use] = field(default_factory=list)
    casualties: bool = True
    """Someone has dropped out since the last look for a winner."""
    shown: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """What the fight has given away of each kind of enemy: Defense, HEALTH, Contact, a Weakness's tag."""

    def combatants(self) -> list[Combatant]:
        return list(self.fighters.values())

    def quick_copy(self) -> "Story":
        """A simulated fight is so short that the general way of copying would be a sixth of it."""
        copy = Story.__new__(Story)
        copy.round, copy.actions, copy.extra_rounds = self.round, self.actions, self.extra_rounds
        copy.outcome, copy.finished, copy.settings = self.outcome, self.finished, self.settings
        copy.library, copy.stage, copy.current = self.library, self.stage, self.current
        copy.choosing, copy.actions_taken = self.choosing, self.actions_taken
        copy.free_actions, copy.compelled = self.free_actions, self.compelled
        copy.casualties = self.casualties
        copy.fighters = {who.id: who.copy() for who in self.fighters.values()}
        copy.groups = [group.copy() for group in self.groups]
        copy.camps, copy.shown = self.camps.copy(), self.shown.copy()
        copy.next_up = self.next_up.copy()
        copy.exposed = self.exposed.copy()
        copy.unfinished = self.unfinished.copy()
        copy.terrains = [clone(terrain) for terrain in self.terrains]
        copy.declared = [clone(use) for use in self.declared]
        copy.delayed = [clone(use) for use in self.delayed]
        return copy

    def group(self, name: str) -> Group:
        for group in self.groups:
            if group.name == name:
                return group
        raise KeyError(name)

    def line(self, who: Fighter) -> list[Fighter]:
        """The members of its group, front to back."""
        return [self.fighters[member] for member in self.group(who.group).members]

    def everyone(self) -> list[Fighter]:
        """All who are in a line, standing or not, in the order of play."""
        return [self.fighters[member] for group in self.groups for member in group.members]

    def show(self, who: Fighter, secret: str) -> None:
        """Anyone watching could now tell this of it, and so of its copies."""
        if who.side != PARTY:
            known = self.shown.get(who.base_name, ())
            if secret not in known:
                self.shown[who.base_name] = known + (secret,)  # noqa: RUF005 (compiled, unpacking is slower)

    def allies(self, who: Fighter) -> list[Fighter]:
        return [other for other in self.everyone() if other.camp == who.camp and other is not who]

    def foes(self, who: Fighter) -> list[Fighter]:
        """Those standing, in the order of play."""
        found = []
        for group in self.groups:
            if group.name == who.group:
                continue
            for member in group.members:
                other = self.fighters[member]
                if other.camp != who.camp and not other.knocked_out:
                    found.append(other)
        return found
