"""A check outside a fight (SC27)."""

from roundkeeper.engine.editor import refuse
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import act
from roundkeeper.games.paper_story.manners import SpecialisationQuestion
from roundkeeper.games.paper_story.perks import niches
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.topics import called_check

MOST_GRADES = 10

# In a fight the question answers itself. Here it is what the check is about.
_FITS = Topic("fits", "A Specialisation outside a fight", "SC27", routine_by_post=True)


def require_able(who: Fighter) -> None:
    if not who.is_player():
        raise refuse("Only characters make checks.")
    if not who.standing():
        raise refuse(f"{who.name} is in no state to do that. A rest ends a knockout.")


def roll_task(story: Story, table: Table, who: Fighter, skill: str, need: int = 1, harder: int = 0) -> Roll:
    """It changes only the roller, since several may roll at once."""
    require_able(who)
    roll = Roll(skill, called_check(skill, "SC27"), need, harder)
    roll.specialisations, roll.alone = -1, False
    if niches(who, skill):
        question = SpecialisationQuestion(who, skill, 0)
        question.topic = _FITS
        roll.fitting = table.ask(question).amount
    act(story, table, who, roll)
    who.was_stylish = False
    return roll
