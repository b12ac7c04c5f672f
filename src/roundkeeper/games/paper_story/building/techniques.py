"""Building a Technique for its owner: its price, its Skills, and a plan for each face of its random die."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from roundkeeper.engine.by_name import ByName
from roundkeeper.engine.sheets import Problem
from roundkeeper.engine.words import hint, listed, slug, unused_id
from roundkeeper.games.paper_story.building import design
from roundkeeper.games.paper_story.building.minion_design import (
    bare_minion,
    design_minion,
    minion_doubts,
    minion_faults,
)
from roundkeeper.games.paper_story.building.move_sheets import MinionSheet, TechniqueSheet
from roundkeeper.games.paper_story.building.pricing import Shop, bill_for, same_form
from roundkeeper.games.paper_story.building.trait_text import every_trait, read_trait, read_traits
from roundkeeper.games.paper_story.building.worth import worth_of
from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.plans import flatten
from roundkeeper.games.paper_story.records import PLAIN_ATTACK, Minion, Plan, Sheet, Technique, Trait
from roundkeeper.games.paper_story.secondary import top_secondary
from roundkeeper.games.paper_story.terms import STAT_OF
from roundkeeper.games.paper_story.trait_rule import STRIKES
from roundkeeper.games.paper_story.traits.chance import SLOTS, live_on

_BOOST_SKILLS = {"Attack": ("Athletics", "Coordination"), "Defense": ("Guard",), "Dodge": ("Trickery",)}
_MOST_FP_IN_COINS = 10


@dataclass(frozen=True)
class Owner:
    """Whom a Technique is built for."""

    edition: StoryEdition
    sheet: Sheet
    terrains: Sequence[str] = ()
    tech_defaults: Sequence[str] = ()
    refunds: int = 0
    """If not the owner's level, as on Gear."""


def _shop(written: TechniqueSheet, owner: Owner) -> Shop:
    terrains = ByName([(name, name) for name in owner.terrains])

    def spelt(trait: Trait) -> Trait:
        words = (
            tuple(terrains.get(word, word) for word in trait.words)
            if trait.name == "Terrain"
            else trait.words
        )
        return replace(trait, words=words, slots=tuple(tuple(map(spelt, slot)) for slot in trait.slots))

    traits = design.complete(
        [spelt(read_trait(text, owner.edition)) for text in written.traits], owner.edition
    )
    return Shop(owner.edition, owner.refunds or owner.sheet.level, owner.sheet.power, traits)


def _bill(written: TechniqueSheet, owner: Owner, shop: Shop) -> list[tuple[str, int]]:
    """With no `free` of its own it takes whichever of the owner's Tech Default sets saves most."""
    own = [read_trait(text, owner.edition) for text in written.free]
    sets = [own] if own else [[], *(list(read_traits(text, owner.edition)) for text in owner.tech_defaults)]
    return min((bill_for(shop, free) for free in sets), key=lambda bill: sum(fp for _, fp in bill))


def primary_skills(edition: StoryEdition, traits: Sequence[Trait], harmless: bool) -> list[str]:
    varied = _variants(traits, harmless)[0]
    skills = [skill for trait in traits for skill in edition[trait.name].primary_skills]
    skills += ["Aim" for trait in traits if (trait.name, trait.words) == ("Tool", ("Ranged",))]
    skills += ["Aim" for trait in traits if trait.name == "Throw" and trait.copies > 1]
    return varied or list(dict.fromkeys(skills)) or ["Coordination"]


def secondary_skills(edition: StoryEdition, traits: Sequence[Trait], harmless: bool) -> list[str]:
    skills = []
    for trait in traits:
        own = list(edition[trait.name].skills)
        if trait.name == "Boost":
            own += _BOOST_SKILLS.get(trait.words[0], trait.words if trait.words[0] in STAT_OF else ())
        if trait.name == "Tutor":
            own.remove("Bully" if trait.slots[0] else "Cheer")
        skills += own
    return _variants(traits, harmless)[1] or list(dict.fromkeys(skills))


