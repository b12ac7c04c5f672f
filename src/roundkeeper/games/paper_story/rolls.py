"""A check, from its terms to its result."""

from mypy_extensions import mypyc_attr

from roundkeeper.engine.questions import Topic
from roundkeeper.games.paper_story.state import INITIATIVE, Fighter, Story
from roundkeeper.games.paper_story.topics import CALLED, OUT_OF_TURN


def topic_for(story: Story, who: Fighter, why: Topic) -> Topic:
    """Outside its roller's turn a roll keeps its name, and comes under the standing order for all such."""
    no_turns = story.scene or story.stage == INITIATIVE
    if no_turns or who.id == story.current or why.routine_by_post or why.key == CALLED:
        return why
    return Topic(OUT_OF_TURN.key, why.label, why.rule, routine_by_post=True)


@mypyc_attr(acyclic=True, free_list_len=1)
class Roll:
    """`checks.attempt` fills it in without changing the state."""

    def __init__(self, skill: str, why: Topic, need: int = 1, harder: int = 0, dice: int = 0) -> None:
        self.skill = skill
        self.why = why
        self.need = need
        """The least `grade` that is a success."""
        self.harder = harder
        self.dice = dice
        """Beyond the Skill's own; once attempted, the whole pool."""
        self.nudges = 0
        """Likewise, beyond the Stat's own."""
        self.given = -1
        """The Grades that stand in for the dice; below 0 if they are to be rolled."""
        self.specialisations = 0
        """How many were preset; below 0 if that has been settled already."""
        self.fitting = 0
        """How many fit, if it has."""
        self.acting = False
        """It is the roller's action, and no reaction or free action."""
        self.counting = False
        """Its Successes matter, and not just its Grade."""
        self.opposed = False
        """Only its Successes matter."""
        self.alone = True
        """Nobody else rolls at the same time, so that allies' SP can be spent on it."""
        self.footwork = False
        self.banks = True
        self.sp_grades = 0
        """Added to the Grade on which its SP is figured."""
        self.takes_magic = True
        """Magic may aid it, which it never may to give FP or SP."""

        self.successes = 0
        self.grade = 0
        """After the extra Grades needed (S14), and so perhaps below 0."""
        self.passed = False
        self.critical = False
        self.stylish = False
        self.earned = 0
        self.sp_spent = 0
        self.fp_spent = 0
        self.patrons: list[Fighter] | None = None
        """The ally who paid for each Try Again that the roller did not."""
