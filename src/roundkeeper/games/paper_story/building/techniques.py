"""Building a Technique for its owner: its price, its Skills, and a plan for each face of its random die."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from roundkeeper.engine.by_name import ByName
from roundkeeper.engine.sheets import Problem
from roundkeeper.engine.words import hint, listed, slug, unused_id
from roundkeeper.games.paper_story.building import design
from roundkeeper.games.paper_story.building.minion_design import (
    Draft,
    bare_minion,
    design_minion,
    minion_doubts,
    minion_faults,
)
from roundkeeper.games.paper_story.building.move_sheets import MinionSheet, TechniqueSheet
from roundkeeper.games.paper_story.building.pricing import Shop, bill_for, same_form
from roundkeeper.games.paper_story.building.tech_defaults import Defaults
from roundkeeper.games.paper_story.building.trait_text import every_trait, read_trait
from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.plans import flatten
from roundkeeper.games.paper_story.records import (
    GEAR,
    INNATE,
    PLAIN_ATTACK,
    Plan,
    Sheet,
    Technique,
    Trait,
)
from roundkeeper.games.paper_story.secondary import top_secondary
from roundkeeper.games.paper_story.terms import ELEMENTS, STAT_OF
from roundkeeper.games.paper_story.trait_rule import (
    ALWAYS_ROLLED,
    NO_STRIKES,
    PICKED,
    PLUMMETS,
    STRIKES,
    SUMMONS,
)
from roundkeeper.games.paper_story.traits.chance import live_on

_MOST_FP_IN_COINS = 10


@dataclass(frozen=True)
class Owner:
    """Whom a Technique is built for."""

    edition: StoryEdition
    sheet: Sheet
    terrains: Sequence[str] = ()
    defaults: Defaults = field(default_factory=Defaults)
    refunds: int = 0
    """If not as many as the owner's level gives, as on Gear."""
    source: str = INNATE


def _shop(written: TechniqueSheet, owner: Owner) -> Shop:
    terrains = ByName([(name, name) for name in owner.terrains])

    def spelt(trait: Trait) -> Trait:
        words = (
            tuple(terrains.get(word, word) for word in trait.words)
            if owner.edition[trait.name].takes == "terrain"
            else trait.words
        )
        return replace(trait, words=words, slots=tuple(tuple(map(spelt, slot)) for slot in trait.slots))

    traits = design.complete(
        [spelt(read_trait(text, owner.edition)) for text in written.traits], owner.edition
    )
    traits += tuple(owner.defaults.missing(traits, owner.edition, written.specialised))
    refunds = owner.refunds or owner.edition.refunds(owner.sheet.level)
    devoted = owner.sheet.quirks if owner.source in (INNATE, GEAR) else ()
    devotions = tuple(one.tag for one in devoted if one.name == "Devotion" and one.tag in ELEMENTS)
    return Shop(owner.edition, refunds, owner.sheet.power, traits, devotions)


def _bill(
    written: TechniqueSheet, owner: Owner, shop: Shop, picked: Sequence[Trait]
) -> list[tuple[str, int]]:
    """With no `free` of its own it takes whichever of the owner's Tech Default sets saves most."""
    own = [read_trait(text, owner.edition) for text in written.free]
    sets = owner.defaults.offers(shop.traits, owner.edition, written.specialised, own)
    return min((bill_for(shop, free, picked) for free in sets), key=lambda bill: sum(fp for _, fp in bill))


def primary_skills(edition: StoryEdition, traits: Sequence[Trait], harmless: bool) -> list[str]:
    rules = [(edition[trait.name], trait) for trait in traits]
    skills = [skill for rule, _ in rules for skill in rule.primary_skills]
    skills += [
        skill
        for rule, trait in rules
        if rule.more_primary_skills
        for skill in rule.more_primary_skills(trait)
    ]
    return _variants(edition, traits, harmless)[0] or list(dict.fromkeys(skills)) or ["Coordination"]


def secondary_skills(edition: StoryEdition, traits: Sequence[Trait], harmless: bool) -> list[str]:
    skills: list[str] = []
    for trait in traits:
        rule = edition[trait.name]
        skills += [*rule.skills, *(rule.more_skills(trait) if rule.more_skills else ())]
    return _variants(edition, traits, harmless)[1] or list(dict.fromkeys(skills))


