"""The step in which Techniques are designed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from roundkeeper.engine.creation import Control, Entry, Section, Step, Touch
from roundkeeper.engine.papers import Block, Rows
from roundkeeper.engine.views import Fact
from roundkeeper.engine.words import counted, identity
from roundkeeper.games.paper_story.breeds import MOST_SETS, Breed
from roundkeeper.games.paper_story.building.designing import copies_in, offered_traits, with_copy
from roundkeeper.games.paper_story.building.form_hints import example_of
from roundkeeper.games.paper_story.building.move_sheets import TechniqueSheet
from roundkeeper.games.paper_story.building.tech_defaults import Default
from roundkeeper.games.paper_story.building.techniques import Owner, build_technique, technique_problems
from roundkeeper.games.paper_story.building.trait_text import read_trait
from roundkeeper.games.paper_story.creation.making import Making, meter, put, still_to, touched
from roundkeeper.games.paper_story.papers import TRAITS, technique_block, trait_meaning
from roundkeeper.games.paper_story.plans import is_effect
from roundkeeper.games.paper_story.wording import summary, trait_text

_BLANK = "From scratch"
_FREE, _POSITIVE, _NEGATIVE = "Free for your species", "Positive", "Negative"


def _set_controls(making: Making) -> Iterator[Control]:
    breed, edition = making.breed, making.catalogue.edition
    named = [one.label() for one in breed.named_sets]

    def take(touch: Touch) -> None:
        making.put("tech_defaults", touched(named, touch))

    def entries(labels: list[str]) -> list[Entry]:
        return [Entry(label, count=int(label in named)) for label in dict.fromkeys(labels)]

    crowded = breed.templates and len(breed.fixed_sets) + breed.most_listed() > MOST_SETS
    if sets := [*(breed.fixed_sets if crowded else ()), *breed.listed_sets]:
        most = MOST_SETS if crowded else breed.most_listed()
        hint = f"Up to {most}. If you choose fewer, those that your Techniques use are taken."
        yield Control("sets", "pick", "Sets to keep", take, entries([one.label() for one in sets]), hint=hint)
    if allowances := [one.custom_sets for one in breed.stocks if one.custom_sets]:
        count, fp = sum(one.count for one in allowances), max(one.fp for one in allowances)
        ideas = [one.label() for one in breed.custom_sets()]
        for name, rule in offered_traits(edition, ()).items():
            if 0 < rule.fp <= fp and not rule.priced:
                copies = 1 if rule.takes else min(rule.cap, fp // rule.fp)
                ideas.append(name + f" x{copies}" * (copies > 1))
        hint = f"{counted(count, 'set')} of positive traits, worth up to {fp} FP."
        yield Control(
            "custom",
            "pick",
            "Sets of your own",
            take,
            entries(ideas),
            hint=hint,
            search="Choose",
            single=True,
        )
        yield Control(
            "custom-written",
            "phrase",
            "Or write one",
            lambda touch: take(Touch(touch.text)),
            hint="Such as Reach, Element (Fire)",
        )


def _all_sets(making: Making) -> list[Default]:
    breed = making.breed
    return list(dict.fromkeys([*breed.defaults.sets, *breed.fixed_sets, *breed.listed_sets]))


def _defaults_block(making: Making) -> Block:
    defaults = making.breed.defaults
    kinds = {"One set": defaults.sets, "Also": defaults.optional, "Required": defaults.required}
    facts = [Fact(kind, " / ".join(one.label() for one in some)) for kind, some in kinds.items() if some]
    return Block(tables=[Rows(facts)])


def _ready_made(making: Making) -> dict[str, TechniqueSheet]:
    """For each set, a Technique that has little else."""
    edition, found = making.catalogue.edition, {}
    for default in _all_sets(making):
        firsts = [forms[0] for forms in default.traits]
        rules = [edition[trait.name] for trait in firsts]
        traits = [
            f"{trait_text(trait)} ({example_of(rule)})"
            if example_of(rule) and not trait.words
            else trait_text(trait)
            for trait, rule in zip(firsts, rules, strict=True)
        ]
        kind = any(is_effect(rule) and rule.helpful is not False for rule in rules)
        name = " ".join(trait.words[0] if trait.words else trait.name for trait in firsts)
        made = (
            {name: [*traits, "Harmless"]}
            if kind
            else {f"{name} attack": traits, f"Strong {name}": [*traits, "Strong"]}
        )
        for title, written in made.items():
            technique = TechniqueSheet(name=title[:80], traits=written)
            if not any(technique_problems(technique, making.owner)):
                found[technique.name] = technique
    return found | {_BLANK: TechniqueSheet(name="Technique")}


def _owner_with(making: Making, technique: TechniqueSheet) -> Owner:
    """Which sets a character has may depend on its Techniques."""
    member = making.member.model_copy(update={"techniques": [*making.member.techniques, technique]})
    return replace(making.owner, defaults=Breed(making.catalogue, member).defaults)


def _adder(making: Making) -> Control:
    story, made = making.story, _ready_made(making)
    taken = [identity(one.name) for one in making.member.techniques]

    def add(touch: Touch) -> None:
        technique = made[touch.entry]
        names = [technique.name, *(f"{technique.name[:70]} {number + 2}" for number in range(len(taken)))]
        name = next(name for name in names if identity(name) not in taken)
        making.written.setdefault("techniques", []).append(technique.as_written() | {"name": name})

    entries = []
    for name, sheet in made.items():
        technique = build_technique(sheet, _owner_with(making, sheet))
        does = (
            f"{', '.join(sheet.traits) or 'No traits yet'}. {summary(story, story.everyone()[0], technique)}"
        )
        entries.append(Entry(name, does, tag=f"{technique.cost} FP"))
    return Control("add", "pick", "", add, entries, search="Add a Technique", single=True)


def _trait_entries(making: Making, sheet: TechniqueSheet) -> list[Entry]:
    edition, defaults = making.catalogue.edition, making.breed.defaults
    free = [*_all_sets(making), *defaults.optional]
    copies, entries = copies_in(sheet.traits, edition), []
    for name in dict.fromkeys([*copies, *offered_traits(edition, making.owner.terrains)]):
        trait = read_trait(name, edition)
        rule = edition[trait.name]
        is_free = any(default.within([trait]) for default in free)
        group = _FREE if is_free else _NEGATIVE if rule.fp < 0 else _POSITIVE
        price = f"{'about ' * bool(rule.priced)}{rule.fp:+} FP"
        entries.append(Entry(name, trait_meaning(rule, max(1, copies[name])), copies[name], price, group))
    return sorted(entries, key=lambda one: (_FREE, _POSITIVE, _NEGATIVE).index(one.group))


def _technique_section(making: Making, place: int, sheet: TechniqueSheet) -> Section:
    written, edition = making.written["techniques"][place], making.catalogue.edition
    power = making.owner.sheet.power

    def line(key: str, label: str, text: str, hint: str = "") -> Control:
        return Control(
            f"{key}-{place}", "text", label, lambda touch: put(written, key, touch.text), text=text, hint=hint
        )

    def count(touch: Touch) -> None:
        put(written, "traits", with_copy(sheet.traits, edition, touch.entry, touch.by))

    controls = [
        line("name", "Name", sheet.name),
        Control(f"tally-{place}", "tally", "", count, _trait_entries(making, sheet), search="Add traits"),
        line("traits", "Traits, as written", ", ".join(sheet.traits), "Change what is in brackets here."),
        line(
            "strikes",
            "Multi-Strike",
            ", ".join(map(str, sheet.strikes)),
            f"Empty for one Strike. Or divide twice its Power, such as {power}, {power}.",
        ),
        Control(
            f"remove-{place}",
            "button",
            f"Remove {sheet.name}",
            lambda _: making.written["techniques"].pop(place),
        ),
    ]
    technique = build_technique(sheet, making.owner)
    block = technique_block(making.story, making.story.everyone()[0], technique)
    bill = "; ".join(f"{fp:+} {item}" for item, fp in technique.bill)
    return Section(
        f"{sheet.name} · {block.aside}",
        controls,
        [Block(text=bill, tables=[one for one in block.tables if one.caption != TRAITS])],
    )


def _sections(making: Making) -> list[Section]:
    techniques = [_technique_section(making, *one) for one in enumerate(making.member.techniques)]
    shown = [_defaults_block(making)] if making.breed.name else []
    return [
        Section("Free for each Technique", list(_set_controls(making)), shown),
        *techniques,
        Section("", [_adder(making)]),
    ]


def techniques_step(making: Making) -> Step:
    budget = making.budgets.techniques()
    return Step(
        "techniques",
        "Techniques",
        "Start from a ready-made one, and add traits if you like. Keep one at 0 FP, for First Strikes.",
        partial(_sections, making),
        [meter("Techniques", budget)],
        still_to("Add", budget, "Technique"),
        ("techniques", "tech_defaults"),
    )
