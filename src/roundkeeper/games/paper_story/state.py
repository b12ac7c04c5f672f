"""The state of a Paper Story fight."""

from dataclasses import dataclass, field
from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.engine.codec import clone
from roundkeeper.engine.state import PARTY, Combatant, State
from roundkeeper.games.paper_story.records import (
    Dose,
    Drip,
    Gear,
    Improvisation,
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
RESISTANCE: Final = "Status resistance"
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
    drips: tuple[Drip, ...] = ()
    initiative: int = -1
    """Its Grades, once it has rolled."""
    initiative_sp: int = 0
    """What that roll did to its SP, for when the GM has it rolled again."""
    changed_gear: bool = False
    mirages: int = 0
    mirage_turns: int = 0
    tattled: int = 0
    """The most Grades that a Tattle has given it."""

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
    braced: bool = False
    """What its Guard action gave holds past the round's end, until its next turn."""
    sidelined: bool = False
    """A Status has taken this turn from it."""
    was_stylish: bool = False
    readied: tuple[str, ...] = ()
    """The routine questions that its player has said yes to in advance."""
    helpers: tuple[str, ...] = ()
    lent_dice: int = 0
    """What allies' Magic adds to its next action."""
    lent_nudges: int = 0

    # Until a rest.
    first_aids: int = 0
    cheers: int = 0
    appeals: int = 0
    reworks: int = 0
    """The Crafts checks made on its unfinished work."""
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

    def is_helpless(self) -> bool:
        """It is reeling, or so Stunned that no die need say so."""
        return self.is_reeling() or self.level(STUNNED) >= CERTAIN

    def can_defend(self) -> bool:
        return self.is_player() and self.standing() and not self.is_helpless()

    def stock(self) -> list[str]:
        return [item.name for item in self.items]

    def drop_stock(self) -> None:
        self.items = []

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
    fresh: bool = False
    """It was laid this round, which does not count."""
    overlays: bool = False
    """Like ones laid earlier on its spot have no effect while it lasts."""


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
    improvised: tuple[Improvisation, ...] = ()
    casualties: bool = True
    """Someone has dropped out since the last look for a winner."""
    shown: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """What the fight has given away of each kind of enemy, such as Defense, or an attack's key."""

    def combatants(self) -> list[Combatant]:
        return list(self.fighters.values())

    def edition_name(self) -> str:
        return self.settings.edition

    def quick_copy(self) -> "Story":
        """A simulated fight is so short that the general way of copying would be up to a fifth of it."""
        return _copy_story(self)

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


# The rest of this file is written by scripts/write_copies.py.


def _copy_status(old: Status) -> Status:
    new = Status.__new__(Status)
    new.dose = old.dose
    new.level = old.level
    new.turns = old.turns
    new.source = old.source
    new.fresh = old.fresh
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
    new.sheet = old.sheet
    new.group = old.group
    new.camp = old.camp
    new.hp = old.hp
    new.fp = old.fp
    new.sp = old.sp
    new.coins = old.coins
    new.experience = old.experience
    new.items = old.items.copy()
    new.statuses = [_copy_status(item) for item in old.statuses]
    new.knocked_out = old.knocked_out
    new.fled = old.fled
    new.aloft = old.aloft
    new.power_up = old.power_up
    new.power_up_hits = old.power_up_hits
    new.counter = None if old.counter is None else clone(old.counter)
    new.minion_grade = old.minion_grade
    new.drips = old.drips
    new.initiative = old.initiative
    new.initiative_sp = old.initiative_sp
    new.changed_gear = old.changed_gear
    new.mirages = old.mirages
    new.mirage_turns = old.mirage_turns
    new.tattled = old.tattled
    new.quirks = old.quirks
    new.perks = old.perks
    new.had_turn = old.had_turn
    new.missed_turn = old.missed_turn
    new.reeling = old.reeling
    new.defended = old.defended
    new.block = old.block
    new.dodges = old.dodges
    new.dodging = old.dodging
    new.guard_defense = old.guard_defense
    new.braced = old.braced
    new.sidelined = old.sidelined
    new.was_stylish = old.was_stylish
    new.readied = old.readied
    new.helpers = old.helpers
    new.lent_dice = old.lent_dice
    new.lent_nudges = old.lent_nudges
    new.first_aids = old.first_aids
    new.cheers = old.cheers
    new.appeals = old.appeals
    new.reworks = old.reworks
    new.recoveries = old.recoveries
    new.felled_by_weakness = old.felled_by_weakness
    new.shrugged_off = old.shrugged_off
    return new


def _copy_group(old: Group) -> Group:
    new = Group.__new__(Group)
    new.name = old.name
    new.side = old.side
    new.members = old.members.copy()
    new.parent = old.parent
    new.rejoins_in_round = old.rejoins_in_round
    return new


def _copy_terrain(old: Terrain) -> Terrain:
    new = Terrain.__new__(Terrain)
    new.kind = old.kind
    new.level = old.level
    new.turns = old.turns
    new.group = old.group
    new.spot = old.spot
    new.age = old.age
    new.fresh = old.fresh
    new.overlays = old.overlays
    return new


def _copy_story(old: Story) -> Story:
    new = Story.__new__(Story)
    new.round = old.round
    new.actions = old.actions
    new.extra_rounds = old.extra_rounds
    new.outcome = old.outcome
    new.finished = old.finished
    new.scene = old.scene
    new.conditions = old.conditions
    new.scenery = old.scenery
    new.settings = old.settings
    new.library = old.library
    new.fighters = {key: _copy_fighter(item) for key, item in old.fighters.items()}
    new.groups = [_copy_group(item) for item in old.groups]
    new.camps = old.camps.copy()
    new.terrains = [_copy_terrain(item) for item in old.terrains]
    new.stage = old.stage
    new.current = old.current
    new.choosing = old.choosing
    new.actions_taken = old.actions_taken
    new.free_actions = old.free_actions
    new.compelled = old.compelled
    new.next_up = old.next_up.copy()
    new.exposed = old.exposed.copy()
    new.declared = [clone(item) for item in old.declared]
    new.unfinished = old.unfinished.copy()
    new.delayed = [clone(item) for item in old.delayed]
    new.improvised = old.improvised
    new.casualties = old.casualties
    new.shown = old.shown.copy()
    return new
