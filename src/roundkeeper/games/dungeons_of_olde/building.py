"""What a hero costs in Character Points (D40), and the arrays, sets and packages that make one (D60)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from roundkeeper.engine.words import listed
from roundkeeper.games.dungeons_of_olde.catalogue import ORDINARY, STATS
from roundkeeper.games.dungeons_of_olde.skills import APPRENTICE, COMMON, JOURNEYMAN, RANKS, family

STARTING_POINTS = 20
STAT_COSTS = dict(zip(range(3, 13), (-5, -2, 0, 1, 3, 5, 8, 11, 15, 20), strict=True))
RANK_STEPS = (1, 1, 2, 2, 3, 3)
"""What each rank costs on top of the last (D56)."""
_READY_MADE = 10
"""What an array counts as, and a package."""
_FIELDS_IN_A_SET = 5
_A_RANK = "Journeyman in any skill"

ARRAYS = {
    ", ".join(map(str, stats)): stats
    for stats in (
        *((7, 7, 7, 6), (8, 7, 7, 5), (8, 7, 6, 6), (8, 8, 5, 5), (8, 8, 7, 4), (8, 8, 8, 3), (9, 6, 6, 5)),
        *((9, 7, 5, 5), (9, 7, 6, 4), (9, 8, 5, 4), (10, 6, 5, 4), (10, 5, 5, 5), (10, 7, 4, 4)),
        *((11, 5, 4, 4), (12, 4, 4, 3)),
    )
}


@dataclass(frozen=True)
class SkillSet:
    cost: int
    number_for_rank: int
    """Once so many of its skills have a rank, all do."""
    listed: str
    any_five: str = ""
    """A skill of which it also covers five fields."""

    def members(self, written: Mapping[str, int]) -> list[str]:
        fields = [skill for skill in written if family(skill) == self.any_five]
        return [*filter(None, self.listed.split(", ")), *fields[:_FIELDS_IN_A_SET]]


SETS = {
    "Melee Combat": SkillSet(4, 3, "Axes, Knives, Maces, Shields, Spears, Swords"),
    "Ranged Combat": SkillSet(2, 2, "Bows, Crossbows, Long Guns, Pistols"),
    "Streetfighting": SkillSet(2, 2, "Brawling, Knives, Thrown Weapons"),
    "Swashbuckling": SkillSet(2, 3, "Fencing, Knives, Swords"),
    "Animal Handling": SkillSet(3, 3, "Command, Drive, Ride, Train, Veterinarian"),
    "Survival": SkillSet(3, 3, "Alertness, Camouflage, Forage, Pathfinding, Tracking"),
    "Stealth": SkillSet(
        3, 4, "Alertness, Camouflage, Disable, Escape, Murder, Pursuit, Sleight-of-hand, Sneak"
    ),
    "Ministry": SkillSet(3, 2, "Entertain, Healing, Literacy, Persuade, Profession: Minister"),
    "Scholarship": SkillSet(3, 3, "Literacy", "Knowledge"),
    "Linguistics": SkillSet(3, 2, "", "Language"),
    "Might": SkillSet(4, 3, "Burst, Climb, Endure, Leap, Lift/Shift, Pursuit, Ride, Swim"),
    "Grace": SkillSet(4, 3, "Climb, Dodge, Pursuit, Ride, Swim, Tumble"),
    "Acumen": SkillSet(4, 3, "Alertness, Healing, Insight, Investigation, Literacy, Research, Trivia"),
    "Influence": SkillSet(3, 3, "Deception, Disguise, Entertain, Intimidate, Negotiate, Persuade"),
}

PACKAGES: dict[str, tuple[tuple[str, ...], ...]] = {
    "Priest": (
        ("Axes", "Knives", "Maces", "Quarterstaff", "Spears", "Swords"),
        ("Shields", _A_RANK),
        ("Ministry",),
    ),
    "Ranger": (
        ("Axes", "Knives", "Maces", "Spears", "Swords"),
        ("Ranged Combat",),
        ("Survival",),
        ("Stealth", "Animal Handling"),
        (_A_RANK,),
    ),
    "Rogue": (("Streetfighting",), ("Stealth",), ("Grace",), (_A_RANK,)),
    "Templar": (("Axes", "Maces", "Swords"), ("Shields",), ("Might",), ("Ministry",), (_A_RANK,)),
    "Troubadour": (("Swashbuckling",), ("Grace",), ("Influence",), ("Profession: Performer",), (_A_RANK,)),
    "Warrior": (("Melee Combat",), ("Bows", "Crossbows", "Thrown Weapons"), ("Might",), (_A_RANK,)),
    "Wizard": (("Knives", "Quarterstaff", "Swords"), ("Scholarship",)),
}
"""Each part is a skill, a set or a rank; where it has several, one of them."""


@dataclass(frozen=True)
class Build:
    """What a sheet says of how its hero was made."""

    given: Mapping[str, int | None]
    """The Stats, where they are written."""
    array: str | None
    package: str | None
    sets: Sequence[str]
    skills: Mapping[str, int]

    def stats(self) -> dict[str, int]:
        """Those that are not written take what is left of the array, highest first, or else are ordinary."""
        spare = list(ARRAYS.get(self.array or "", ()))
        for value in sorted(filter(None, self.given.values())) if spare else ():
            spare.remove(max((one for one in spare if one <= value), default=spare[-1]))
        return {name: self.given[name] or (spare.pop(0) if spare else ORDINARY) for name in STATS}

    def fits_array(self) -> bool:
        """Whether its Stats are those of the array, or were raised from them."""
        pairs = zip(
            sorted(self.stats().values(), reverse=True), ARRAYS.get(self.array or "", ()), strict=False
        )
        return self.array is not None and all(stat >= least for stat, least in pairs)

    def _parts(self) -> tuple[tuple[str, ...], ...]:
        return PACKAGES.get(self.package or "", ())

    def all_sets(self) -> list[str]:
        fixed = [part[0] for part in self._parts() if len(part) == 1 and part[0] in SETS]
        return list(dict.fromkeys([*fixed, *self.sets]))

    def ranks(self) -> dict[str, int]:
        """Every skill that it has, with the ranks that its sets share."""
        sets = [(SETS[name], SETS[name].members(self.skills)) for name in self.all_sets()]
        fixed = [part[0] for part in self._parts() if len(part) == 1 and part[0] not in (*SETS, _A_RANK)]
        ranks = dict.fromkeys([*fixed, *(skill for _, members in sets for skill in members)], APPRENTICE)
        ranks |= self.skills
        for skill_set, members in sets:
            bought = sorted((self.skills.get(skill, APPRENTICE) for skill in members), reverse=True)
            shared = next(iter(bought[skill_set.number_for_rank - 1 :]), APPRENTICE)
            ranks |= {skill: max(ranks[skill], shared) for skill in members}
        return dict(sorted(ranks.items()))

    def _purchases(self) -> Iterator[tuple[str, int]]:
        """Each skill and rank that has to be paid for, the package aside."""
        groups = [(SETS[name].number_for_rank, SETS[name].members(self.skills)) for name in self.all_sets()]
        for rank in range(len(RANKS)):
            holders = [skill for skill, held in self.skills.items() if held >= rank]
            free = set(COMMON) if rank == APPRENTICE else set()
            for number, members in groups:
                sharing = [skill for skill in holders if skill in members and skill not in free]
                free.update(sharing[0 if rank == APPRENTICE else number :])
            yield from ((skill, rank) for skill in holders if skill not in free)

    def _settled(self) -> tuple[list[str], list[tuple[str, int]], list[str]]:
        """The sets and the ranks that the package does not pay for, and the choices that it still offers."""
        sets, purchases, choices = self.all_sets(), list(self._purchases()), []
        for part in self._parts():
            chosen_set = next((name for name in part if name in sets), None)
            wanted = [(name, APPRENTICE) for name in part] + [
                (name, JOURNEYMAN) for name in self.skills if _A_RANK in part
            ]
            chosen = next((one for one in wanted if one in purchases), None)
            if chosen_set is not None:
                sets.remove(chosen_set)
            elif chosen is not None:
                purchases.remove(chosen)
            elif len(part) > 1 or part == (_A_RANK,):
                choices.append(listed(part, "or"))
        return sets, purchases, choices

    def choices(self) -> list[str]:
        return self._settled()[2]

    def costs(self) -> list[tuple[str, int]]:
        """Line by line. A Stat outside a hero's range is priced as the nearest within it."""
        stats = {name: STAT_COSTS[min(max(value, 3), 12)] for name, value in self.stats().items()}
        lines = [(f"{name.title()} {value}", stats[name]) for name, value in self.stats().items()]
        if self.fits_array():
            raised = sum(stats.values()) - sum(STAT_COSTS[stat] for stat in ARRAYS[self.array or ""])
            lines = [(f"the array {self.array}", _READY_MADE), *[("raised Stats", raised)] * bool(raised)]
        sets, purchases, _ = self._settled()
        lines += [(f"the {self.package} package", _READY_MADE)] * bool(self.package)
        lines += [(f"the {name} set", SETS[name].cost) for name in sets]
        for skill in dict.fromkeys(skill for skill, _ in purchases):
            lines.append((skill, sum(RANK_STEPS[rank] for name, rank in purchases if name == skill)))
        return lines

    def cost(self) -> int:
        return sum(points for _, points in self.costs())
