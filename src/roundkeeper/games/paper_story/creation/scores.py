"""The steps for Stats, Skills and Specialisations (SC2, SC3)."""

from functools import partial

from roundkeeper.engine.creation import Control, Entry, Meter, Section, Step, Touch
from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.words import counted, listed
from roundkeeper.games.paper_story.budgets import Budget
from roundkeeper.games.paper_story.building.species_sheets import ANY, Niche, blanks_in, read_niches
from roundkeeper.games.paper_story.creation.kind import take_modifiers
from roundkeeper.games.paper_story.creation.making import Making, meter, still_to
from roundkeeper.games.paper_story.opening import FP_A_SPIRIT, HP_A_HEART
from roundkeeper.games.paper_story.terms import BP_A_COURAGE, STAT_OF, STATS

_POOLS = {"Heart": (HP_A_HEART, "HP"), "Spirit": (FP_A_SPIRIT, "FP"), "Courage": (BP_A_COURAGE, "BP")}
_USES = {
    "Aim": "Ranged attacks and thrown Items",
    "Athletics": "Running, jumping and Initiative",
    "Coordination": "Melee attacks",
    "Guard": "Defending against a hit",
    "Heal": "First aid and healing Items",
    "Crafts": "Making and mending",
    "Knowhow": "Knowing things",
    "Magic": "Spells, and many effects",
    "Notice": "Spotting things",
    "Trickery": "Dodging, stealth and theft",
    "Bully": "Threats, and many bad Statuses",
    "Cheer": "Helping allies",
    "Persuade": "Talking people round",
    "Perform": "Playing to the crowd",
    "Steady": "Resisting Statuses",
}


def _skills_of(stat: str) -> list[str]:
    return [skill for skill, its_stat in STAT_OF.items() if its_stat == stat]


def _stat_sections(making: Making) -> list[Section]:
    budgets, member = making.budgets, making.member
    ways = {
        ", ".join(f"{by:+} {stat}" for stat, by in way.items() if by): way for way in making.breed.modifiers
    }

    def score(touch: Touch) -> None:
        making.written["stats"][touch.entry.lower()] = max(0, budgets.scores[touch.entry] + touch.by)

    entries = []
    for stat, (each, pool) in _POOLS.items():
        count = budgets.scores[stat]
        entries.append(Entry(stat, f"Nudges for {listed(_skills_of(stat))}", count, f"{each * count} {pool}"))
    choice = Control(
        "modifiers",
        "pick",
        f"A {making.breed.name} has one of these",
        lambda touch: take_modifiers(making, ways[touch.entry]),
        [Entry(name, count=int(way == budgets.modifiers())) for name, way in ways.items()],
    )
    level = Control(
        "level",
        "tally",
        "",
        lambda touch: making.put("level", member.level + touch.by),
        [Entry("Level", "1, unless the GM says otherwise", member.level)],
    )
    return [
        Section("", [choice] * (len(ways) > 1) + [Control("stats", "tally", "", score, entries)]),
        Section("", [level]),
    ]


def stats_step(making: Making) -> Step:
    budget = making.budgets.stats()
    return Step(
        "stats",
        "Stats",
        "Each starts at 1, and your species' modifiers are already added.",
        partial(_stat_sections, making),
        [Meter("Stat points", budget.left())],
        still_to("Place", budget, "Stat point"),
        ("stats", "level"),
    )


def _skill_sections(making: Making) -> list[Section]:
    scores = making.budgets.skills

    def score(touch: Touch) -> None:
        making.put_within("skills", touch.entry.lower(), max(0, scores[touch.entry] + touch.by))

    def control(stat: str) -> Control:
        entries = [Entry(skill, _USES[skill], scores[skill]) for skill in _skills_of(stat)]
        return Control(stat, "tally", "", score, entries)

    return [Section(f"{stat} {making.budgets.scores[stat]}", [control(stat)]) for stat in STATS]


def skills_step(making: Making) -> Step:
    budgets = making.budgets
    shares = budgets.shares()
    meters = [meter(stat, Budget(budgets.points_in(stat), shares[stat][0])) for stat in STATS]
    return Step(
        "skills",
        "Skills",
        "A point is a die. One Stat's Skills get 4 points, another's 3 and the last's 2, in any order.",
        partial(_skill_sections, making),
        [meter("Skill points", budgets.skill_points())] if budgets.gains else meters,
        still_to("Place", budgets.skill_points(), "Skill point"),
        ("skills",),
    )


