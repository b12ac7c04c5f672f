"""What a new level changes in a character's Techniques (SC23)."""

from roundkeeper.engine.by_name import ids_for
from roundkeeper.engine.campaign import Camp
from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.events import Event
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.building.designing import copies_in, offered_traits, with_copy
from roundkeeper.games.paper_story.building.move_sheets import TechniqueSheet
from roundkeeper.games.paper_story.building.techniques import Owner, build_technique, technique_problems
from roundkeeper.games.paper_story.building.trait_text import read_trait
from roundkeeper.games.paper_story.opening import owner_of
from roundkeeper.games.paper_story.state import Fighter, Story

_TWEAK = Topic("tweak", "A level's tweak", "SC23")
_TWEAKED = Event("SC23", "{0}'s {1} now has {2}, and costs {3} FP.")
_DIVIDED = Event("SC23", "{0}'s {1} now strikes for {2}.")
_CHANGES = {
    "add-positive": (1, True),
    "add-negative": (1, False),
    "remove-positive": (-1, True),
    "remove-negative": (-1, False),
}


def _changed(technique: TechniqueSheet, owner: Owner, trait: str, by: int) -> TechniqueSheet:
    """Raises ValueError if that makes no Technique."""
    traits = with_copy(technique.traits, owner.edition, trait, by)
    changed = technique.model_copy(update={"traits": traits})
    for problem in technique_problems(changed, owner):
        if not problem.warning:
            raise ValueError(problem.message)
    return changed


def _change(table: Table, who: Fighter, technique: TechniqueSheet, owner: Owner, kind: str) -> TechniqueSheet:
    (by, positive), edition = _CHANGES[kind], owner.edition
    traits = offered_traits(edition, owner.terrains) if by > 0 else copies_in(technique.traits, edition)
    options, results = [], {}
    for trait, key in ids_for(traits).items():
        rule = edition[read_trait(trait, edition).name]
        if (rule.fp >= 0) != positive:
            continue
        try:
            results[key] = _changed(technique, owner, trait, by)
        except ValueError:
            continue
        cost = f"{build_technique(results[key], owner).cost} FP"
        options.append(Option(key, trait, "SC23", cost=cost, note=rule.text))
    options += [Option("written", "Another", "SC23", text_prompt="As on a sheet")] * (by > 0)
    prompt = "Which trait? Each shows what the Technique would then cost."
    answer = table.ask(Choice(who, _TWEAK, prompt, [*options, Option("back", "None after all", "SC23")]))
    if answer.action != "written":
        return results.get(answer.action, technique)
    try:
        ((trait, copies),) = copies_in([answer.text], edition).items()
        if copies > 1 or (edition[read_trait(trait, edition).name].fp >= 0) != positive:
            raise ValueError(f"Name one copy of a {'positive' if positive else 'negative'} trait.")
        return _changed(technique, owner, trait, by)
    except ValueError as error:
        raise Illegal("SC23", str(error)) from None


def _tweaked(table: Table, who: Fighter, technique: TechniqueSheet, owner: Owner) -> TechniqueSheet:
    left, edition = list(_CHANGES), owner.edition
    while left:
        signs = {edition[read_trait(text, edition).name].fp >= 0 for text in technique.traits}
        kinds = [kind for kind in left if _CHANGES[kind][0] > 0 or _CHANGES[kind][1] in signs]
        options = [Option(kind, f"{kind.replace('-', ' a ').capitalize()} trait", "SC23") for kind in kinds]
        prompt = f"{technique.name} has {', '.join(technique.traits) or 'no traits'}. What changes?"
        kind = table.ask(
            Choice(who, _TWEAK, prompt, [Option("done", "Nothing more", "SC23"), *options])
        ).action
        if kind == "done":
            break
        changed = _change(table, who, technique, owner, kind)
        left = [one for one in left if one != kind or changed is technique]
        technique = changed
    return technique


def _divided_again(table: Table, who: Fighter, technique: TechniqueSheet, more: int) -> TechniqueSheet:
    """Its Strikes share twice the Power gained."""
    strikes = list(technique.strikes)
    for _ in range(2 * more):
        options = [
            Option(f"strike-{place + 1}", f"Strike {place + 1}", "SC23", note=f"now {strikes[place]}")
            for place in sorted(range(len(strikes)), key=strikes.__getitem__)
        ]
        action = table.ask(Choice(who, _TWEAK, f"Which Strike of {technique.name} gains 1?", options)).action
        strikes[int(action.removeprefix("strike-")) - 1] += 1
    table.say(_DIVIDED, who, technique.name, "+".join(map(str, strikes)))
    return technique.model_copy(update={"strikes": strikes})


def tweak_techniques(camp: Camp[Story], table: Table, who: Fighter) -> None:
    """`who` is still as before the level, which the sheet already has."""
    member, encounter = camp.members[who.id], camp.encounter
    sheet = encounter.member_model(PARTY).model_validate(member.sheet)
    owner = owner_of(encounter, encounter.shelves, sheet)
    more = owner.sheet.power - who.sheet.power
    techniques = [
        _divided_again(table, who, one, more) if more and len(one.strikes) > 1 else one
        for one in sheet.techniques
    ]
    places = {f"technique-{place + 1}": place for place in range(len(techniques))}
    options = [
        Option(
            key, one.name, "SC23", cost=f"{build_technique(one, owner).cost} FP", note=", ".join(one.traits)
        )
        for key, one in zip(places, techniques, strict=True)
    ]
    if not options:
        return
    question = Choice(
        who, _TWEAK, "Is a Technique tweaked?", [Option("none", "Not this time", "SC23"), *options]
    )
    place = places.get(table.ask(question).action)
    if place is not None:
        one = techniques[place] = _tweaked(table, who, techniques[place], owner)
        table.say(_TWEAKED, who, one.name, one.traits or ["no traits"], build_technique(one, owner).cost)
    member.write("techniques", [one.as_written() for one in techniques])