def _variants(edition: StoryEdition, traits: Sequence[Trait], harmless: bool) -> tuple[list[str], list[str]]:
    """The Skill that Variant gives each check. Unless it says, the first is the Primary's."""
    primary: list[str] = []
    secondary: list[str] = []
    for trait in [trait for trait in traits if edition[trait.name].takes == "skills"]:
        skills = [word for word in trait.words if word in STAT_OF]
        for skill in skills:
            named = "Secondary" in trait.words and len(skills) == 1
            (secondary if harmless or named or primary else primary).append(skill)
    return primary, secondary


def best_skill(sheet: Sheet, allowed: Sequence[str]) -> str:
    return max(
        allowed,
        key=lambda skill: (sheet.skills.get(skill, 0), sheet.stats.get(STAT_OF[skill], 0)),
        default="",
    )


def _minion_copies(edition: StoryEdition, traits: Sequence[Trait]) -> int:
    return edition.count(tuple(design.with_slots(traits, edition)), SUMMONS)


def _has_no_primary(edition: StoryEdition, traits: tuple[Trait, ...]) -> bool:
    return bool(edition.count(traits, NO_STRIKES)) and not edition.count(traits, ALWAYS_ROLLED)


def _picks(shop: Shop) -> list[tuple[Trait, ...]]:
    """The slots of which its user may pick one on each use."""
    return [slot for trait in shop.traits if PICKED in shop.edition[trait.name].roles for slot in trait.slots]


def _with_pick(shop: Shop, slot: tuple[Trait, ...]) -> tuple[Trait, ...]:
    own = [trait for trait in shop.traits if PICKED not in shop.edition[trait.name].roles]
    return tuple(shop.edition.join_traits(shop.edition, own, list(slot))) if slot else shop.traits


def _as_minion(written: MinionSheet, owner: Owner, copies: int) -> tuple[TechniqueSheet, Owner]:
    """Its one Technique, and itself as that Technique's owner."""
    edition = every_trait()
    harmless = edition.count(tuple(read_trait(text, edition) for text in written.technique), NO_STRIKES)
    technique = TechniqueSheet(name="Technique" if harmless else "Attack", traits=written.technique)
    return technique, Owner(owner.edition, bare_minion(written), owner.terrains, refunds=copies)


def _draft(written: MinionSheet, owner: Owner, copies: int) -> Draft:
    technique, itself = _as_minion(written, owner, copies)
    return Draft(owner.edition, written, itself.sheet, build_technique(technique, itself))


def _plan(written: TechniqueSheet, owner: Owner, traits: Sequence[Trait], plummets: bool) -> Plan:
    edition = owner.edition
    active = design.awake(traits, edition)
    everything, harmless = design.with_slots(active, edition), _has_no_primary(edition, active)
    copies = _minion_copies(edition, active)
    base = Plan(
        name=written.name,
        strikes=tuple(written.strikes),
        primary_skill=written.primary or best_skill(owner.sheet, primary_skills(edition, active, harmless)),
        secondary_skill=written.secondary
        or best_skill(owner.sheet, secondary_skills(edition, everything, harmless)),
        specialisations=int(written.specialised),
        plummets=plummets,
        minions=tuple(design_minion(_draft(one, owner, copies)) for one in written.minions if copies),
        source=owner.source,
    )
    return flatten(edition, active, base)


def build_technique(
    written: TechniqueSheet, owner: Owner, plummets: bool = False, pick: int = 0
) -> Technique:
    """With a `pick`, as it is when that slot of Versatile, counted from 1, has been picked."""
    shop = _shop(written, owner)
    picked = _picks(shop)[pick - 1] if pick else ()
    bill, traits = _bill(written, owner, shop, picked), _with_pick(shop, picked)
    random = [trait for trait in traits if owner.edition[trait.name].slots]
    sides = 0 if not random else len(random[0].slots) if len(random[0].slots) > 1 else 6
    live = [[inner for trait in random for inner in live_on(trait, face + 1)] for face in range(sides)]
    plan = _plan(written, owner, traits, plummets)
    faces = tuple(
        _plan(written, owner, owner.edition.join_traits(owner.edition, [*traits], extra), plummets)
        if extra
        else None
        for extra in live
    )
    forms = [
        *([picked[0].name if _is_telling(shop, pick) else f"slot {pick}"] if pick else []),
        *["Plummet"] * plummets,
    ]
    return Technique(
        key=f"{'plummet' if plummets else 'technique'}:{slug(written.name)}{f':{pick}' if pick else ''}",
        name=f"{written.name} ({', '.join(forms)})" if forms else written.name,
        cost=sum(fp for _, fp in bill),
        plan=plan,
        faces=faces,
        written=traits,
        bill=tuple(bill),
    )


