"""What does not change in a fight: sheets, Techniques and equipment, worked out once when a file loads."""

from dataclasses import dataclass, field
from typing import Final

from roundkeeper.games.paper_story.terms import BAD_STATUSES, CURSED, MOST_SP, TUTORED

# Whom a Technique can reach.
MELEE: Final = "melee"
REACH: Final = "reach"
SAME_HEIGHT: Final = "selective"
AERIAL: Final = "aerial"
RANGED: Final = "ranged"
SURFACES: Final = "quake"
FLOOR: Final = "underfoot"

# Whom it is meant for.
FOE: Final = "foe"
ALLY: Final = "ally"
OTHER_ALLY: Final = "other ally"
ANYONE: Final = "anyone"
NOBODY: Final = "nobody"
"""It is not aimed: it covers the user, the user's allies or everyone."""

PLAIN_ATTACK: Final = "attack"
"""The key of the Technique that everyone has."""

# Where a Technique comes from (S84), beside `Badge` and `Power-Up`.
INNATE: Final = "Innate"
GEAR: Final = "Gear"

ENDLESS: Final = 1000
"""Of Scaling that has no limit."""


@dataclass(frozen=True)
class Placing:
    """Where a slot of Split stands in its Technique."""

    first: bool = False
    """It resolves before the main part."""
    strikes: tuple[int, ...] = ()
    """The places of the Strikes that it is given."""


@dataclass(frozen=True)
class Trait:
    """One trait of a Technique, as written."""

    name: str = ""
    copies: int = 1
    words: tuple[str, ...] = ()
    """What was preset in its brackets."""
    slots: tuple[tuple["Trait", ...], ...] = ()
    """The traits in its brackets: a random trait's slots, or the one list that Lacking and its like name."""
    doses: tuple["Dose", ...] = ()
    quirks: tuple["Quirk", ...] = ()
    """What Bestow gives."""
    placings: tuple[Placing, ...] = ()
    """One for each slot, if the slots are parts of the Technique."""


@dataclass(frozen=True)
class Quirk:
    """A Personal Trait."""

    name: str = ""
    tag: str = ""
    amount: int = 0
    riders: tuple[str, ...] = ()
    doses: tuple["Dose", ...] = ()


@dataclass(frozen=True)
class Perk:
    """One effect of Gear, a Badge, a Power-Up, an Item or a Terrain. `perks.py` has the vocabulary."""

    kind: str = ""
    amount: int = 1
    on: tuple[str, ...] = ()
    """The checks, Stats or elements that it is for; empty for all."""
    when: str = "always"
    only: tuple[Quirk, ...] = ()
    unless: tuple[Quirk, ...] = ()
    flat: bool = False
    fp: int = 0
    roll: int = 0
    rising: bool = False
    traits: tuple[Trait, ...] = ()
    quirks: tuple[Quirk, ...] = ()
    source: str = ""
    aimed: str = ""
    """On a Terrain: for attacks `from` it, `into` it or `both`. If empty, only a drawback works into it."""
    half: bool = False
    using: tuple[str, ...] = ()
    """What a Technique must be for it to apply. `perks.fits` reads these."""
    d6: bool = False
    """The amount is a number of dice."""
    doses: tuple["Dose", ...] = ()
    text: str = ""


@dataclass(frozen=True)
class Dose:
    """A Status as it is handed out."""

    name: str = ""
    level: int = 1
    turns: int = 1
    about: str = ""
    """The ability that is Boosted, Weakened or Disarmed, or the Personal Trait that is Cursed."""
    tags: tuple[str, ...] = ()
    taught: tuple[Trait, ...] = ()
    burdens: tuple[Trait, ...] = ()
    """The negative traits that Tutored forces."""
    perks: tuple[Perk, ...] = ()
    bound: bool = False
    """It ends together with its bearer's other bound Statuses."""
    fragile: bool = False
    """It ends when its bearer takes damage."""

    def is_bad(self) -> bool:
        if self.name == TUTORED:
            return not self.taught and bool(self.burdens)
        return self.name in BAD_STATUSES or self.name == CURSED

    def alters_traits(self) -> bool:
        return bool(self.perks) or self.name == CURSED


