"""What the foes on the other end of a check do to it."""

from typing import Final

from roundkeeper.games.paper_story.perks import DICE, HARDER, NO_SP, SP_GRADES, bonus, fitted
from roundkeeper.games.paper_story.records import Plan
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import BOOSTED, DISORIENTED, STAT_OF, STATS, WEAKENED
from roundkeeper.games.paper_story.topics import PRIMARY
from roundkeeper.games.paper_story.uses import Use

_NO_SP: Final = -999


def for_most(amounts: list[int]) -> int:
    """A modifier counts only as far as it fits more than half of a check's targets (S11)."""
    if all(amount == amounts[0] for amount in amounts):
        return amounts[0] if amounts else 0
    ranked = sorted(amounts)
    return max(0, ranked[(len(ranked) - 1) // 2]) + min(0, ranked[len(ranked) // 2])


def dice_against(enemy: Fighter) -> int:
    """An enemy rolls nothing, so what would change its dice changes the players' dice against it."""
    if not enemy.statuses or enemy.is_player():
        return 0
    boosted = weakened = 0
    for status in enemy.statuses:
        if status.dose.about and (status.dose.about in STATS or status.dose.about in STAT_OF):
            boosted = max(boosted, status.level if status.dose.name == BOOSTED else 0)
            weakened = max(weakened, status.level if status.dose.name == WEAKENED else 0)
    return weakened - boosted + enemy.level(DISORIENTED)


def _sways_checks(target: Fighter) -> bool:
    return target.sheet.difficulty != 0 or dice_against(target) != 0


def against_targets(story: Story, roller: Fighter, use: Use, roll: Roll) -> Roll:
    """Add what the foes that a Technique covers do to one of its checks."""
    if roller.perks or story.terrains or any(_sways_checks(story.fighters[hit.target]) for hit in use.hits):
        targets = [story.fighters[hit.target] for hit in use.hits]
        foes = [foe for foe in targets if foe.camp != roller.camp]
        roll.harder += for_most([foe.sheet.difficulty for foe in foes])
        roll.dice += for_most([dice_against(foe) for foe in foes])
        if roll.why is PRIMARY and (roller.perks or story.terrains):
            roll.harder += for_most([_awkwardness(story, roller, use.plan, foe) for foe in foes])
    if roller.perks and roller.id == use.user:
        about = (roll.skill, "Primary" if roll.why is PRIMARY else "Secondary")
        roll.dice += max(fitted(story, roller, DICE, use.plan, about), default=0)
        roll.harder += sum(fitted(story, roller, HARDER, use.plan, about))
        roll.sp_grades = (
            _NO_SP
            if fitted(story, roller, NO_SP, use.plan)
            else sum(fitted(story, roller, SP_GRADES, use.plan))
        )
    roll.specialisations = use.plan.specialisations if roller.id == use.user else 0
    roll.acting = story.choosing and story.current == roller.id
    roll.banks = use.plan.currency != "SP"
    return roll


def _awkwardness(story: Story, user: Fighter, plan: Plan, foe: Fighter) -> int:
    """The Grades that this attack needs beyond any Primary Check from here: darkness does not count twice."""
    about = ("Primary", "Melee") if plan.is_melee() else ("Primary",)
    return bonus(story, user, HARDER, about, foe) - bonus(story, user, HARDER, ("Primary",))
