"""Starting a fight with a campaign's party."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from roundkeeper.engine.campaign import Written
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.files import Encounter, InvalidFile, encounter_from_data, load_encounter
from roundkeeper.files.merging import merged
from roundkeeper.live.campaigns.campaign import Campaign
from roundkeeper.live.campaigns.records import Character, Link
from roundkeeper.live.campaigns.sheets import party_of
from roundkeeper.live.campaigns.write_back import write_back
from roundkeeper.live.controls import Control
from roundkeeper.live.fight import Fight
from roundkeeper.live.journal import to_json
from roundkeeper.store.campaigns import campaign_named
from roundkeeper.store.database import Database

Source = Encounter | Written | str | Path
"""An encounter, its data, its file or an example's name. Once a campaign has begun, it needs no party."""


def campaign_encounter(
    database: Database,
    name: str,
    source: Source,
    characters: Sequence[str] | None = None,
    enemies: Sequence[str] = (),
) -> Encounter:
    """The encounter with the campaign's party, or those named, in place of its own. It changes nothing.

    `enemies` names some of the campaign's own to add.
    """
    campaign = Campaign.named(database, name)
    return _cast(campaign, source, _chosen(campaign, characters), enemies)


def start_campaign_fight(
    database: Database,
    name: str,
    source: Source,
    characters: Sequence[str] | None = None,
    enemies: Sequence[str] = (),
    *,
    seed: int | str | None = None,
    controls: Mapping[str, Control] | None = None,
    by_post: bool = False,
) -> Fight:
    """Begin a fight that writes its party back when it finishes. A new campaign takes the encounter's."""
    with database.transaction():
        encounter = None
        if campaign_named(database, name) is None:
            source = _load(source)
            Campaign.create(database, name, source)
            encounter = None if characters or enemies else source
        campaign = Campaign.named(database, name)
        chosen = _chosen(campaign, characters)
        campaign.require_free(chosen)
        encounter = encounter or _cast(campaign, source, chosen, enemies)
        fight = Fight.start(encounter, database, seed=seed, controls=controls, by_post=by_post)
        cast = {who: character.id for who, character in zip(party_of(encounter), chosen, strict=True)}
        campaign.rows.save_link(fight.id, to_json(Link, Link(cast)))
        if fight.finished:
            write_back(fight)
        else:
            campaign.save(campaign.roster)
        return fight


def _chosen(campaign: Campaign, names: Sequence[str] | None) -> list[Character]:
    named = [campaign.character(name) for name in names or ()]
    for character in named:
        if character.fate:
            raise Malformed(f"{character.name} has left the party ({character.fate}).")
    if not campaign.party:
        raise Malformed(
            f"Nobody is left in the party of {campaign.name}. Add a character, or bring one back."
        )
    return [character for character in campaign.party if character in named or not named]


def _cast(campaign: Campaign, source: Source, chosen: list[Character], enemies: Sequence[str]) -> Encounter:
    party = [character.sheet for character in chosen]
    written = _load(source, party, campaign.roster.brings)
    campaign.require_game(written)
    data = merged(written.sheet.as_written(), campaign.roster.brings)
    data[ENEMIES] = [*data.get(ENEMIES, []), *(campaign.enemy(name) for name in enemies)]
    return replace(encounter_from_data(data, party=party), source=written.source)


def _load(source: Source, party: list[Written] | None = None, brings: Written | None = None) -> Encounter:
    """As it is written; or with this party, if it does not load with its own."""
    if isinstance(source, Encounter):
        return source
    if isinstance(source, dict):
        load = partial(encounter_from_data, merged(source, brings or {}))
    else:
        load = partial(load_encounter, source, brings=brings)
    try:
        return load()
    except InvalidFile as error:
        if party is None:
            raise
        try:
            return load(party=party)
        except InvalidFile as with_party:
            own = [problem for problem in with_party.problems if problem.path[:1] != (PARTY,)]
            raise (InvalidFile(own) if own else error) from None
