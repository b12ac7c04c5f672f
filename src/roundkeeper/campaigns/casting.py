"""Putting a campaign's party into an encounter."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.records import Character
from roundkeeper.campaigns.rests import rests_on_offer
from roundkeeper.engine.campaign import Written
from roundkeeper.engine.editions import naming_edition
from roundkeeper.engine.errors import Malformed, NotFound
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.files import Encounter, InvalidFile, encounter_from_data, load_encounter
from roundkeeper.files.merging import merged

Source = Encounter | Written | str | Path
"""An encounter, its data, its file or an example's name. Once a campaign has begun, it needs no party."""


def chosen_party(campaign: Campaign, names: Sequence[str]) -> list[Character]:
    """Those named, or else all."""
    named = [campaign.character(name) for name in names]
    for character in named:
        if character.fate:
            raise Malformed(f"{character.name} has left the party ({character.fate}).")
    if not campaign.party:
        raise Malformed(f"Nobody is in the party of {campaign.name}. Add a character, or bring one back.")
    return [character for character in campaign.party if character in named or not named]


def cast(
    campaign: Campaign, source: Source, characters: Sequence[str] = (), enemies: Sequence[str] = ()
) -> Encounter:
    """The encounter with the campaign's party in place of its own, and some of the campaign's enemies."""
    party = [character.sheet for character in chosen_party(campaign, characters)]
    written = load_for(campaign, source, party)
    # The sheets are written for the campaign's edition, whichever the encounter names.
    data = naming_edition(merged(written.sheet.as_written(), campaign.roster.brings), campaign.edition)
    data[ENEMIES] = [*data.get(ENEMIES, []), *(campaign.enemy(name) for name in enemies)]
    return replace(encounter_from_data(data, party=party), source=written.source, pictures=written.pictures)


def load_for(campaign: Campaign, source: Source, party: list[Written]) -> Encounter:
    """As it is written, if it is of the campaign's game. It may lean on the party and what that brings."""
    try:
        written = load_source(source, party, campaign.roster.brings)
    except InvalidFile:
        with suppress(InvalidFile):  # Another game's file would fail on each of the house rules.
            campaign.require_game(load_source(source))
        raise
    campaign.require_game(written)
    return written


def load_step(campaign: Campaign, source: Source) -> Encounter:
    """One among others and rests, so a word that names no encounter may have been meant for a rest."""
    try:
        return load_for(campaign, source, [one.sheet for one in campaign.party or campaign.roster.characters])
    except NotFound as error:
        if isinstance(source, str) and not Path(source).suffix:
            raise NotFound(f"{error} {rests_on_offer(campaign)}") from None
        raise


def load_source(
    source: Source, party: list[Written] | None = None, brings: Written | None = None
) -> Encounter:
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
