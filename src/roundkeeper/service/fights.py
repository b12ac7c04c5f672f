"""Committing a fight's change, with what follows for its campaign, its deadline and its readers."""

from dataclasses import dataclass

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.write_back import reverse_write_back, write_back
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.live.actor import Actor
from roundkeeper.live.change import Change, FightCommand, Occasion, decide
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand, Plan
from roundkeeper.service.posts.news import spread_news
from roundkeeper.store import saving
from roundkeeper.store.campaigns import amend
from roundkeeper.store.database import Moved
from roundkeeper.store.fights import delete_fight
from roundkeeper.store.posts import set_due

ABANDONED_SECONDS = 60
"""A run of bots that has not moved for so long has lost its program, and is taken up as if overdue."""


def plan_change(read: Library, fight_id: str, command: FightCommand, occasion: Occasion) -> Plan[str]:
    before = read.fight(fight_id)
    try:
        change = decide(before, command, occasion)
        if change is None:
            return Plan(lambda: "", writes=False)
        (rows, after), amendment = saving.rows_of(change), _for_campaign(read, before, change)
    except RoundkeeperError:
        # The past that it looked up may have been rewritten meanwhile.
        if read.fight(fight_id).revision != before.revision:
            raise Moved from None
        raise

    def commit() -> str:
        saving.commit(read.database, before.id, before.revision, rows, occasion.now)
        if amendment is not None:
            amend(read.database, amendment, occasion.now)
        if any(one.header.deadline or one.running for one in (before, after)):
            dues = [occasion.now + ABANDONED_SECONDS] if after.running else after.due().values()
            set_due(read.database, before.id, min(dues, default=None))
        spread_news(read.database, before, after)
        return change.label

    return Plan(commit, leaves=after)


def _for_campaign(read: Library, before: Snapshot, change: Change) -> Amendment | None:
    after = change.fight
    campaign = None if after.finished == before.finished else read.campaign_of(before.id)
    if campaign is None:
        return None
    if after.finished:
        return write_back(campaign, after, change.steps)
    return reverse_write_back(campaign, after.id)


@dataclass(frozen=True)
class DeleteFight(Errand[str]):
    """For good, with its seats. Even a fight that no longer opens can be deleted."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        delete_fight(read.database, actor.fight)
        return actor.fight
