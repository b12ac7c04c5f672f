"""Storing an export as a new fight or campaign, whole or not at all."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.commands import campaign_name
from roundkeeper.campaigns.records import Link, Roster
from roundkeeper.campaigns.sheets import party_of, portable
from roundkeeper.engine.errors import Malformed
from roundkeeper.files import Encounter
from roundkeeper.live.actor import Actor, Role
from roundkeeper.registry import find_game
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand, Plan
from roundkeeper.service.seats import seat_in, seat_name
from roundkeeper.store.archive import (
    CAMPAIGN,
    LARGEST_IMPORT,
    damage_explained,
    read_campaign,
    read_document,
    read_fight,
)
from roundkeeper.store.campaigns import add_history, amend, change_ways
from roundkeeper.store.pictures import from_export, prepared, save_pictures
from roundkeeper.store.requests import save_request
from roundkeeper.store.saving import Rows, create_fight
from roundkeeper.store.seats import Seat

__all__ = ["LARGEST_IMPORT", "Import", "Imported"]


@dataclass(frozen=True)
class Imported:
    """The id of whichever it was."""

    fight: str = ""
    campaign: str = ""


@dataclass(frozen=True)
class Import(Errand[Imported]):
    gives = Imported
    data: str | bytes
    name: str = ""
    """Another for a campaign than its own."""
    only: Literal["fight", "campaign"] | None = None

    def plan(self, read: Library, actor: Actor, now: float) -> Plan[Imported]:
        document = read_document(self.data)
        says_campaign = isinstance(document, dict) and document.get("format") == CAMPAIGN
        if self.only == "campaign" or (self.only is None and says_campaign):
            plan = _plan_campaign(read, document, self.name, now)
        else:
            encounter, rows = read_fight(document)
            plan = Plan(lambda: Imported(_store_fight(read, encounter, rows, now)))
        with damage_explained():
            pictures = prepared(read.database, from_export(document))

        def commit() -> Imported:
            imported = plan.commit()
            save_pictures(read.database, pictures, now)
            return imported

        return Plan(commit)


def _store_fight(read: Library, encounter: Encounter, rows: Rows, now: float) -> str:
    """Bots and the deadline wait for the GM, who has yet to seat anybody."""
    header = rows.header
    waits = header.mode == "running" or (header.mode == "open" and header.deadline)
    rows.header = replace(header, deadline_from=now, mode="held" if waits else header.mode)
    return create_fight(read.database, encounter, rows, now)


def _plan_campaign(read: Library, document: Any, name: str, now: float) -> Plan[Imported]:
    archive = read_campaign(document)
    campaign = Campaign("", campaign_name(name or archive.name), find_game(archive.game), archive.roster)
    with damage_explained():
        campaign = replace(campaign, roster=_tidied(campaign))
        campaign.check(campaign.roster)
        campaign.profiles()
        fights = [(one, *read_fight(one.fight)) for one in archive.fights]
        free = {character.id for character in campaign.roster.characters}
        for archived, encounter, rows in fights:
            campaign.require_game(encounter)
            if not _fits(archived.link, encounter, rows.state.finished, free):
                raise Malformed(f"fight {archived.id} does not fit the party.")

    def commit() -> Imported:
        stored = [(one, _store_fight(read, encounter, rows, now), rows) for one, encounter, rows in fights]
        links = {fight: one.link for one, fight, _ in stored}
        made = amend(read.database, Amendment(campaign, campaign.roster, undo="untouched", links=links), now)
        told_of = {one.id: fight for one, fight, rows in stored if rows.state.finished}
        for entry in archive.history:
            add_history(read.database, made, replace(entry, fight=told_of.pop(entry.fight, "")))
        change_ways(read.database, made, lambda _: archive.ways)
        for player in archive.players:
            name = seat_name(player.name, "A player")
            seat = seat_in(read, read.campaign(made), Seat(Role.PLAYER, name, made, player.characters))
            for request in player.requests:
                save_request(read.database, made, replace(request, id="", seat=seat))
        return Imported(campaign=made)

    return Plan(commit)


def _tidied(campaign: Campaign) -> Roster:
    """An export may have been edited, and games rely on each key and term being in its proper spelling."""
    roster = campaign.roster
    ids = [character.id for character in roster.characters]
    if len(set(ids)) < len(ids) or max(ids, default=0) > roster.last_id:
        raise Malformed("its characters are not numbered apart.")
    sheet = campaign.as_encounter(with_enemies=True).sheet
    characters = [
        replace(character, sheet=portable(member.as_written(), member.name))
        for character, member in zip(roster.characters, sheet.party, strict=True)
    ]
    enemies = [enemy.as_written() for enemy in sheet.enemies]
    # The saved encounters that it followed are those of another database.
    line_up = [replace(one, id=number, shelved="") for number, one in enumerate(roster.line_up, 1)]
    return replace(roster, characters=characters, enemies=enemies, line_up=line_up)


def _fits(link: Link, encounter: Encounter, finished: bool, free: set[int]) -> bool:
    """An unfinished fight takes its characters out of those that are `free`."""
    cast = set(link.cast.values())
    if link.cast.keys() != party_of(encounter).keys():
        return False
    if finished:
        return cast == {one.id for one in link.before} <= {one.id for one in link.after}
    fits = cast <= free
    free -= cast
    return fits