def _variants(traits: Sequence[Trait], harmless: bool) -> tuple[list[str], list[str]]:
    """The Skill that Variant gives each check. Unless it says, the first is the Primary's."""
    primary: list[str] = []
    secondary: list[str] = []
    for trait in [trait for trait in traits if trait.name == "Variant"]:
        skills = [word for word in trait.words if word in STAT_OF]
        for skill in skills:
            named = "Secondary" in trait.words and len(skills) == 1
            (secondary if harmless or named or primary else primary).append(skill)
    return primary, secondary


def _best(sheet: Sheet, allowed: list[str]) -> str:
    return max(
        allowed,
        key=lambda skill: (sheet.skills.get(skill, 0), sheet.stats.get(STAT_OF[skill], 0)),
        default="",
    )


def _minion_copies(traits: Sequence[Trait]) -> int:
    return sum(trait.copies for trait in traits if trait.name == "Minion")


def _as_minion(written: MinionSheet, owner: Owner, copies: int) -> tuple[TechniqueSheet, Owner]:
    """Its one Technique, and itself as that Technique's owner."""
    harmless = any(read_trait(text, every_trait()).name == "Harmless" for text in written.technique)
    technique = TechniqueSheet(name="Technique" if harmless else "Attack", traits=written.technique)
    return technique, Owner(owner.edition, bare_minion(written), owner.terrains, refunds=copies)


def _minion(written: MinionSheet, owner: Owner, copies: int) -> Minion:
    return design_minion(written, build_technique(*_as_minion(written, owner, copies)))


def _plan(written: TechniqueSheet, owner: Owner, traits: Sequence[Trait], plummets: bool) -> Plan:
    active = design.awake(traits, owner.edition)
    names = [trait.name for trait in active]
    harmless = "Harmless" in names and "Counter" not in names
    base = Plan(
        name=written.name,
        strikes=tuple(written.strikes),
        primary_skill=written.primary or _best(owner.sheet, primary_skills(owner.edition, active, harmless)),
        secondary_skill=written.secondary
        or _best(owner.sheet, secondary_skills(owner.edition, active, harmless)),
        specialisations=int(written.specialised),
        plummets=plummets,
        minions=tuple(
            _minion(one, owner, _minion_copies(active)) for one in written.minions if "Minion" in names
        ),
    )
    return flatten(owner.edition, active, base)


def build_technique(written: TechniqueSheet, owner: Owner, plummets: bool = False) -> Technique:
    shop = _shop(written, owner)
    bill = _bill(written, owner, shop)
    random = [trait for trait in shop.traits if trait.name in SLOTS]
    sides = 0 if not random else len(random[0].slots) if len(random[0].slots) > 1 else 6
    live = [[inner for trait in random for inner in live_on(trait, face + 1)] for face in range(sides)]
    plan = _plan(written, owner, shop.traits, plummets)
    faces = tuple(
        _plan(written, owner, [*shop.traits, *extra], plummets) if extra else None for extra in live
    )
    return Technique(
        key=f"{'plummet' if plummets else 'technique'}:{slug(written.name)}",
        name=f"{written.name} (Plummet)" if plummets else written.name,
        cost=sum(fp for _, fp in bill),
        plan=plan,
        faces=faces,
        written=shop.traits,
        bill=tuple(bill),
        worth=sum(worth_of(owner.edition, owner.sheet, one or plan) for one in faces or (plan,))
        // (sides or 1),
    )


def build_all(written: Sequence[TechniqueSheet], owner: Owner) -> list[Technique]:
    """A flier also gets the Plummet of each Aerial Technique."""
    flies = any(quirk.name == "Fly" for quirk in owner.sheet.quirks)
    techniques = []
    for sheet in written:
        techniques.append(build_technique(sheet, owner))
        if flies and techniques[-1].plan.copies("Aerial") and not techniques[-1].plan.harmless:
            techniques.append(build_technique(sheet, owner, plummets=True))
    return keyed_apart(techniques)


