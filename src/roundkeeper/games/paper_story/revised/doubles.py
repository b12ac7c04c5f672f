"""Mirage and Clone (S162, S163)."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.actions import FREE
from roundkeeper.games.paper_story.checks import act, check, pool
from roundkeeper.games.paper_story.costs import pay
from roundkeeper.games.paper_story.menu import trait_options
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import GREAT, divide, grade_name
from roundkeeper.games.paper_story.topics import DETAIL

_MIRAGE: Final = Topic("mirage", "Mirage", "S162")
_UPKEEP: Final = Topic("mirage-upkeep", "Keeping up mirages", "S162", routine_by_post=True)
_SPLIT: Final = Topic("clone", "Clone", "S163")
_COPIES: Final = Topic("copies", "A Clone's copies", "S163", judged=True)

_CONJURES: Final = Event("S162", "{0} spends {1} FP, and has {2:mirage|mirages}.", success=True)
_NO_MIRAGE: Final = Event("S162", "{0} fails to make a mirage.")
_KEEPS_UP: Final = Event("S162", "{0} keeps up the mirages{1}.")
_VANISH: Final = Event("S162", "{0}'s mirages vanish.")
_SPLITS: Final = Event(
    "S163", "{0} splits at Copy Level {1}: each body has up to {2} HP and {3} FP.", success=True
)
_MERGES: Final = Event("S163", "{0}'s bodies merge.", success=True)
_STAYS: Final = Event("S163", "{0} stays as before.")


def options(story: Story, who: Fighter) -> list[Option]:
    found = [
        one
        for one in trait_options(story, who)
        if not (who.is_player() and one.target in ("Mirage", "Clone"))
    ]
    illusions = who.quirk("Clone", "Illusions") is not None  # As it used to be called (S83).
    if who.is_player() and (illusions or who.has("Mirage")):
        option = Option(
            "mirage", "Mirage", "S162", kind="Defend", cost="1 FP each", note="each adds a die to Dodge"
        )
        option.refusal = None if who.fp else Refusal("S162", "A mirage takes 1 FP.")
        found.append(option)
    if who.is_player() and who.has("Clone") and not illusions:
        found += [
            Option("clone", "Clone", "S163", way, way, "Other", note="Steady; free on Great")
            for way in ("split", "merge")
        ]
    return found


def mirage(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    skill = "Magic" if pool(story, who, "Magic") > pool(story, who, "Trickery") else "Trickery"
    most = min(act(story, table, who, Roll(skill, _MIRAGE)).grade, who.fp)
    if most < 1:
        table.say(_NO_MIRAGE, who)
        return True
    option = Option("make", "Make", "S162", amount=Amount(1, most, most, "mirages", "S162"))
    count = table.ask(Choice(who, DETAIL, "How many mirages?", [option])).amount
    pay(who, count)
    who.mirage_turns = who.mirage_turns if who.mirages else 0
    who.mirages += count
    table.say(_CONJURES, who, count, who.mirages)
    return True


def keep_up_mirages(story: Story, table: Table, who: Fighter) -> None:
    who.mirage_turns += 1
    paying = Option("pay", "Pay", "S162", cost=f"{who.mirages} FP")
    paying.refusal = Refusal("S162", "There is not enough FP.") if who.fp < who.mirages else None
    options = [
        paying,
        Option("steady", "Roll Steady", "S162", note=f"needs {grade_name(who.mirage_turns)}"),
        Option("drop", "Let them go", "S162", aliases=["no"]),
    ]
    way = table.ask(Choice(who, _UPKEEP, f"Keep up {who.name}'s mirages?", options)).action
    if way == "pay":
        pay(who, who.mirages)
        table.say(_KEEPS_UP, who, f", for {who.mirages} FP")
    elif way == "steady" and check(story, table, who, Roll("Steady", _MIRAGE, who.mirage_turns)).passed:
        table.say(_KEEPS_UP, who, "")
    else:
        who.mirages = 0
        table.say(_VANISH, who)


def _share(usual: int, copy_level: int) -> int:
    return min(usual, divide(usual, 2) + copy_level)


def clone(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    grades = act(story, table, who, Roll("Steady", _SPLIT)).grade
    if grades < 1:
        table.say(_STAYS, who)
    elif move.target == "split":
        table.say(_SPLITS, who, grades, _share(who.sheet.max_hp, grades), _share(who.sheet.max_fp, grades))
        copies = f"A copy scores the lower of its pool and {grades}, unrolled"
        leave_to_gm(
            table,
            _COPIES,
            f"Add {who.name}'s copy. {copies}. A second split lowers the first Copy Level by 1.",
        )
    else:
        table.say(_MERGES, who)
        leave_to_gm(
            table, _COPIES, f"Add up the HP and FP of {who.name}'s bodies, and raise the Copy Level by 1."
        )
    if grades >= GREAT:
        table.say(FREE)
    return grades < GREAT
