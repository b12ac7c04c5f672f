"""Reading whatever is stored. Nothing here checks who asks: a snapshot does, for each viewer."""

from collections.abc import Iterable, Iterator
from typing import Any

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.records import HistoryEntry, Request
from roundkeeper.engine.errors import NotFound, RoundkeeperError
from roundkeeper.engine.words import hint
from roundkeeper.live.actor import Actor, Role
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.store import archive, campaigns, fights, seats
from roundkeeper.store.campaigns import CampaignSummary
from roundkeeper.store.database import Database
from roundkeeper.store.fights import FightSummary
from roundkeeper.store.journal import load_fight, stored_encounter
from roundkeeper.store.requests import load_requests
from roundkeeper.store.seats import Seat
from roundkeeper.store.shelf import Shelf, Shelved

__all__ = ["CampaignSummary", "FightSummary", "Library", "Seat", "Shelved"]

_MOST_REMEMBERED = 200


class Library:
    """Threads may share one."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._fights: dict[str, Snapshot] = {}

    def fight(self, fight_id: str) -> Snapshot:
        """Its latest revision, whichever program made it."""
        return self.remember(load_fight(self.database, fight_id, self._fights.get(fight_id)))

    def remember(self, fight: Snapshot) -> Snapshot:
        if len(self._fights) >= _MOST_REMEMBERED and fight.id not in self._fights:
            self._fights.clear()
        self._fights[fight.id] = fight
        return fight

    def forget(self, fight_id: str) -> None:
        self._fights.pop(fight_id, None)

    def fights(self) -> list[FightSummary]:
        """The most recently played first."""
        return fights.list_fights(self.database)

    def title(self, fight_id: str) -> str:
        """Even of a fight that is too damaged to open."""
        return str(fights.fight_row(self.database, fight_id, "title")[0])

    def encounter(self, fight_id: str) -> Any:
        """As a file would hold it, without opening the fight."""
        return stored_encounter(self.database, fight_id)

    def revisions(self, fight_ids: Iterable[str]) -> dict[str, int]:
        """Of those that exist."""
        return fights.revisions(self.database, fight_ids)

    def export_fight(self, fight_id: str) -> str:
        return archive.as_text(archive.fight_document(self.database, fight_id))

    def campaign(self, campaign_id: str) -> Campaign:
        return campaigns.load_campaign(self.database, campaign_id)

    def campaign_mark(self, campaign_id: str) -> str:
        """Differs whenever the campaign, its seats or what is being played does."""
        return campaigns.campaign_mark(self.database, campaign_id)

    def has_campaign(self, name: str) -> bool:
        return bool(campaigns.campaign_named(self.database, name))

    def campaign_named(self, name: str) -> Campaign:
        """In any spelling."""
        if not self.has_campaign(name):
            advice = hint(name, [campaign.name for campaign in self.campaigns()])
            raise NotFound(f"There is no campaign '{name[:80]}'. {advice}")
        return self.campaign(campaigns.campaign_named(self.database, name))

    def campaign_of(self, fight_id: str) -> Campaign | None:
        found = campaigns.campaign_of_fight(self.database, fight_id)
        return self.campaign(found) if found else None

    def campaigns(self) -> list[CampaignSummary]:
        """The most recently changed first."""
        return campaigns.list_campaigns(self.database)

    def opened_campaigns(self) -> Iterator[tuple[CampaignSummary, Campaign | None]]:
        """One that cannot be opened is None, and must not hide the others."""
        for summary in self.campaigns():
            try:
                yield summary, self.campaign(summary.id)
            except RoundkeeperError:
                yield summary, None

    def history(self, campaign_id: str) -> list[HistoryEntry]:
        """Oldest first."""
        return campaigns.load_history(self.database, self.campaign(campaign_id).id)

    def export_campaign(self, campaign_id: str) -> str:
        return archive.as_text(archive.campaign_document(self.database, campaign_id))

    def seats(self, actor: Actor) -> list[Seat]:
        """Those at the actor's fight, or else in their campaign."""
        where = ("fight", actor.fight) if actor.fight else ("campaign", actor.campaign)
        return seats.find_seats(self.database, *where)

    def players(self, campaign_id: str) -> list[Seat]:
        """With its spectators, but none who have yet to be let in."""
        found = seats.find_seats(self.database, "campaign", campaign_id)
        return [seat for seat in found if seat.role in (Role.PLAYER, Role.SPECTATOR)]

    def seat(self, actor: Actor, seat_id: str) -> Seat:
        """One of `seats`. For an actor who is at no table, the GM's."""
        for seat in seats.find_seats(self.database, "id", seat_id):
            is_here = seat.campaign == actor.campaign if actor.campaign else seat.role is Role.GM
            if actor.fight in seat.sittings if actor.fight else is_here:
                return seat
        raise NotFound(f"This table has no seat '{seat_id[:40]}'.")

    def requests(self, campaign_id: str) -> list[Request]:
        """Oldest first."""
        return load_requests(self.database, campaign_id)

    def seat_with(self, token: str) -> Seat | None:
        found = seats.find_seats(self.database, "token", token) if token.isascii() else []
        return next(iter(found), None)

    def seating(self) -> str:
        """Differs whenever any seat does."""
        return seats.fingerprint(self.database)

    def shelf(self) -> list[Shelved]:
        """The GM's saved encounters and parties, the most recently changed first."""
        return Shelf(self.database).all()

    def shelved(self, shelf_id: str) -> Shelved:
        return Shelf(self.database).find(shelf_id)