def _named(niche: Niche) -> str:
    return f"{niche[0]} ({niche[1]})"


def _write_niches(making: Making, niches: list[Niche]) -> None:
    by_skill: dict[str, list[str]] = {}
    for skill, name in dict.fromkeys(niches):
        by_skill.setdefault(skill, []).append(name)
    making.put("specialisations", by_skill)


def _given_controls(making: Making) -> list[Control]:
    """One that is picked goes before the rest, and another of its line, or else the last, makes room."""
    breed = making.breed
    lines = [line for line in breed.niche_lines if any(name != ANY for _, name in line)]
    niches = {_named(one): one for line in lines for one in line if one[1] != ANY}

    def take(touch: Touch) -> None:
        niche = niches[touch.entry]
        rivals = [one for line in lines if niche in line for one in line]
        others = [one for one in breed.niches if one not in rivals and one[1] != ANY]
        room = breed.most_niches() - 1 - sum(name == ANY for _, name in breed.niches)
        _write_niches(making, [niche, *others[: max(0, room)], *breed.own_niches()])

    entries = [Entry(name, count=int(niche in breed.niches)) for name, niche in niches.items()]
    hint = "Tap one that you lack to swap it in." * any(not one.count for one in entries)
    return [Control("given", "pick", "", take, entries, hint=hint)] if entries else []


def _ideas(making: Making) -> list[Niche]:
    lines = [line for one in making.catalogue.offered("species") for line in one.specialisations]
    found = {one for line in lines if not blanks_in(line) for one in read_niches(line) if one[1] != ANY}
    return sorted(found - set(making.breed.niches), key=lambda one: (list(STAT_OF).index(one[0]), one[1]))


def _niche_sections(making: Making) -> list[Section]:
    breed, scores = making.breed, making.budgets.skills
    own, written = breed.own_niches(), breed.written_niches()
    niches = {_named(one): one for one in (*own, *_ideas(making))}

    def take(touch: Touch) -> None:
        niche = niches[touch.entry]
        _write_niches(making, [one for one in written if one != niche] + [niche] * (touch.by > 0))

    def word(touch: Touch) -> None:
        if not touch.text.strip():
            raise Illegal("SC3", "Say what it is for, such as Slings or Bluffing.")
        _write_niches(making, [*written, (touch.entry, touch.text.strip())])

    entries = [
        Entry(name, count=int(niche in own), group=STAT_OF[niche[0]], tag=STAT_OF[niche[0]] * (niche in own))
        for name, niche in niches.items()
    ]
    skills = [
        Entry(skill, tag=counted(scores[skill], "point"), group=stat) for skill, stat in STAT_OF.items()
    ]
    controls = [
        Control("own", "pick", "", take, entries, search="Choose from ideas"),
        Control("word", "phrase", "Or word one yourself", word, skills, hint="Such as Slings"),
    ]
    return [Section("From your species", _given_controls(making)), Section("Your own", controls)]


def niches_step(making: Making) -> Step:
    budgets = making.budgets
    (by_stat, anywhere), shares = budgets.niches_by_stat(), budgets.shares()
    over = {stat: max(0, by_stat[stat] - shares[stat][1]) for stat in STATS}
    fits = sum(over.values()) <= anywhere
    meters = [meter(stat, Budget(by_stat[stat] - over[stat] * fits, shares[stat][1])) for stat in STATS]
    meters += [meter("Anywhere", Budget(sum(over.values()) * fits, anywhere))] if anywhere else []
    unnamed = budgets.open_niches()
    meters = [meter("Specialisations", budgets.niches())] if budgets.gains else meters
    return Step(
        "specialisations",
        "Specialisations",
        "Each adds a die whenever it fits. The Stat with 4 Skill points gets two, and the others one each.",
        partial(_niche_sections, making),
        [*meters, *(Meter(f"In {skill}", unnamed.count(skill)) for skill in dict.fromkeys(unnamed))],
        still_to("Name", Budget(0, max(0, budgets.niches().left()) + len(unnamed)), "Specialisation"),
        ("specialisations",),
    )
