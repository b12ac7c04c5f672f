"""A trait's record: its price, how it is written, and its hooks on the stages of a Technique."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Final

from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.records import Plan, Trait
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.uses import Use

# The families, of which a Technique generally has one trait each.
APPROACH: Final = "Approach"
TARGET: Final = "Target"
STRIKES: Final = "Strikes"
RANDOM: Final = "Random"

BMT: Final = ("Bully", "Magic", "Trickery")
ANY_NUMBER: Final = 20
"""The most copies of a trait that a file may hold."""

Shape = Callable[[Plan, Trait], Plan]
Stage = Callable[[Story, Table, Use, Trait], None]
Targets = Callable[[Story, Use, Trait], None]
Strikes = Callable[[Use, int, int], list[int]]
Effect = Callable[[Story, Table, Use, Trait, list[Fighter], int], None]


@dataclass(frozen=True)
class TraitRule:
    name: str
    fp: int
    """For each copy; negative for a refund."""
    text: str
    cap: int = 1
    """The most copies that the book allows."""
    families: tuple[str, ...] = ()
    priced: str = ""
    """The name of its formula, if its price is not simply `fp` a copy."""
    takes: str = ""
    """The name of what is written in its brackets."""
    choices: tuple[str, ...] = ()
    default: str = ""
    """What empty brackets stand for."""
    clashes: tuple[str, ...] = ()
    """The traits together with which it means nothing."""
    needs_strikes: bool = False
    frees_indirect: bool = False
    primary_skills: tuple[str, ...] = ()
    """The Skills that the Primary Check may then use."""

    # Its part in the Secondary Check.
    skills: tuple[str, ...] = ()
    with_secondary: bool = False
    """It changes the secondary effects without being one."""
    helpful: bool | None = False
    """Whether the effect is one for an ally; None if it can serve either side."""
    levels: int = 1
    """The most that each copy can reach; 0 for no limit."""
    inflicts: str = ""
    """The Status of a standard status effect."""
    gives: str = ""
    """What it does at level `{0}`, whose plural is `{s}`, for the time `{1}`, if it inflicts no Status."""
    order: int = 0

    # The hooks, in the order that they run.
    shape: Shape | None = None
    """Once, when the traits are flattened."""
    before: Stage | None = None
    targets: Targets | None = None
    primary: Stage | None = None
    """Once the Primary Check has been passed."""
    strikes: Strikes | None = None
    """Each Strike's Raw Damage, from the Technique's Power and the user's Attack."""
    secondary: Effect | None = None
    """Given those whom it reaches, and its level."""
    aftermath: Stage | None = None
    """Once the Technique has landed."""
    toll: Stage | None = None
    """At the end of its use, whatever came of it."""

    def has_hooks(self) -> bool:
        return any((self.before, self.targets, self.primary, self.aftermath, self.toll))

    def level(self, trait: Trait, grades: int) -> int:
        return min(grades, self.levels * trait.copies) if self.levels else grades


def revise_traits(
    base: dict[str, TraitRule], changed: dict[str, dict[str, Any]], added: tuple[TraitRule, ...] = ()
) -> dict[str, TraitRule]:
    """A list of traits as its differences from another: `revise_traits(old, {"Strong": {"fp": 3}})`."""
    revised = {name: replace(base[name], **fields) for name, fields in changed.items()}
    return base | revised | {rule.name: rule for rule in added}


def tagged(plan: Plan, tags: tuple[str, ...]) -> Plan:
    return replace(plan, blow=replace(plan.blow, tags=(*plan.blow.tags, *tags)))


def indirect(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, touches=False)


def open_ended(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, open_ended=True)


def named_in(trait: Trait) -> list[str]:
    """The names of the traits that one such as Lacking refers to."""
    return [inner.name for slot in trait.slots for inner in slot]
