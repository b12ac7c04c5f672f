"""A trait's record: its price, how it is written, and its hooks on the stages of a Technique."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Final

from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.records import Plan, Technique, Trait
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.uses import Hit, Use

# The families, of which a Technique generally has one trait each.
APPROACH: Final = "Approach"
TARGET: Final = "Target"
STRIKES: Final = "Strikes"
RANDOM: Final = "Random"

# Roles: what other rules may need to know of a trait. They ask for these, and never for a name.
NO_STRIKES: Final = "takes away the Strikes"
HELD: Final = "is held for later by its target"
ALWAYS_ROLLED: Final = "has a Primary Check even without Strikes"
SUMMONS: Final = "brings its own targets"
REVIVES: Final = "revives"
HEALS: Final = "restores HP"
GIVES_FP: Final = "restores FP"
EVERYONE: Final = "covers both sides"
SPARES: Final = "spares allies"
ON_SELF: Final = "covers only the user"
FALLS_OFF: Final = "deals less to each further target"
SEVERAL: Final = "strikes more than one"
SPREADS: Final = "passes damage on to others"
TIMED: Final = "lasts some turns without being a Status"
RETIMES: Final = "changes durations"
PAYS: Final = "changes the currency"
MOVES_HP: Final = "changes the user's HP"
TEACHES: Final = "puts the traits that it names to sleep"
LIMITS: Final = "may take away the traits that it names"
PLUMMETS: Final = "lets a flier Plummet"
WIELDED: Final = "needs a piece of equipment"
COOLS: Final = "bars the next uses"
IDLES: Final = "costs the user turns"
SETTLED_FIRST: Final = "is settled before any slot is rolled"
UNNAMEABLE: Final = "cannot be named by another trait"
SHIFTS_GRADES: Final = "changes the Grades needed"
PICKED: Final = "has slots of which the user picks one"
FREES_BLAST: Final = "makes Blast free as the only element"
USUALLY_BARE: Final = "needs nothing in its brackets"

BMT: Final = ("Bully", "Magic", "Trickery")
ANY_NUMBER: Final = 20
"""The most copies of a trait that a file may hold."""

Shape = Callable[[Plan, Trait], Plan]
Stage = Callable[[Story, Table, Use, Trait], None]
Targets = Callable[[Story, Use, Trait], None]
Strikes = Callable[[Use, int, int], list[int]]
Effect = Callable[[Story, Table, Use, Trait, list[Fighter], int], None]
Skills = Callable[[Trait], tuple[str, ...]]


@dataclass(frozen=True)
class TraitRule:
    name: str
    fp: int
    """For each copy; negative for a refund."""
    text: str
    cap: int = 1
    """The most copies that the book allows."""
    families: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    """Other names under which a file may write it."""
    priced: str = ""
    """The name of its formula, if its price is not simply `fp` a copy."""
    takes: str = ""
    """The name of what is written in its brackets."""
    choices: tuple[str, ...] = ()
    slots: int = 0
    """How many it has, if a die picks among them."""
    equal_slots: bool = False
    """Two of its slots may hold the same."""
    designs: str = ""
    """The name of the rules by which what it summons is designed."""
    default: str = ""
    """What empty brackets stand for."""
    clashes: tuple[str, ...] = ()
    """The traits together with which it means nothing."""
    needs_strikes: bool = False
    frees_indirect: bool = False
    power: int = 0
    """What each copy adds to the Technique's Power."""
    leaves: int = 0
    """The turns that must be left of the longest effect, if it takes some off."""
    worth: int = 100
    """The percentage of a Technique's worth that the bots take it to leave."""
    primary_skills: tuple[str, ...] = ()
    """The Skills that the Primary Check may then use."""
    more_primary_skills: Skills | None = None
    """Those that depend on how it was written."""

    # Its part in the Secondary Check.
    skills: tuple[str, ...] = ()
    more_skills: Skills | None = None
    """Those that depend on how it was written."""
    with_secondary: bool = False
    """It changes the secondary effects without being one."""
    helpful: bool | None = False
    """Whether the effect is one for an ally; None if it can serve either side."""
    levels: int = 1
    """The most that each copy can reach; 0 for no limit."""
    per_grade: int = 1
    inflicts: str = ""
    """The Status of a standard status effect."""
    gives: str = ""
    """If no Status: what it does at level `{0}` (plural `{s}`) for the time `{1}`, with the preset `{2}`."""
    order: int = 0

    # The hooks, in the order that they run.
    shape: Shape | None = None
    """Once, when the traits are flattened."""
    permits: Callable[[Table, Fighter, Technique, Trait], bool] | None = None
    """Whether the Technique may be used now. A refusal does not cost the action."""
    before: Stage | None = None
    targets: Targets | None = None
    primary: Stage | None = None
    """Once the Primary Check has been passed."""
    handicap: Callable[[Trait, str], int] | None = None
    """The extra Grades that it asks for the trait of that name."""
    reaches: Callable[[int], int] | None = None
    """How many targets a Primary result reaches."""
    strikes: Strikes | None = None
    """Each Strike's Raw Damage, from the Technique's Power and the user's Attack."""
    against: Callable[[Story, Use, Hit], None] | None = None
    """Fits the Strikes to one target."""
    redirects: Callable[[Story, Table, Use, Trait, Trait, list[Fighter]], list[Fighter]] | None = None
    """Given itself, an effect and those whom that would reach: those whom it does."""
    shares: Callable[[Story, Table, Use, Trait], bool] | None = None
    """Whether the user gets this effect too."""
    secondary: Effect | None = None
    """Given those whom it reaches, and its level."""
    aftermath: Stage | None = None
    """Once the Technique has landed."""
    toll: Stage | None = None
    """At the end of its use, whatever came of it."""

    def has_hooks(self) -> bool:
        return any((self.before, self.targets, self.primary, self.against, self.aftermath, self.toll))

    def level(self, trait: Trait, grades: int) -> int:
        level = self.per_grade * grades
        return min(level, self.levels * trait.copies) if self.levels else level

    def top_result(self, trait: Trait) -> int:
        """The Grades at which it has reached its limit; 0 if it has none."""
        return self.levels * trait.copies // self.per_grade


def revise_traits(
    base: dict[str, TraitRule], changed: dict[str, dict[str, Any]], added: tuple[TraitRule, ...] = ()
) -> dict[str, TraitRule]:
    """A list of traits as its differences from another: `revise_traits(old, {"Strong": {"fp": 3}})`."""
    revised = base | {name: replace(base[name], **fields) for name, fields in changed.items()}
    return {rule.name: rule for rule in (*revised.values(), *added)}


def tagged(plan: Plan, tags: tuple[str, ...]) -> Plan:
    return replace(plan, blow=replace(plan.blow, tags=(*plan.blow.tags, *tags)))


def indirect(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, touches=False)


def open_ended(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, open_ended=True)


def named_in(trait: Trait) -> list[str]:
    """The names of the traits that one such as Lacking refers to."""
    return [inner.name for slot in trait.slots for inner in slot]


def always(story: Story, table: Table, use: Use, effect: Trait) -> bool:
    return True
