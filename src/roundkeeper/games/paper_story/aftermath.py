"""What follows a fight: Badges' rewards, and rests."""

from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import statuses
from roundkeeper.games.paper_story.boons import reward
from roundkeeper.games.paper_story.rounds import outcome_for
from roundkeeper.games.paper_story.state import Story
from roundkeeper.games.paper_story.terms import SUMMONED


def settle_aftermath(story: Story, table: Table) -> None:
    """HP, FP, knockouts, Statuses and Items stay as they are, until a rest."""
    story.declared, story.delayed, story.unfinished, story.next_up = [], [], [], []
    story.current, story.choosing, story.compelled = "", False, ""
    for who in story.everyone():
        statuses.end_all(story, table, who, SUMMONED)
        if who.side == PARTY and who.standing() and outcome_for(story, who.camp) == story.outcome:
            reward(story, table, who)
