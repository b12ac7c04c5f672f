"""What is wrong with an encounter whose fields are each well formed."""

from collections.abc import Iterator, Sequence

from roundkeeper.engine.encounter_sheets import Inherited
from roundkeeper.engine.sheets import Problem
from roundkeeper.engine.state import DRAW, ENEMIES, PARTY
from roundkeeper.engine.words import fold, hint, identity, spelling
from roundkeeper.games.paper_story.breeds import Breed
from roundkeeper.games.paper_story.budgets import Budgets, breed_faults, warnings_of
from roundkeeper.games.paper_story.building.catalogue import SHELVES, Catalogue
from roundkeeper.games.paper_story.building.design import tag_doubts
from roundkeeper.games.paper_story.building.equipment import ATTACK_TRAITS
from roundkeeper.games.paper_story.building.equipment_sheets import ActionSheet, ItemSheet
from roundkeeper.games.paper_story.building.move_sheets import MOST_ON_A_SHEET, TechniqueSheet
from roundkeeper.games.paper_story.building.quirk_text import RIDERS, read_quirks
from roundkeeper.games.paper_story.building.tech_defaults import read_default
from roundkeeper.games.paper_story.building.techniques import Owner, technique_problems
from roundkeeper.games.paper_story.building.trait_text import every_trait, read_trait
from roundkeeper.games.paper_story.opening import find, group_names, open_story, owner_of
from roundkeeper.games.paper_story.personal_traits import immunity
from roundkeeper.games.paper_story.records import AERIAL, FLOOR, RANGED, REACH, SURFACES, Plan
from roundkeeper.games.paper_story.sheets import Character, Enemy, WrittenStory, read_initiative
from roundkeeper.games.paper_story.state import Fighter, Story


class StoryEncounter(WrittenStory):
    def problems(self) -> Iterator[Problem]:
        found = [*super().problems(), *_catalogue_problems(self), *_naming_problems(self)]
        yield from found
        if all(problem.warning for problem in found):
            yield from _opening_problems(self, open_story(self))

    def inherited(self) -> Inherited:
        for index, character in enumerate(self.party):
            breed = Breed(self.shelves, character)
            yield (PARTY, index, "power"), breed.power()
            yield (PARTY, index, "defense"), breed.defense()

    def member_problems(self, member: Character | Enemy) -> Iterator[Problem]:
        return _member_problems(self, member)


def _member_problems(encounter: WrittenStory, member: Character | Enemy) -> Iterator[Problem]:
    catalogue = encounter.shelves
    owner = owner_of(encounter, catalogue, member)
    for place, (name, count) in enumerate(map(catalogue.count_items, member.items)):
        yield from catalogue.missing("items", name, "items", place)
        if not 1 <= count <= MOST_ON_A_SHEET:
            yield Problem(("items", place), f"Carry 1 to {MOST_ON_A_SHEET} of an Item.")
    for place, line in enumerate(member.traits):
        for quirk in read_quirks(line):
            if quirk.name == "Latent":
                yield from catalogue.missing("items", quirk.tag, "traits", place)
            elif quirk.name in RIDERS:
                yield from (Problem(("traits", place), doubt, True) for doubt in tag_doubts(quirk.tag))
    if member.power_up:
        yield from catalogue.missing("power_ups", member.power_up, "power_up")
    other_side = ENEMIES if isinstance(member, Character) else PARTY
    theirs = (one.group or side for side, _, one in encounter.members() if side == other_side)
    if member.group and spelling(member.group) in map(spelling, (other_side, DRAW, *theirs)):
        yield Problem(
            ("group",),
            f"'{member.group}' cannot be its group. To share a side, make them allies in 'groups'.",
        )
    if isinstance(member, Character):
        yield from _character_problems(member, catalogue, owner)
    else:
        yield from _attack_problems(member)


def _repeats(key: str, names: Sequence[str]) -> Iterator[Problem]:
    known = list(map(identity, names))
    for place, name in enumerate(names):
        if known.index(identity(name)) < place:
            yield Problem((key, place), f"There is already one called '{name}'.")