@dataclass(frozen=True)
class Blow:
    """The manner of some damage."""

    tags: tuple[str, ...] = ()
    piercing: bool = False
    floored: bool = False
    """It is a player's attack, which deals at least 1."""
    unpreventable: bool = False
    meets_immune: bool = False
    """Immune stops it even though it is Piercing."""
    touching: bool = False
    """Immune (Contact) stops it."""


@dataclass(frozen=True)
class Drip:
    """The shares of an effect that Drip-Feed has yet to deliver."""

    what: str = "HP"
    """`HP`, `FP`, or empty for levels of the Status."""
    share: int = 1
    left: int = 1
    from_round: int = 0
    dose: Dose = field(default_factory=Dose)


@dataclass(frozen=True)
class Extra:
    """Something that Star Power has added to one use of a Technique, and that needs no check."""

    kind: str = "status"
    """`status`, `end`, `HP` or `FP`."""
    dose: Dose = field(default_factory=Dose)
    on_user: bool = False
    on_targets: bool = True


@dataclass(frozen=True)
class Payload:
    """What an Item or an enemy's attack does. These simply work, with no checks."""

    strikes: tuple[int, ...] = ()
    doses: tuple[Dose, ...] = ()
    hp: int = 0
    fp: int = 0
    cures: bool = False
    revives: bool = False
    power_up: "Gear | None" = None
    item: bool = False
    text: str = ""
    """An effect left to the GM."""
    does: tuple[str, ...] = ()
    """Its rarer effects, which `payloads.py` names."""
    kinds: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    """If it takes a check after all, the Skills for it."""
    user_doses: tuple[Dose, ...] = ()
    outcomes: tuple["Technique", ...] = ()
    """What it turns out to be, for each total of one or more d6."""
    if_aloft: "Technique | None" = None
    """What a target in the air does first."""
    note: str = ""
    """Its rarer effects in words."""


@dataclass(frozen=True)
class Minion:
    """One of the things that a Technique was designed to summon."""

    name: str = ""
    count: int = 1
    grades: int = 1
    """The least Secondary result whose build points pay for them all."""
    sheet: "Sheet | None" = None
    in_front: bool = False


@dataclass(frozen=True)
class Plan:
    """A Technique's traits, flattened into what the pipeline reads."""

    name: str = ""
    traits: tuple[Trait, ...] = ()
    """Those in force: none is dormant, and no random slot is undecided."""
    payload: Payload | None = None
    strikes: tuple[int, ...] = ()
    """How a Multi-Strike was split."""
    primary_skill: str = "Coordination"
    secondary_skill: str = ""
    specialisations: int = 0
    plummets: bool = False
    blow: Blow = field(default_factory=Blow)
    reach: str = MELEE
    aims: str = FOE
    area: bool = False
    touches: bool = True
    harmless: bool = False
    hinders: bool = False
    open_ended: bool = False
    """It has no Auto result and no top one."""
    power: int = 0
    scaling: int = 0
    primary_shift: int = 0
    secondary_shift: int = 0
    commits_primary: bool = False
    commits_secondary: bool = False
    has_secondary: bool = False
    empower: int = 0
    lengthen: int = 0
    delay: int = 0
    team: int = 0
    homing: bool = False
    spills: bool = False
    on_fallen: bool = False
    """It can do something for the knocked out."""
    currency: str = "FP"
    minions: tuple[Minion, ...] = ()
    has_hooks: bool = True
    """Some trait has a part in play beyond its shape and its secondary effect."""
    source: str = INNATE
    solid: bool = False
    """It is a Solid Hit even on several targets."""
    auto: bool = False
    """It has an Auto result although it is open-ended."""
    drip: int = 0
    """The shares in which it delivers its healing, FP and levels; 0 if it does so at once."""
    counters_afar: bool = False
    """Held as a Counter, it fires on attacks that do not touch."""
    parts: tuple["Plan", ...] = ()
    """Its Split slots, each with targets of its own."""
    early: bool = False
    """As a part, it resolves before the main one."""
    omits: tuple[int, ...] = ()
    """The places of the Strikes that belong to other parts."""

    def hooked(self) -> tuple[Trait, ...]:
        """The traits worth asking for their hooks."""
        return self.traits if self.has_hooks else ()

    def copies(self, name: str) -> int:
        return sum(trait.copies for trait in self.traits if trait.name == name)

    def is_melee(self) -> bool:
        """Whether its user closes in on foot."""
        return self.reach in (MELEE, SAME_HEIGHT) and not self.harmless

    def is_item(self) -> bool:
        return self.payload is not None and self.payload.item

    def hostile(self) -> bool:
        return not self.harmless or self.hinders


