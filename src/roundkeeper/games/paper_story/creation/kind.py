"""The first step: a species, any subspecies, and what those leave to the player."""

from dataclasses import replace
from functools import partial
from typing import Any, get_args

from roundkeeper.engine.creation import Control, Entry, Section, Step, Touch
from roundkeeper.engine.papers import Block, Rows
from roundkeeper.engine.words import listed
from roundkeeper.games.paper_story.breeds import Breed, Menu
from roundkeeper.games.paper_story.budgets import Budgets, breed_faults, menu_span
from roundkeeper.games.paper_story.building.describing import describe
from roundkeeper.games.paper_story.building.move_sheets import StatusName
from roundkeeper.games.paper_story.building.species_sheets import ANY
from roundkeeper.games.paper_story.creation.making import Making, touched
from roundkeeper.games.paper_story.papers import trait_facts
from roundkeeper.games.paper_story.records import Dose
from roundkeeper.games.paper_story.terms import ABILITIES, ELEMENTS, STATS

_BAD_STATUSES = [name for name in get_args(get_args(StatusName)[0]) if Dose(name).is_bad()]
_BLANKS = {
    "element": ("Its element", ELEMENTS),
    "opposing": ("The elements that oppose it", ELEMENTS),
    "status": ("Its bad Status", _BAD_STATUSES),
    "boosted": ("What its element Boosts", ABILITIES),
}


def take_modifiers(making: Making, modifiers: dict[str, int]) -> None:
    """The points that the player has placed stay where they are."""
    budgets = making.budgets
    old, new = budgets.least_stats(budgets.modifiers()), budgets.least_stats(modifiers)
    placed = {stat: max(0, budgets.scores[stat] - max(0, old[stat])) for stat in STATS}
    making.written["stats"] = {stat.lower(): max(0, new[stat]) + placed[stat] for stat in STATS}


def _as_if(making: Making, **changes: Any) -> Breed:
    return Breed(making.catalogue, making.member.model_copy(update=changes))


def _become(making: Making, species: str, subspecies: list[str]) -> None:
    breed = _as_if(making, species=species, subspecies=subspecies)
    take_modifiers(making, breed.modifiers[0])
    making.put("species", species)
    making.put("subspecies", subspecies)
    making.written["coins"] = max(0, making.coins + breed.starting_coins() - making.breed.starting_coins())


def _take_species(making: Making, touch: Touch) -> None:
    _become(making, touch.entry if touch.by > 0 else "", [])
    for key in ("choices", "tech_defaults"):
        making.put(key, None)
    own: dict[str, list[str]] = {}
    for skill, name in making.breed.own_niches():
        own.setdefault(skill, []).append(name)
    making.put("specialisations", own)


def _take_subspecies(making: Making, touch: Touch) -> None:
    _become(making, making.breed.species.name, touched([one.name for one in making.breed.templates], touch))


def _subspecies_entry(making: Making, template: Any) -> Entry:
    names = [one.name for one in making.breed.templates]
    entry = Entry(template.name, describe(template), int(template.name in names))
    if entry.count:
        return entry
    faults = breed_faults(Budgets(making.catalogue, _as_if(making, subspecies=[*names, template.name])))
    return replace(entry, refusal="".join(fault.message for fault in faults))


def _blank_control(making: Making, blank: str) -> Control:
    chosen = making.breed.blanks[blank]

    def choose(touch: Touch) -> None:
        one = touch.entry if touch.by > 0 else ""
        making.put_within(
            "choices", blank, touched(chosen, touch) if blank == "opposing" else one or touch.text
        )

    if blank not in _BLANKS:
        return Control(blank, "text", f"Its {blank}", choose, text=", ".join(chosen), hint="Such as Lava.")
    label, names = _BLANKS[blank]
    entries = [Entry(name, count=int(name in chosen)) for name in dict.fromkeys([*names, *chosen])]
    return Control(blank, "pick", label, choose, entries, search="Choose" * (blank == "boosted"), single=True)


def _menu_control(making: Making, place: int, menu: Menu) -> Control:
    chosen = [text for text, _ in menu.chosen]
    lines = making.breed.lines(menu.sheet.of)
    options = [line.replace(ANY, tag) for line in lines for tag in (ELEMENTS if ANY in line else [""])]
    least, most = menu_span(making.breed, menu)
    bounds = [f"at least {least}"] * bool(least) + [f"at most {most}"] * (most < len(options))
    return Control(
        f"menu-{place}",
        "pick",
        f"{menu.stock.name}: its {'gifts' if menu.is_gifts else 'flaws'}",
        lambda touch: making.put_within("choices", "traits", touched(making.member.choices.traits, touch)),
        [Entry(name, count=int(name in chosen)) for name in dict.fromkeys([*options, *chosen])],
        hint=f"Take {least if least == most else listed(bounds) or 'any'}.",
        search="Choose",
    )


def _sections(making: Making) -> list[Section]:
    catalogue, breed = making.catalogue, making.breed
    kinds = [
        Entry(one.name, describe(one), int(one.name == breed.species.name))
        for one in sorted(catalogue.offered("species"), key=lambda one: one.name)
    ]
    controls = [
        Control(
            "name", "text", "Name", lambda touch: making.put("name", touch.text), text=making.member.name
        ),
        Control(
            "species",
            "pick",
            "Species",
            partial(_take_species, making),
            kinds,
            search="Choose a species",
            single=True,
        ),
    ]
    if not breed.species.name:
        return [Section("", controls)]
    controls.append(
        Control(
            "subspecies",
            "pick",
            "Subspecies",
            partial(_take_subspecies, making),
            [_subspecies_entry(making, one) for one in catalogue.offered("subspecies")],
            hint="Most characters have none.",
            search="Add a subspecies",
            single=True,
        )
    )
    choices = [_blank_control(making, blank) for blank in breed.wanted_blanks()]
    choices += [_menu_control(making, place, menu) for place, menu in enumerate(breed.menus)]
    numbers = f"Power {breed.power()} · Defense {breed.defense()}"
    summary = Block(breed.name, numbers, tables=[Rows(trait_facts(breed.quirks))])
    return [Section("", controls), Section("Your choices" * bool(choices), choices, [summary])]


def species_step(making: Making) -> Step:
    breed = making.breed
    unmade = [blank for blank in breed.wanted_blanks() if not breed.blanks[blank]]
    short = [menu for menu in breed.menus if len(menu.chosen) < menu_span(breed, menu)[0]]
    return Step(
        "species",
        "Species",
        "It gives Power, Defense, Personal Traits, Specialisations, and free traits for Techniques.",
        partial(_sections, making),
        wanting="Make your species' choices." * bool(unmade or short) if breed.name else "Choose a species.",
        keys=("species", "subspecies", "choices", "power", "defense"),
    )