def _is_telling(shop: Shop, pick: int) -> bool:
    """Whether a slot's first trait tells it from the others."""
    firsts = [slot[0].name for slot in _picks(shop)]
    return firsts.count(firsts[pick - 1]) == 1


def build_all(written: Sequence[TechniqueSheet], owner: Owner) -> list[Technique]:
    """Each slot of Versatile is a Technique to choose, and so for a flier is the Plummet of an Aerial one."""
    flies = any(quirk.name == "Fly" for quirk in owner.sheet.quirks)
    techniques = []
    for sheet in written:
        for pick in range(1 + len(_picks(_shop(sheet, owner)))):
            techniques.append(build_technique(sheet, owner, pick=pick))
            plan = techniques[-1].plan
            if flies and owner.edition.count(plan.traits, PLUMMETS) and not plan.harmless:
                techniques.append(build_technique(sheet, owner, plummets=True, pick=pick))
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
    for slot in _picks(shop):
        found += [
            one for one in design.faults(replace(shop, traits=_with_pick(shop, slot))) if one not in found
        ]
    for trait in design.with_slots(shop.traits, owner.edition):
        if owner.edition[trait.name].takes == "terrain" and trait.words[0] not in owner.terrains:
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
    found += _minion_problems(written, owner, _minion_copies(owner.edition, shop.traits))
    yield from found
    if all(problem.warning for problem in found):
        yield from design.unset_brackets(
            [read_trait(text, owner.edition) for text in written.traits], owner.edition
        )
        yield from _build_problems(written, owner, shop, build_technique(written, owner))


def _minion_problems(written: TechniqueSheet, owner: Owner, copies: int) -> Iterator[Problem]:
    if written.minions and not copies:
        yield Problem(("minions",), "Only a Technique with the Minion trait summons minions.")
    for place, minion in enumerate(written.minions if copies else []):
        technique, itself = _as_minion(minion, owner, copies)
        found = [
            Problem(("technique",), one.message, one.warning) for one in technique_problems(technique, itself)
        ]
        if all(problem.warning for problem in found):
            found += minion_faults(minion, _shop(technique, itself).traits, owner.edition)
            found += minion_doubts(_draft(minion, owner, copies), copies)
        yield from (problem.under("minions", place) for problem in found)


def _build_problems(
    written: TechniqueSheet, owner: Owner, shop: Shop, technique: Technique
) -> Iterator[Problem]:
    plan, edition = technique.plan, owner.edition
    picks = [_plan(written, owner, _with_pick(shop, slot), False) for slot in _picks(shop)]
    plans = [one for one in (plan, *technique.faces, *picks) if one is not None]
    possible = design.with_slots([trait for one in plans for trait in one.traits], edition)
    harmless = _has_no_primary(edition, plan.traits)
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
    if plan.omits and (plan.harmless or plan.open_ended or max(plan.omits) >= max(1, len(written.strikes))):
        yield Problem(
            ("traits",), "A slot is given a Strike that the Technique does not have. Set 'strikes'."
        )
    if len(written.strikes) > 1 and patterns:
        yield Problem(("strikes",), f"{patterns[0]} has Strikes of its own, and cannot be a Multi-Strike.")
    elif written.strikes and sum(written.strikes) != 2 * power:
        yield Problem(
            ("strikes",), f"At Power {power} the Strikes add up to {2 * power}; they are played so.", True
        )
    elif len(written.strikes) > 1 and max(written.strikes) > power:
        yield Problem(("strikes",), f"A Strike is normally at most the Power, {power}.", True)
