"""A whole campaign as one JSON document: its roster, its history and its fights."""

import json
from dataclasses import dataclass, replace
from typing import Any

from roundkeeper.engine.errors import Malformed
from roundkeeper.live.archive import (
    CAMPAIGN_FORMAT,
    damage_explained,
    export_fight,
    import_fight,
    read_archive,
)
from roundkeeper.live.campaigns.campaign import Campaign, free_name
from roundkeeper.live.campaigns.reader import CampaignReader
from roundkeeper.live.campaigns.records import HistoryEntry, Link, Roster
from roundkeeper.live.campaigns.sheets import party_of, portable
from roundkeeper.live.journal import to_json
from roundkeeper.live.reader import FightReader
from roundkeeper.registry import find_game
from roundkeeper.store.campaigns import CampaignRows
from roundkeeper.store.database import Database

FORMAT = CAMPAIGN_FORMAT
VERSION = 1


@dataclass(frozen=True)
class ArchivedFight:
    id: str
    """What the history calls it. An import gives it a new one."""
    link: Link
    fight: dict[str, Any]
    """The fight's own export."""


@dataclass(frozen=True)
class Archive:
    format: str
    version: int
    name: str
    game: str
    roster: Roster
    history: list[HistoryEntry]
    fights: list[ArchivedFight]


def export_campaign(campaign: CampaignReader) -> str:
    """It holds the GM's secrets, but no webhook's address and no seat's link."""
    database = campaign.database
    with database.reading():
        campaign.refresh()
        fights = [
            ArchivedFight(
                one.id, campaign.link(one.id), json.loads(export_fight(FightReader(database, one.id)))
            )
            for one in campaign.rows.fights()
        ]
        history = campaign.history()
    return to_json(
        Archive, Archive(FORMAT, VERSION, campaign.name, campaign.game.name, campaign.roster, history, fights)
    )


def import_campaign(database: Database, data: str | bytes, name: str = "") -> Campaign:
    """Store an export as a new campaign, whole or not at all, under its own name unless given another."""
    archive = read_archive(Archive, data, FORMAT, VERSION)
    with database.transaction():
        name, game = free_name(database, name or archive.name), find_game(archive.game)
        with damage_explained():
            rows = CampaignRows.create(database, name, game.name, to_json(Roster, archive.roster))
            campaign = Campaign(database, rows.id)
            _store(campaign, archive)
            return campaign


def _tidied(campaign: Campaign, roster: Roster) -> Roster:
    """An export may have been edited, and games rely on each key and term being in its proper spelling."""
    sheet = campaign.as_encounter(roster, with_enemies=True).sheet
    characters = [
        replace(character, sheet=portable(member.as_written(), member.name))
        for character, member in zip(roster.characters, sheet.party, strict=True)
    ]
    return replace(roster, characters=characters, enemies=[enemy.as_written() for enemy in sheet.enemies])


def _store(campaign: Campaign, archive: Archive) -> None:
    roster = archive.roster
    ids = [character.id for character in roster.characters]
    if len(set(ids)) < len(ids) or max(ids, default=0) > roster.last_id:
        raise Malformed("its characters are not numbered apart.")
    with campaign.changing():
        roster = _tidied(campaign, roster)
        campaign.check(roster)
        campaign.save(roster)
    campaign.profiles()
    free, new_ids = set(ids), {}
    for archived in archive.fights:
        fight = import_fight(campaign.database, json.dumps(archived.fight))
        campaign.require_game(fight.encounter)
        link, cast = archived.link, set(archived.link.cast.values())
        if fight.finished:
            fits = cast == {one.id for one in link.before} <= {one.id for one in link.after}
        else:
            fits, free = cast <= free, free - cast
        if not fits or link.cast.keys() != party_of(fight.encounter).keys():
            raise Malformed(f"fight {archived.id} does not fit the party.")
        campaign.rows.save_link(fight.id, to_json(Link, link))
        if fight.finished:
            new_ids[archived.id] = fight.id
    for entry in archive.history:
        campaign.rows.add_history(
            new_ids.pop(entry.fight, ""), to_json(HistoryEntry, replace(entry, fight=""))
        )
