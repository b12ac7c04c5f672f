"""A Technique on its way from its user to its targets.

These are made at every action, and the `__init__` that a dataclass writes is never compiled, so they have
their own. It takes every field in order, each with a default, since copying and loading rely on that.
"""

from dataclasses import dataclass, replace
from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.games.paper_story.records import Blow, Dose, Extra, Plan

UNROLLED: Final = -9999
_NO_PLAN: Final = Plan()
_UNLOADED: Final[list[int]] = []
"""Never changed: `load_hits` gives each hit lists of its own."""


@mypyc_attr(acyclic=True)
@dataclass(init=False)
class Hit:
    """What one use of a Technique has for one target."""

    target: str
    steps: int
    """How far it is from the main target, for fall-off."""
    touches: bool
    takes_effects: bool
    raws: list[int]
    blocks: list[int]
    dodged: bool
    landed: bool
    """The Technique's other effects reach this target."""
    raw_landed: int
    dealt: int
    wounds: tuple[int, ...]
    """What each Strike dealt, kept only for a Technique with hooks."""
    evaded: tuple[int, ...]
    """The places of the Strikes that were dodged one by one."""

    def __init__(
        self,
        target: str = "",
        steps: int = 0,
        touches: bool = True,
        takes_effects: bool = True,
        raws: list[int] = _UNLOADED,
        blocks: list[int] = _UNLOADED,
        dodged: bool = False,
        landed: bool = False,
        raw_landed: int = 0,
        dealt: int = 0,
        wounds: tuple[int, ...] = (),
        evaded: tuple[int, ...] = (),
    ) -> None:
        self.target = target
        self.steps = steps
        self.touches = touches
        self.takes_effects = takes_effects
        self.raws = raws
        self.blocks = blocks
        self.dodged = dodged
        self.landed = landed
        self.raw_landed = raw_landed
        self.dealt = dealt
        self.wounds = wounds
        self.evaded = evaded


@mypyc_attr(acyclic=True)
@dataclass(init=False)
class Use:
    """One use of a Technique. It can be kept for later: declared, Delayed or held as a Counter."""

    user: str
    plan: Plan
    aim: str
    hits: list[Hit]
    grade: int
    """The Primary result: 0 is the lowest that does not fail."""
    second: int
    """The Secondary result, before Empower."""
    lent: int
    """The best Grade that a teammate rolled."""
    stopped: bool
    one_target: bool
    defended: bool
    attack: int
    extra_damage: tuple[int, ...]
    extra_level: int
    extra_turns: int
    extra_doses: tuple[Dose, ...]
    dropped: tuple[str, ...]
    """Traits that turn out not to work this time."""
    due: int
    group: str
    spot: int
    given_primary: int
    """The Grades that stand in for a roll, or UNROLLED."""
    given_secondary: int
    spared: tuple[str, ...]
    """Those whom only its helpful effects reach."""
    steadied: tuple[tuple[str, int], ...]
    """The Grades of each one's Steady reaction, where one covers all of its Statuses."""
    extras: tuple[Extra, ...]
    extra_restored: int

    def __init__(
        self,
        user: str = "",
        plan: Plan = _NO_PLAN,
        aim: str = "",
        hits: list[Hit] | None = None,
        grade: int = 0,
        second: int = UNROLLED,
        lent: int = 0,
        stopped: bool = False,
        one_target: bool = False,
        defended: bool = False,
        attack: int = 0,
        extra_damage: tuple[int, ...] = (),
        extra_level: int = 0,
        extra_turns: int = 0,
        extra_doses: tuple[Dose, ...] = (),
        dropped: tuple[str, ...] = (),
        due: int = 0,
        group: str = "",
        spot: int = 0,
        given_primary: int = UNROLLED,
        given_secondary: int = UNROLLED,
        spared: tuple[str, ...] = (),
        steadied: tuple[tuple[str, int], ...] = (),
        extras: tuple[Extra, ...] = (),
        extra_restored: int = 0,
    ) -> None:
        self.user = user
        self.plan = plan
        self.aim = aim
        self.hits = [] if hits is None else hits
        self.grade = grade
        self.second = second
        self.lent = lent
        self.stopped = stopped
        self.one_target = one_target
        self.defended = defended
        self.attack = attack
        self.extra_damage = extra_damage
        self.extra_level = extra_level
        self.extra_turns = extra_turns
        self.extra_doses = extra_doses
        self.dropped = dropped
        self.due = due
        self.group = group
        self.spot = spot
        self.given_primary = given_primary
        self.given_secondary = given_secondary
        self.spared = spared
        self.steadied = steadied
        self.extras = extras
        self.extra_restored = extra_restored


def blow_of(use: Use, hit: Hit) -> Blow:
    """A Technique that touches its main target need not touch the others."""
    blow = use.plan.blow
    return replace(blow, touching=False) if blow.touching and not hit.touches else blow
