"""Swapping, fleeing and First Aid (S145 to S148)."""

from typing import Final

from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.actions import IN_TIME, QUICK_SWAP, pursuers, swap_places
from roundkeeper.games.paper_story.checks import check_together
from roundkeeper.games.paper_story.menu import swap_options
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import GREAT, grade_name

_COVER: Final = Topic("cover", "A covered escape", "S147", judged=True)


def swaps(story: Story, who: Fighter) -> list[Option]:
    return swap_options(story, who, "free if either rolls Great; else the action")


def quick_swap(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    other = story.fighters[move.target]
    rolls = check_together(story, table, [who, other], "Coordination", QUICK_SWAP, GREAT)
    free = any(roll.passed for roll in rolls)
    if free:
        table.say(IN_TIME, who, other)
    swap_places(story, table, who, other)
    return not free


def accepts_escape(story: Story, table: Table, who: Fighter, roll: Roll) -> bool:
    if roll.passed or roll.critical or roll.grade < max(1, pursuers(story, who)):
        return roll.passed
    options = [
        Option("caught", "No", "S147"),
        Option("covered", "Yes, they get away", "S147", aliases=["yes"]),
    ]
    prompt = f"{who.name} has only {grade_name(roll.grade)}. Does anything cover the escape?"
    return table.ask(Choice(None, _COVER, prompt, options)).action == "covered"


def first_aid_harm(healer: Fighter, shortfall: int) -> int:
    return shortfall