@dataclass(frozen=True)
class Technique:
    """Something to use on a turn: a Technique, an enemy's attack or an Item."""

    key: str = PLAIN_ATTACK
    name: str = "Attack"
    cost: int = 0
    """In FP, before any other currency."""
    plan: Plan = field(default_factory=Plan)
    """With its random slots empty."""
    faces: tuple[Plan | None, ...] = ()
    """If it has random slots, the plan for each face of their die; None where it brings nothing."""
    written: tuple[Trait, ...] = ()
    bill: tuple[tuple[str, int], ...] = ()
    """The cost, line by line."""
    worth: int = 10
    """Unused, but stored fights have it."""
    coins: int = 0
    automatic: bool = False
    """An Item that uses itself when its holder is knocked out."""
    free: bool = False
    """It does not use up the action."""

    def is_variant(self) -> bool:
        """Whether it is only the Plummet of another."""
        return self.plan.plummets and self.name != self.plan.name


@dataclass(frozen=True)
class Gear:
    """A piece of Gear, a Badge or a Power-Up."""

    name: str = ""
    kind: str = "Gear"
    perks: tuple[Perk, ...] = ()
    techniques: tuple[Technique, ...] = ()
    bp: int = 0


@dataclass(frozen=True)
class TerrainKind:
    name: str = ""
    perks: tuple[Perk, ...] = ()
    """At level 1."""
    text: str = ""
    """What is left to the GM."""
    family: str = ""

    def is_like(self, other: "TerrainKind") -> bool:
        return self.name == other.name or (bool(self.family) and self.family == other.family)


@dataclass(frozen=True)
class Library:
    """What an encounter defines for itself, and the Terrains that its Techniques lay."""

    items: dict[str, Technique] = field(default_factory=dict)
    terrains: dict[str, TerrainKind] = field(default_factory=dict)


@dataclass(frozen=True)
class Sheet:
    level: int = 1
    stats: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    specialisations: dict[str, tuple[str, ...]] = field(default_factory=dict)
    max_hp: int = 1
    max_fp: int = 0
    power: int = 1
    attack: int = 0
    defense: int = 0
    difficulty: int = 0
    resistance: int = 0
    initiative_skill: str = "Athletics"
    initiative_specialisations: int = 0
    reaction: str = ""
    """`Guard` or `Dodge`, if its player has a preference."""
    quirks: tuple[Quirk, ...] = ()
    techniques: tuple[Technique, ...] = ()
    """The plain attack first, and those of its Gear and Badges last."""
    gear: tuple[Gear, ...] = ()
    latent: tuple[Technique, ...] = ()
    species: str = ""
    most_sp: int = MOST_SP
    wardrobe: tuple[Gear, ...] = ()
    """Its Gear and Badges, worn or not, with the Techniques that each adds, if a fight can change them."""


@dataclass(frozen=True)
class Improvisation:
    """A Technique designed with Star Power, which a camp can use for the rest of the fight."""

    name: str = ""
    size: int = 1
    """The Grades that it scores."""
    camp: str = ""


@dataclass(frozen=True)
class Settings:
    edition: str = "1.6.1"
    floor_after_defense: bool = True
    initiative: bool = True
    max_rounds: int = 50
