"""The Primary Check."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import attempt, settle
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.hazards import stumble
from roundkeeper.games.paper_story.opposition import against_targets
from roundkeeper.games.paper_story.payloads import roll_for_payload
from roundkeeper.games.paper_story.perks import HURT_FAILED
from roundkeeper.games.paper_story.power import least_result, top_result
from roundkeeper.games.paper_story.records import Trait
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.strikes import raw_damage
from roundkeeper.games.paper_story.terms import grade_name
from roundkeeper.games.paper_story.topics import DETAIL, PRIMARY
from roundkeeper.games.paper_story.trait_rule import ALWAYS_ROLLED, HELD
from roundkeeper.games.paper_story.uses import Use

_CONNECTS: Final = Event("S33", "{0}'s {1} connects.", success=True)
_WORKS_IN_FULL: Final = Event("S33", "{0}'s {1} connects in full.", success=True)
_FAILS: Final = Event("S33", "{0}'s {1} fails.")


def roll_primary(story: Story, table: Table, user: Fighter, use: Use) -> list[Trait]:
    """Sets the use's result, or stops it. Gives the traits bought with the SP that the check earned."""
    plan = use.plan
    if plan.payload is not None and plan.payload.skills:
        roll_for_payload(story, table, user, use, plan.payload)
    if plan.payload is not None or (
        plan.harmless and not edition_of(story).count(plan.traits, ALWAYS_ROLLED)
    ):
        return []
    roll = Roll(plan.primary_skill, PRIMARY, least_result(plan), -plan.primary_shift)
    against_targets(story, user, use, roll)
    roll.given = use.given_primary
    if (use.lent or (roll.harder < 0 and roll.given < 0)) and _goes_unrolled(story, table, user, use, roll):
        _connect(table, user, use)
        return []
    use.grade = attempt(story, table, user, roll).grade
    bought: list[Trait] = []
    if roll.passed:
        _connect(table, user, use)
        if roll.earned:
            bought = edition_of(story).spend_earnings(
                story, table, user, use, roll, len(raw_damage(story, user, use))
            )
    else:
        use.stopped = True
        table.say(_FAILS, user, plan.name)
    settle(table, user, roll)
    if not roll.passed:
        stumble(story, table, user, plan, story.fighters[use.aim], HURT_FAILED)
    return bought


def _connect(table: Table, user: Fighter, use: Use) -> None:
    in_full = use.grade >= top_result(use.plan) and not use.plan.open_ended
    table.say(_WORKS_IN_FULL if in_full else _CONNECTS, user, use.plan.name)


def _goes_unrolled(story: Story, table: Table, user: Fighter, use: Use, roll: Roll) -> bool:
    """A teammate's result may stand in for the roll, and so may Simple alone if it reaches the top result."""
    plan = use.plan
    assured = use.lent - roll.harder - (story.actions_taken if roll.acting else 0)
    has_top = not (plan.open_ended or edition_of(story).count(plan.traits, HELD))
    at_top = has_top and assured >= top_result(plan) + plan.scaling
    if not (at_top or (use.lent and assured >= roll.need)):
        return False
    label = f"Take the teammate's {grade_name(use.lent)}" if use.lent else "Take the top result"
    options = [
        Option("skip", label, "S44" if use.lent else "S42", aliases=["no"]),
        Option("roll", "Roll", "S42", aliases=["yes"]),
    ]
    usual = Move("skip" if at_top or assured > 0 else "roll")
    if (
        table.ask(Choice(user, DETAIL, f"{plan.name} needs no roll. Roll anyway?", options, usual)).action
        == "roll"
    ):
        return False
    use.grade = assured
    return True
