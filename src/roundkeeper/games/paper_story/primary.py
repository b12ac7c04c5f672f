"""The Primary Check."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import Roll, attempt, dice_against, for_most, settle
from roundkeeper.games.paper_story.exceptional import spend_earnings
from roundkeeper.games.paper_story.perks import HARDER, terrain_bonus
from roundkeeper.games.paper_story.power import least_result, top_result
from roundkeeper.games.paper_story.records import Trait
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.strikes import raw_damage
from roundkeeper.games.paper_story.topics import DETAIL, PRIMARY
from roundkeeper.games.paper_story.uses import Use

_CONNECTS: Final = Event("S33", "{0}'s {1} connects.", success=True)
_WORKS_IN_FULL: Final = Event("S33", "{0}'s {1} connects in full.", success=True)
_FAILS: Final = Event("S33", "{0}'s {1} fails.")


def against_targets(story: Story, user: Fighter, use: Use, roll: Roll) -> Roll:
    """Add what the foes that a Technique covers do to its check."""
    foes = [story.fighters[hit.target] for hit in use.hits if story.fighters[hit.target].camp != user.camp]
    roll.harder += for_most([foe.sheet.difficulty for foe in foes])
    roll.dice += for_most([dice_against(foe) for foe in foes])
    if story.terrains and roll.why is PRIMARY:
        # Darkness and its like count from them or into them, but not twice.
        there = for_most([terrain_bonus(story, foe, HARDER, ("Primary",)) for foe in foes])
        roll.harder += max(0, there - terrain_bonus(story, user, HARDER, ("Primary",)))
    roll.specialisations = use.plan.specialisations
    roll.acting = story.current == user.id and story.choosing
    roll.banks = use.plan.currency != "SP"
    return roll


def roll_primary(story: Story, table: Table, user: Fighter, use: Use) -> list[Trait]:
    """Sets the use's result, or stops it. Gives the traits bought with the SP that the check earned."""
    plan = use.plan
    if plan.payload is not None or (plan.harmless and not plan.copies("Counter")):
        return []
    roll = against_targets(
        story, user, use, Roll(plan.primary_skill, PRIMARY, least_result(plan), -plan.primary_shift)
    )
    if roll.harder < 0 and _skips_roll(story, table, user, use, -roll.harder):
        use.grade = -roll.harder
        table.say(_WORKS_IN_FULL, user, plan.name)
        return []
    attempt(story, table, user, roll)
    lent = use.lent - roll.harder
    use.grade = max(roll.grade, lent) if use.lent else roll.grade
    bought: list[Trait] = []
    if roll.passed or (use.lent and lent >= roll.need):
        table.say(
            _WORKS_IN_FULL if use.grade >= top_result(plan) and not plan.open_ended else _CONNECTS,
            user,
            plan.name,
        )
        if roll.earned:
            bought = spend_earnings(table, user, use, roll, len(raw_damage(story, user, use)))
    else:
        use.stopped = True
        table.say(_FAILS, user, plan.name)
    settle(table, user, roll)
    return bought


def _skips_roll(story: Story, table: Table, user: Fighter, use: Use, assured: int) -> bool:
    """Where Simple alone reaches the top result, a roll can only earn SP or fail critically."""
    plan = use.plan
    if (
        plan.open_ended
        or assured - story.actions_taken < top_result(plan) + plan.scaling
        or plan.copies("Counter")
    ):
        return False
    options = [
        Option("skip", "Take the top result", "S42", aliases=["no"]),
        Option("roll", "Roll", "S42", aliases=["yes"]),
    ]
    return (
        table.ask(Choice(user, DETAIL, f"{plan.name} needs no roll. Roll anyway?", options)).action == "skip"
    )
