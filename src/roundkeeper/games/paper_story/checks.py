"""A character's check: the pool, the ways to improve it, the Grade, and the Star Power that it earns."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import topics
from roundkeeper.games.paper_story.dice import RETRIED, NudgeCheck, without_retries
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.hands import CRITICAL
from roundkeeper.games.paper_story.manners import (
    EffortQuestion,
    LowerQuestion,
    MagicQuestion,
    SpecialisationQuestion,
    StylishQuestion,
)
from roundkeeper.games.paper_story.perks import (
    DICE,
    HARDER,
    NO_SPENDING,
    SPECIALISED_NUDGES,
    STAT_UP,
    bonus,
    is_modified,
    niches,
    niches_naming,
)
from roundkeeper.games.paper_story.rolls import Roll, topic_for
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import (
    DISORIENTED,
    SP_USE,
    STAT_OF,
    grade_name,
    grade_of,
)

_SP_BY_GRADE: Final = (0, 0, 0, 1, 2, 5, 10)
_STYLE_SP: Final = 2
_PURPOSES: Final = {
    "initiative": "Initiative",
    "primary": "Primary",
    "secondary": "Secondary",
    "dodge": "Dodge",
    "appeal": "Appeal",
    "item-heal": "Medicine",
    "flee": "Fleeing",
    "steady": "Statuses",
    "steady-action": "Statuses",
}
_USES_SENSES: Final = ("primary", "block", "guard", "dodge")

_RESULT: Final = Event("S12", "{0}'s {1}: {2}.", detail="{3}", show={2: grade_name})
_CRITICAL: Final = Event("S7", "{0}'s {1}: a Critical Failure!", detail="{3}")
_EFFORT: Final = Event("S17", "{0} spends 5 SP on an Exceptional Effort: {1}.", show={1: grade_name})
_LOWERS: Final = Event("S94", "{0} settles for {1}.", show={1: grade_name})
_ENHANCED: Final = Event("S152", "Magic lends {0} {1:die|dice} and {2:nudge|nudges}.")
_STYLISH: Final = Event("S58", "{0} makes it a Stylish Move.")
_MAGIC: Final = Event("S59", "{0} spends {1} FP to aid the check with Magic.")
_NO_HELP: Final = Event("S10", "{0} has no dice in {1} or Cheer, and so is no help.")
_ASSISTED: Final = Event("S10", "{0} lends {1:die|dice} and {2:nudge|nudges}.")
_GAINS_SP: Final = Event("S16", "{0} gains {1} SP, and has {2}.")


def stat(story: Story, who: Fighter, name: str) -> int:
    score = who.sheet.stats.get(name, 0)
    if is_modified(story, who):
        return max(0, score + who.boost(name) + bonus(story, who, STAT_UP, (name,)))
    return score


def pool(story: Story, who: Fighter, skill: str, purpose: str = "") -> int:
    """The Skill and the dice modifiers that the roller carries."""
    dice = who.sheet.skills.get(skill, 0)
    if is_modified(story, who):
        dice += who.boost(skill) + bonus(story, who, DICE, (skill, purpose))
        dice += who.boost(purpose) if purpose else 0
    return dice


def attempt(story: Story, table: Table, who: Fighter, roll: Roll) -> Roll:
    """Make the check. It changes nothing, so that it can be one of several at once; `settle` must follow."""
    if who.minion_grade:
        minions = [ally for ally in story.allies(who) if ally.minion_grade and ally.standing()]
        roll.given = max(0, who.minion_grade - edition_of(story).minion_crowding * len(minions))
    if roll.given >= 0:
        roll.grade = roll.given - roll.harder
        roll.passed = roll.grade >= roll.need
        return roll
    _gather(story, table, who, roll)
    spare = 0 if who.perks and bonus(story, who, NO_SPENDING) else who.sp
    check = NudgeCheck(roll.dice, roll.nudges, spare // SP_USE, roll.counting)
    if roll.alone and edition_of(story).shares_try_again:
        check.patrons = patrons_of(story, who)
    result = table.check(who, check, topic_for(story, who, roll.why) if table.listening else roll.why)
    roll.patrons = check.paid
    roll.sp_spent = (result - CRITICAL) // RETRIED * SP_USE
    result = without_retries(result)
    roll.critical = result == CRITICAL
    roll.successes = max(0, result) if roll.counting else 0
    rolled = grade_of(result) if roll.counting else max(0, result)
    if table.listening:
        label = roll.why.label if roll.skill in roll.why.label else f"{roll.why.label} ({roll.skill})"
        table.say(_CRITICAL if roll.critical else _RESULT, who, label, rolled, check.describe())
    while spare - roll.sp_spent >= SP_USE and not roll.critical and not roll.opposed:
        if table.ask(EffortQuestion(who, rolled, rolled - roll.harder == roll.need - 1)).action == "keep":
            break
        roll.sp_spent += SP_USE
        rolled += 1
        table.say(_EFFORT, who, rolled)
    roll.grade = rolled - roll.harder
    roll.passed = not roll.critical and roll.grade >= roll.need
    roll.earned = (
        _SP_BY_GRADE[max(0, min(rolled + roll.sp_grades, len(_SP_BY_GRADE) - 1))]
        if roll.passed and roll.patrons is None
        else 0
    )
    if (
        roll.grade > roll.need
        and (roll.why is topics.PRIMARY or roll.why is topics.SECONDARY)
        and edition_of(story).may_lower
    ):
        _offer_lower(table, who, roll)
    return roll


def can_spare_sp(story: Story, who: Fighter) -> bool:
    """Whether it could pay to Try Again on dice that are not its own."""
    return who.sp >= SP_USE and who.standing() and not bonus(story, who, NO_SPENDING)


def patrons_of(story: Story, roller: Fighter) -> list[Fighter] | None:
    """The others of its camp who have the SP to Try Again."""
    patrons: list[Fighter] | None = None
    for who in story.fighters.values():
        if who.sp >= SP_USE and who is not roller and who.camp == roller.camp and can_spare_sp(story, who):
            patrons = [who] if patrons is None else [*patrons, who]
    return patrons


def _offer_lower(table: Table, who: Fighter, roll: Roll) -> None:
    move = table.ask(LowerQuestion(who, max(0, roll.need + roll.harder), roll.grade + roll.harder))
    if move.action == "lower":
        roll.grade = int(move.target) - roll.harder
        table.say(_LOWERS, who, int(move.target))


def _gather(story: Story, table: Table, who: Fighter, roll: Roll) -> None:
    """Work out the pool, the nudges and the extra Grades needed."""
    modified = is_modified(story, who)
    skill, purpose = roll.skill, _PURPOSES.get(roll.why.key, "") if modified else ""
    special = roll.fitting + _specialisations(table, who, skill, roll.specialisations)
    own = pool(story, who, skill, purpose) + special
    roll.nudges += stat(story, who, STAT_OF[skill])
    if special and modified:
        roll.nudges += bonus(story, who, SPECIALISED_NUDGES, (skill,))
    if _goes_stylish(table, who, roll):
        capped = min(who.sheet.skills["Perform"], who.sheet.skills.get(skill, 0) + special)
        own = capped + pool(story, who, "Perform", purpose) - who.sheet.skills["Perform"]
        own += _specialisations(table, who, "Perform", niches_naming(who, "Perform", "styl"))
        own += bonus(story, who, DICE, ("Stylish",)) - bonus(story, who, DICE)
        roll.stylish, roll.harder, roll.nudges = True, roll.harder + 1, stat(story, who, "Courage")
        table.say(_STYLISH, who)
    elif who.fp and roll.takes_magic and skill != "Magic" and "Magic" in who.sheet.skills:
        own = _aid_with_magic(story, table, who, roll, own)
    roll.dice += own
    if modified:
        roll.dice -= who.level(DISORIENTED) if roll.why.key in _USES_SENSES else 0
        roll.harder += bonus(story, who, HARDER, (skill, purpose))
    if roll.footwork and not special and who.has("Legless") and not (who.aloft or who.has("Hover")):
        roll.harder += 1
    if roll.acting:
        roll.harder += story.actions_taken
        if who.lent_dice + who.lent_nudges and roll.takes_magic and skill != "Magic":
            roll.dice, roll.nudges = roll.dice + who.lent_dice, roll.nudges + who.lent_nudges
            table.say(_ENHANCED, who, who.lent_dice, who.lent_nudges)
        for helper in who.helpers:
            _lend(story, table, story.fighters[helper], roll)


def _specialisations(table: Table, who: Fighter, skill: str, preset: int) -> int:
    if preset < 0 or not niches(who, skill):
        return 0
    return table.ask(SpecialisationQuestion(who, skill, preset)).amount


def _goes_stylish(table: Table, who: Fighter, roll: Roll) -> bool:
    if who.was_stylish or roll.skill == "Perform" or "Perform" not in who.sheet.skills:
        return False
    return table.ask(StylishQuestion(who, roll.why)).action == "stylish"


def _aid_with_magic(story: Story, table: Table, who: Fighter, roll: Roll, own: int) -> int:
    """Gives the dice that the roller brings."""
    edition = edition_of(story)
    question = MagicQuestion(
        who, roll.why, edition.most_magic(story, who, False), own > 0, edition.magic_unit
    )
    if not question.most:
        return own
    move = table.ask(question)
    if move.action == "plain":
        return own
    roll.fp_spent = move.amount * question.price
    table.say(_MAGIC, who, roll.fp_spent)
    dice, spirit = edition.unlock_magic(story, who, move.amount, False)
    roll.nudges = spirit if move.action == "replace" else roll.nudges + spirit
    return dice if move.action == "replace" else own + max(0, dice) // 2


def magic_dice(story: Story, who: Fighter, specialised: bool) -> int:
    return pool(story, who, "Magic") + int(specialised)


def unlock_dice(story: Story, who: Fighter, paid: int, specialised: bool) -> tuple[int, int]:
    """Each die is paid for, and all of Spirit nudges (S59)."""
    return min(paid, magic_dice(story, who, specialised)), stat(story, who, "Spirit")


def _lend(story: Story, table: Table, helper: Fighter, roll: Roll) -> None:
    """The helper uses the leader's Skill if it can, and else Cheer, which lends no nudges."""
    dice = pool(story, helper, roll.skill)
    nudges = stat(story, helper, STAT_OF[roll.skill]) if dice > 0 else 0
    dice = dice if dice > 0 else pool(story, helper, "Cheer")
    if helper.standing() and dice > 0:
        roll.dice += dice // 2
        roll.nudges += nudges
        table.say(_ASSISTED, helper, dice // 2, nudges)
    elif story.scene:
        table.say(_NO_HELP, helper, roll.skill)


def settle(table: Table, who: Fighter, roll: Roll) -> Roll:
    """Charge what an attempt cost, and bank what it earned."""
    who.sp -= roll.sp_spent
    who.fp -= roll.fp_spent
    who.spent += roll.fp_spent
    if roll.acting:
        who.helpers, who.lent_dice, who.lent_nudges = (), 0, 0
    if roll.patrons is not None:
        for patron in roll.patrons:
            patron.sp -= SP_USE
    if who.readied:
        who.readied = tuple([key for key in who.readied if key in (topics.ADD_ON.key, topics.ITEM_ROLL.key)])
    earned = roll.earned if roll.banks and not roll.sp_spent else 0
    if roll.stylish:
        who.was_stylish = True
        earned = _STYLE_SP + 2 * earned if roll.passed else 0
    if earned:
        gain_sp(table, who, earned)
    return roll


def check(story: Story, table: Table, who: Fighter, roll: Roll) -> Roll:
    return settle(table, who, attempt(story, table, who, roll))


def act(story: Story, table: Table, who: Fighter, roll: Roll) -> Roll:
    """A check that is the roller's action, to which Assisting and Hustled apply."""
    roll.acting = True
    return check(story, table, who, roll)


def _side_by_side(roll: Roll) -> Roll:
    roll.alone, roll.footwork = False, True
    return roll


def check_together(
    story: Story, table: Table, people: list[Fighter], skill: str, why: Topic, need: int = 1
) -> list[Roll]:
    """A manoeuvre that several make at once."""
    rolls = table.each(people, lambda who: attempt(story, table, who, _side_by_side(Roll(skill, why, need))))
    return [settle(table, people[index], roll) for index, roll in enumerate(rolls)]


def beats(
    story: Story, table: Table, who: Fighter, successes: int, skill: str, rival: Fighter, roll: Roll
) -> bool:
    """Whether some Successes beat a rival's roll. The Stat breaks a tie, and then the defender wins."""
    roll.counting = roll.opposed = True
    check(story, table, rival, roll)
    if successes != roll.successes:
        return successes > roll.successes
    return stat(story, who, STAT_OF[skill]) > stat(story, rival, STAT_OF[roll.skill])


def gain_sp(table: Table, who: Fighter, amount: int) -> None:
    gained = min(amount, who.sheet.most_sp - who.sp)
    if gained > 0:
        who.sp += gained
        table.say(_GAINS_SP, who, gained, who.sp)
