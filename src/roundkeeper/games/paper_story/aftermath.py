"""What follows a fight: Badges' rewards, and rests."""

from roundkeeper.engine.events import Event
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import recovery, statuses
from roundkeeper.games.paper_story.perks import VICTORY_COINS, VICTORY_FP, VICTORY_HP, bonus
from roundkeeper.games.paper_story.rounds import outcome_for
from roundkeeper.games.paper_story.state import Story
from roundkeeper.games.paper_story.terms import SUMMONED

_COINS = Event("S80", "{0} finds {1:Coin|Coins}.")


def settle_aftermath(story: Story, table: Table) -> None:
    """HP, FP, knockouts, Statuses and Items stay as they are, until a rest."""
    story.declared, story.delayed, story.unfinished, story.next_up = [], [], [], []
    story.current, story.choosing, story.compelled = "", False, ""
    for who in story.everyone():
        statuses.end_all(story, table, who, SUMMONED)
        if who.side == PARTY and who.standing() and outcome_for(story, who.camp) == story.outcome:
            hp, fp, coins = (bonus(story, who, kind) for kind in (VICTORY_HP, VICTORY_FP, VICTORY_COINS))
            if hp > 0:
                recovery.heal(table, who, hp)
            if fp > 0:
                recovery.restore(table, who, fp)
            if coins > 0:
                who.coins += coins
                table.say(_COINS, who, coins)
