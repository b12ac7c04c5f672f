"""Tattle: learning an enemy's numbers (S149)."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Allotment, Option, Slot
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import tactics
from roundkeeper.games.paper_story.actions import FREE
from roundkeeper.games.paper_story.checks import act
from roundkeeper.games.paper_story.damage import defense
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import HEALTH, Fighter, Story
from roundkeeper.games.paper_story.terms import DEFENSE, grade_name
from roundkeeper.games.paper_story.trait_wording import quirks_text
from roundkeeper.games.paper_story.wording import summary

# The Grades that it takes to learn each thing.
_HP: Final = 1
_BASICS: Final = 2
_TRAITS: Final = 3
_EVERYTHING: Final = 4
_EXPERT: Final = 5

_ELSEWHERE: Final = "place or hazard"
_TATTLE: Final = Topic("tattle", "Tattle", "S149")
_SHARES: Final = Topic("tattle-shares", "Dividing a Tattle", "S149")
_LORE: Final = Topic("lore", "What a Tattle tells", "S149", judged=True)

_LEARNS: Final = Event("S149", "{0} Tattles on {1}. {2}.", success=True)
_KNOWS_NOTHING: Final = Event("S149", "{0} learns nothing.")


def options(story: Story, who: Fighter) -> list[Option]:
    note = "Knowhow shows HP, Defense, attacks and traits; free with Great on each target"
    return [Option("tattle", "Tattle", "S149", kind="Other", note=note)]


def learned(story: Story, who: Fighter) -> list[tuple[str, str]]:
    """What the party has been told of it, beside its HP."""
    facts = []
    if who.tattled >= _BASICS:
        facts.append(("Defense", str(defense(story, who) if who.in_line() else who.sheet.defense)))
        for attack in who.techniques() if who.tattled >= _EVERYTHING else who.techniques()[:1]:
            facts.append(
                (attack.plan.name, summary(story, who, attack).removeprefix(f"{attack.plan.name}: "))
            )
    if who.tattled >= _TRAITS:
        traits = [quirks_text([one]) for one in who.quirks if one.name in ("Immune", "Resist", "Weakness")]
        facts.append(("Traits", ", ".join(traits) or "no Immune, Resist or Weakness"))
    if who.tattled >= _EVERYTHING:
        facts.append(("Equipment", ", ".join([item.name for item in who.items]) or "none"))
    return facts


def tattle(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    grades = act(story, table, who, Roll("Knowhow", _TATTLE)).grade
    shares = _divide(story, table, who, grades) if grades > 0 else {}
    if not shares:
        table.say(_KNOWS_NOTHING, who)
    for key, share in shares.items():
        if key == _ELSEWHERE:
            leave_to_gm(
                table, _LORE, f"{who.name} has {grade_name(share)} on a place or a hazard. What is learned?"
            )
        else:
            _learn(story, table, who, story.fighters[key], share)
    free = bool(shares) and min(shares.values()) >= _TRAITS
    if free:
        table.say(FREE)
    return not free


def _divide(story: Story, table: Table, who: Fighter, grades: int) -> dict[str, int]:
    foes, most = story.foes(who), min(grades, _EXPERT)
    slots = [*[Slot(foe.id, foe.name, most) for foe in foes], Slot(_ELSEWHERE, "A place or a hazard", most)]
    option = Option("divide", "Divide", "S149", allotment=Allotment(grades, slots, "S149"))
    usual = Move("divide", shares=tactics.tattle_shares(foes, most))
    prompt = (
        "Divide the Grades. 1: HP. 2: Defense and main attack. 3: traits. 4: everything. 5: expert detail."
    )
    return table.ask(Choice(who, _SHARES, prompt, [option], usual)).shares


def _learn(story: Story, table: Table, who: Fighter, foe: Fighter, grades: int) -> None:
    foe.tattled = max(foe.tattled, grades)
    secrets = [HEALTH] if grades >= _HP else []
    secrets += [DEFENSE] if grades >= _BASICS else []
    secrets += [quirk.tag for quirk in foe.quirks if quirk.name == "Weakness" and grades >= _TRAITS]
    for secret in secrets:
        story.show(foe, secret)
    facts = [("HP", f"{foe.hp} of {foe.sheet.max_hp}"), *learned(story, foe)]
    table.say(_LEARNS, who, foe, ". ".join([f"{label}: {text}" for label, text in facts]))
    if grades >= _EVERYTHING:
        wanted = "usual tactics, and some expert detail" if grades >= _EXPERT else "usual tactics"
        leave_to_gm(table, _LORE, f"Tell {who.name} of {foe.name}'s {wanted}.")