def keyed_apart(techniques: Sequence[Technique]) -> list[Technique]:
    """Different names can make one key, as `Bolt` and `Bolt!` do."""
    by_key: dict[str, Technique] = {}
    for technique in techniques:
        key = unused_id(technique.key, by_key)
        by_key[key] = technique if key == technique.key else replace(technique, key=key)
    return list(by_key.values())


def plain_attack(owner: Owner) -> Technique:
    return replace(build_technique(TechniqueSheet(name="Attack"), owner), key=PLAIN_ATTACK)


def technique_problems(written: TechniqueSheet, owner: Owner) -> Iterator[Problem]:
    try:
        shop = _shop(written, owner)
        free = [read_trait(text, owner.edition) for text in written.free]
    except ValueError as error:  # It is a trait of another edition.
        yield Problem(("traits",), str(error))
        return
    found = list(design.faults(shop))
    for trait in design.with_slots(shop.traits):
        if trait.name == "Terrain" and trait.words[0] not in owner.terrains:
            found.append(
                Problem(
                    ("traits",),
                    f"There is no Terrain '{trait.words[0]}'. {hint(trait.words[0], owner.terrains)}",
                )
            )
    for place, default in enumerate(free):
        if not any(same_form(default, trait) for trait in shop.traits):
            found.append(
                Problem(("free", place), f"{default.name} is free, but is not among the traits.", True)
            )
    found += _minion_problems(written, owner, _minion_copies(design.with_slots(shop.traits)))
    yield from found
    if all(problem.warning for problem in found):
        yield from design.unset_brackets(
            [read_trait(text, owner.edition) for text in written.traits], owner.edition
        )
        yield from _build_problems(written, owner, build_technique(written, owner))


def _minion_problems(written: TechniqueSheet, owner: Owner, copies: int) -> Iterator[Problem]:
    if written.minions and not copies:
        yield Problem(("minions",), "Only a Technique with the Minion trait summons minions.")
    for place, minion in enumerate(written.minions if copies else []):
        technique, itself = _as_minion(minion, owner, copies)
        found = [
            Problem(("technique",), one.message, one.warning) for one in technique_problems(technique, itself)
        ]
        if all(problem.warning for problem in found):
            found += minion_faults(minion, _shop(technique, itself).traits)
            found += minion_doubts(_minion(minion, owner, copies), owner.edition, copies)
        yield from (problem.under("minions", place) for problem in found)


def _build_problems(written: TechniqueSheet, owner: Owner, technique: Technique) -> Iterator[Problem]:
    plan, edition = technique.plan, owner.edition
    possible = [trait for one in (plan, *technique.faces) if one is not None for trait in one.traits]
    harmless = plan.harmless and not plan.copies("Counter")
    for key, allowed in (
        ("primary", primary_skills(edition, possible, harmless)),
        ("secondary", secondary_skills(edition, possible, harmless)),
    ):
        skill = getattr(written, key)
        if skill and skill not in allowed:
            rule = f"Its traits allow {listed(allowed, 'or')}" if allowed else "It has no Secondary Check"
            yield Problem((key,), f"{rule}; {skill} would take Variant.", True)
    if plan.currency == "Coins" and technique.cost > _MOST_FP_IN_COINS:
        yield Problem(("traits",), f"Coins can pay for {_MOST_FP_IN_COINS} FP at most.", True)
    if plan.commits_secondary and top_secondary(edition, plan) < 2:
        yield Problem(("traits",), "Commitment needs a check with a top result and a lesser one.", True)
    patterns = [trait.name for trait in plan.traits if STRIKES in edition[trait.name].families]
    power = max(0, owner.sheet.power + plan.power)
    if len(written.strikes) > 1 and patterns:
        yield Problem(("strikes",), f"{patterns[0]} has Strikes of its own, and cannot be a Multi-Strike.")
    elif written.strikes and sum(written.strikes) != 2 * power:
        yield Problem(
            ("strikes",), f"At Power {power} the Strikes add up to {2 * power}; they are played so.", True
        )
    elif len(written.strikes) > 1 and max(written.strikes) > power:
        yield Problem(("strikes",), f"A Strike is normally at most the Power, {power}.", True)
