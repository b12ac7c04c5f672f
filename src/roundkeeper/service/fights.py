"""Committing a fight's change, with what follows for its campaign, its deadline and its readers."""

from dataclasses import dataclass

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.scenes import keeping_up
from roundkeeper.campaigns.ways import noting
from roundkeeper.campaigns.write_back import reverse_write_back, write_back
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.live.actor import Actor
from roundkeeper.live.change import Change, FightCommand, Occasion, decide
from roundkeeper.live.commands.scenes import TakeInSheets
from roundkeeper.live.records import Header
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand, Plan
from roundkeeper.service.posts.news import spread_news
from roundkeeper.service.seats import hand_over
from roundkeeper.store import saving
from roundkeeper.store.campaigns import amend, change_ways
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
        rows, after = saving.rows_of(change)
        amendment = None if isinstance(command, TakeInSheets) else _for_campaign(read, before, change)
    except RoundkeeperError:
        # The past that it looked up may have been rewritten meanwhile.
        if read.fight(fight_id).revision != before.revision:
            raise Moved from None
        raise

    def commit() -> str:
        saving.commit(read.database, before.id, before.revision, rows, occasion.now)
        if amendment is not None:
            amend(read.database, amendment, occasion.now)
            hand_over(read, before.id, amendment.joined)
        if _ways_of(after) != _ways_of(before):
            keep_ways(read, before.id, after.header)
        if any(one.header.deadline or one.running for one in (before, after)):
            dues = [occasion.now + ABANDONED_SECONDS] if after.running else after.due().values()
            set_due(read.database, before.id, min(dues, default=None))
        spread_news(read.database, before, after)
        return change.label

    return Plan(commit, leaves=after)


def _for_campaign(read: Library, before: Snapshot, change: Change) -> Amendment | None:
    after = change.fight
    is_in_step = after.is_scene and not after.finished and after.position.state != before.position.state
    campaign = read.campaign_of(before.id) if is_in_step or after.finished != before.finished else None
    if campaign is None:
        return None
    if after.finished:
        return write_back(campaign, after, change.steps)
    return reverse_write_back(campaign, after.id) if before.finished else keeping_up(campaign, after)


def _ways_of(fight: Snapshot) -> object:
    return fight.header.controls, fight.header.by_post, fight.header.deadline


def keep_ways(read: Library, fight_id: str, header: Header) -> None:
    if campaign := read.campaign_of(fight_id):
        change_ways(
            read.database, campaign.id, lambda ways: noting(ways, header, campaign.link(fight_id).cast)
        )


@dataclass(frozen=True)
class DeleteFight(Errand[str]):
    """For good. Even a fight that no longer opens can be deleted."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        delete_fight(read.database, actor.fight)
        return actor.fight
