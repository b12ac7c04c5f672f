"""Every campaign, for the pages that list them."""

from collections.abc import Iterator

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.live.campaigns.campaign import Campaign
from roundkeeper.store.campaigns import CampaignSummary, list_campaigns
from roundkeeper.store.database import Database


def campaigns(database: Database) -> Iterator[tuple[CampaignSummary, Campaign | None]]:
    """The most recently changed first. One that cannot be opened is None, and must not hide the others."""
    for summary in list_campaigns(database):
        try:
            yield summary, Campaign(database, summary.id)
        except RoundkeeperError:
            yield summary, None
