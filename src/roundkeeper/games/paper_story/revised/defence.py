"""Defending, and dodging Strike by Strike (S140, S143)."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option, Slot
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import act
from roundkeeper.games.paper_story.defence_questions import DodgeQuestion
from roundkeeper.games.paper_story.menu import defence_options
from roundkeeper.games.paper_story.perks import DODGE_THEN_BLOCK, bonus
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.threats import Stand

_DEFEND: Final = Topic("guard", "Defend", "S140")
_DEFENDS: Final = Event(
    "S140", "{0} Defends: {1:Guard point|Guard points} and +{1} Defense until their next turn.", success=True
)
_FAILS: Final = Event("S140", "{0} fails to Defend.")


def defend(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    grades = max(0, act(story, table, who, Roll("Guard", _DEFEND)).grade)
    who.braced, who.block, who.guard_defense = True, grades, grades
    who.defended = not bonus(story, who, DODGE_THEN_BLOCK)
    table.say(_DEFENDS if grades else _FAILS, who, grades)
    return True


def options(story: Story, who: Fighter) -> list[Option]:
    note = "each Grade gives a Guard point and +1 Defense"
    return defence_options(
        who, Option("guard", "Defend", "S140", kind="Defend", note=note, aliases=["guard", "block"])
    )


def dodge_strikes(table: Table, who: Fighter, stand: Stand) -> None:
    able = [threat for threat in stand.threats if not threat.use.plan.homing]
    if not able:
        return
    slots = [Slot(str(index + 1), threat.label(), 1) for index, threat in enumerate(able)]
    question = DodgeQuestion(who, "Which Strikes are dodged?", slots, [[one] for one in able], stand.dodges)
    evaded = stand.evaded = [able[int(key) - 1] for key in table.ask(question).shares]
    stand.dodges -= len(evaded)
    stand.threats = [threat for threat in stand.threats if not any(threat is one for one in evaded)]