def _technique_problems(techniques: Sequence[TechniqueSheet], owner: Owner) -> Iterator[Problem]:
    yield from _repeats("techniques", [technique.name for technique in techniques])
    for place, technique in enumerate(techniques):
        yield from (problem.under("techniques", place) for problem in technique_problems(technique, owner))


def _character_problems(member: Character, catalogue: Catalogue, owner: Owner) -> Iterator[Problem]:
    for place, line in enumerate(member.tech_defaults):
        try:
            read_default(line, owner.edition)
        except ValueError as error:
            yield Problem(("tech_defaults", place), str(error))
            return
    budgets = Budgets(catalogue, Breed(catalogue, member))
    found = [
        *_technique_problems(member.techniques, owner),
        *_unknown_names(member, catalogue, budgets.breed),
    ]
    yield from found
    yield from breed_faults(budgets)
    if budgets.sp().left() < 0:
        yield Problem(("sp",), f"{member.name} holds at most {budgets.sp().allowed} SP.")
    skill, niches = read_initiative(member.initiative)
    known = owner.sheet.specialisations.get(skill, ())
    for niche in niches:
        if fold(niche) not in map(fold, known):
            yield Problem(
                ("initiative",), f"{skill} has no Specialisation '{niche}' here. {hint(niche, known)}"
            )
    if all(problem.warning for problem in found):
        yield from warnings_of(budgets, owner)


def _unknown_names(member: Character, catalogue: Catalogue, breed: Breed) -> Iterator[Problem]:
    if member.species:
        yield from catalogue.missing("species", member.species, "species")
    for quirk in [one for one in breed.quirks if one.name == "Latent"]:
        yield from catalogue.missing("items", quirk.tag, "choices", "traits")
    for key in ("subspecies", "gear", "badges", "spare_badges", "star_powers"):
        shelf, written = key.removeprefix("spare_"), getattr(member, key)
        names = catalogue.badge_names(written) if shelf == "badges" else written
        for place, name in enumerate(names):
            yield from catalogue.missing(shelf, name, key, place)
        if key in ("gear", "badges"):
            known = getattr(catalogue, shelf)
            teaching = [
                name
                for name in names
                if name in known and any(not one.each_copy for one in known[name].techniques)
            ]
            yield from (Problem((key,), problem.message) for problem in _repeats(key, teaching))


def _attack_problems(enemy: Enemy) -> Iterator[Problem]:
    yield from _repeats("attacks", [attack.name for attack in enemy.attacks])
    for place, attack in enumerate(enemy.attacks):
        if not (attack.strikes or attack.statuses or attack.heals or attack.text):
            yield Problem(
                ("attacks", place), f"{attack.name} does nothing. Give it strikes, statuses, heals or text."
            )
        if attack.fp > enemy.fp:
            yield Problem(("attacks", place, "fp"), f"{enemy.name} has only {enemy.fp} FP.", True)
        for index, text in enumerate(attack.traits):
            name = read_trait(text, every_trait()).name
            if name not in ATTACK_TRAITS:
                advice = "Enemies make no checks: use strikes, statuses and heals."
                yield Problem(("attacks", place, "traits", index), f"An attack cannot have {name}. {advice}")


def _catalogue_problems(encounter: WrittenStory) -> Iterator[Problem]:
    own, catalogue = encounter.catalogue, encounter.shelves
    owner = owner_of(encounter, catalogue, None)
    for shelf in SHELVES:
        yield from (
            problem.under("catalogue")
            for problem in _repeats(shelf, [one.name for one in getattr(own, shelf)])
        )
    for shelf in ("gear", "badges", "power_ups"):
        for place, gear in enumerate(getattr(own, shelf)):
            problems = _technique_problems(gear.techniques, owner)
            yield from (problem.under("catalogue", shelf, place) for problem in problems)
            for index, action in enumerate(gear.actions):
                problems = _item_problems(catalogue, action, True)
                yield from (
                    problem.under("catalogue", shelf, place, "actions", index) for problem in problems
                )
    for shelf in ("items", "star_powers"):
        for place, item in enumerate(getattr(own, shelf)):
            yield from (
                problem.under("catalogue", shelf, place) for problem in _item_problems(catalogue, item, False)
            )
    for place, terrain in enumerate(encounter.terrain):
        yield from catalogue.missing("terrains", terrain.name, "terrain", place)


def _item_problems(catalogue: Catalogue, item: ItemSheet, on_gear: bool) -> Iterator[Problem]:
    """What an Item names is built with it, so nothing may lead round to itself."""
    if len(item.outcomes) not in (0, 6, 11):
        yield Problem(("outcomes",), "Name 6 outcomes for a d6, or 11 for the totals of 2d6.")
    if item.power_up and on_gear:
        yield Problem(("power_up",), "Equipment cannot give a Power-Up.")
    elif item.power_up:
        yield from catalogue.missing("power_ups", item.power_up, "power_up")
    for place, text in enumerate(item.traits):
        if (name := read_trait(text, every_trait()).name) not in ATTACK_TRAITS:
            yield Problem(("traits", place), f"An Item makes no checks, and cannot have {name}.")
    like = [item.like] if isinstance(item, ActionSheet) and item.like else []
    for name in (*item.parts(), *like):
        yield from catalogue.missing("items", name)
        named = catalogue.items.get(name)
        if named is not None and (named.power_up or (named.parts() and name not in like)):
            yield Problem((), f"'{name}' leads to something else in turn, and so cannot be named here.")


def _naming_problems(encounter: WrittenStory) -> Iterator[Problem]:
    names = group_names(encounter)
    for place, group in enumerate(encounter.groups):
        for name in [name for name in (group.name, *group.allies) if spelling(name) not in names]:
            yield Problem(("groups", place), f"Nobody is in a group '{name}'. {hint(name, names.values())}")


def _opening_problems(encounter: WrittenStory, story: Story) -> Iterator[Problem]:
    in_sight = [who.name for who in story.everyone()]
    named: list[tuple[tuple[str | int, ...], str | None]] = [
        (("terrain", place, "at"), terrain.at) for place, terrain in enumerate(encounter.terrain)
    ]
    for side, index, member in encounter.members():
        named += [((side, index, "statuses", place), one.source) for place, one in enumerate(member.statuses)]
    for path, name in named:
        if name and find(story, name) is None:
            yield Problem(path, f"Nobody in sight is called '{name}'. {hint(name, in_sight)}")
    if encounter.has_opposition() and len({who.camp for who in story.fighters.values()}) < 2:
        yield Problem(("groups",), "Every group is allied, so there is nobody to fight.")
    if not any(who.side == PARTY and who.standing() for who in story.fighters.values()):
        yield Problem((PARTY,), "A fight needs at least one character who is not knocked out.")
    kinds = {who.base_name: who for who in story.fighters.values()}
    for side, index, member in encounter.members():
        who = kinds[member.name]
        foes = [foe for foe in kinds.values() if foe.camp != who.camp]
        if foes and not any(_can_hurt(foe, who) for foe in foes):
            why = (
                "while it stays aloft: that takes Ranged, Reach, Aerial or a flier" if who.aloft else "at all"
            )
            yield Problem((side, index), f"Nobody can hurt {member.name} {why}.", True)


def _can_hurt(attacker: Fighter, target: Fighter) -> bool:
    plans = [
        one.plan for one in (*attacker.techniques(), *attacker.items) if one.cost <= attacker.sheet.max_fp
    ]
    return any(
        _reaches(attacker, plan, target) and immunity(attacker, target, plan.blow) is None for plan in plans
    )


def _reaches(attacker: Fighter, plan: Plan, target: Fighter) -> bool:
    if plan.harmless or plan.blow.unpreventable:
        return False
    if not target.aloft or plan.reach in (RANGED, AERIAL, REACH):
        return True
    if plan.reach == SURFACES:
        return not target.has("Fly")
    return plan.reach != FLOOR and (attacker.has("Fly") or attacker.has("Hover"))
