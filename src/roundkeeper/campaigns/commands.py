"""The GM's changes to a campaign. Each works out its own amendment."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.campaign import Campaign, with_characters
from roundkeeper.campaigns.records import Character, Roster
from roundkeeper.campaigns.sheets import brought_by, changes, party_of, portable
from roundkeeper.engine.campaign import Written
from roundkeeper.engine.editions import naming_edition
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.limits import LONGEST_NAME
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.words import fold, listed, look_up
from roundkeeper.files import Encounter, read_member
from roundkeeper.live.actor import Command
from roundkeeper.live.errors import Stale
from roundkeeper.live.free_text import tidy_note, tidy_text

RETIRED = "Retired"

Side = Literal["party", "enemies"]


class CampaignCommand(Command[str]):
    """It gives the title of what it did."""

    def amendment(self, campaign: Campaign) -> Amendment:
        raise NotImplementedError


def campaign_name(name: str) -> str:
    name = tidy_text(name)
    if not fold(name) or len(name) > LONGEST_NAME:
        raise Malformed(f"A campaign's name has 1 to {LONGEST_NAME} characters.")
    return name


def nobody_yet(game: AnyGame) -> Encounter:
    """A party to found a campaign with, in the latest edition, for players who will make their own."""
    data = naming_edition({"game": game.name, PARTY: []}, game.editions[-1].name if game.editions else "")
    return Encounter(game, game.encounter_model().model_validate(data), party_only=True)


def founding(name: str, source: Encounter) -> Amendment:
    """Of a campaign that has no id yet, with the characters of an encounter or a party file."""
    characters = [Character(number, sheet) for number, sheet in enumerate(party_of(source).values(), 1)]
    roster = Roster(secrets.token_hex(16), characters, len(characters), brought_by(source))
    campaign = Campaign("", campaign_name(name), source.game, roster)
    campaign.check(roster)
    party = LogLine(f"The party: {listed(one.name for one in characters)}.", GM_RULE.id)
    return Amendment(campaign, roster, "The campaign begins", [party] if characters else [], undo="untouched")


def _checked(
    campaign: Campaign, roster: Roster, title: str, lines: Sequence[LogLine] | None = None
) -> Amendment:
    campaign.check(roster)
    if roster == campaign.roster:
        return Amendment(campaign, roster, title, undo="untouched")
    return Amendment(campaign, roster, title, lines)


@dataclass(frozen=True)
class RenameCampaign(CampaignCommand):
    """Give it another name."""

    name: str

    def amendment(self, campaign: Campaign) -> Amendment:
        return Amendment(campaign, campaign.roster, undo="untouched", name=campaign_name(self.name))


@dataclass(frozen=True)
class UndoChange(CampaignCommand):
    """Take back the campaign's `last_change`: an activity, an edit or a note since a fight ended."""

    revision: int | None = None
    """The campaign's, when it was read. If it has changed since, this is stale."""

    def amendment(self, campaign: Campaign) -> Amendment:
        campaign.require_revision(self.revision)
        change, roster = campaign.last_change, campaign.roster
        if change is None:
            raise Malformed(
                f"{campaign.name} has nothing to undo. What a fight did is undone in that fight, "
                "and anything earlier by editing the sheets."
            )
        before = change.before
        campaign.require_free([one for one in roster.characters if one not in before.characters])
        undone = before.undone + campaign.revision + 1 - change.revision
        roster = replace(before, last_id=roster.last_id, undone=undone)
        return Amendment(campaign, roster, change.title, undo="done")


@dataclass(frozen=True)
class AddToHistory(CampaignCommand):
    """Add a note."""

    text: str

    def amendment(self, campaign: Campaign) -> Amendment:
        return Amendment(campaign, campaign.roster, "A note", [LogLine(tidy_note(self.text), GM_RULE.id)])


@dataclass(frozen=True)
class WriteSheet(CampaignCommand):
    """Add or replace a character or an enemy. One who is in an unfinished fight cannot be."""

    sheet: dict[str, Any]
    name: str = ""
    """Whose sheet it replaces; empty to add it."""
    side: Side = "party"
    revision: int | None = None
    """The campaign's, when it was read. If it has changed since, this is stale."""
    was: dict[str, Any] | None = None
    """The sheet, when it was read. Sent in place of `revision`, only a change to that sheet is in the way."""

    def _require_unchanged(self, campaign: Campaign) -> None:
        campaign.require_revision(self.revision)
        if self.name and self.was is not None:
            sheet = campaign.character(self.name).sheet if self.side == PARTY else campaign.enemy(self.name)
            if sheet != self.was:
                raise Stale(f"{sheet['name']} has changed since you last looked, so this was not done.")

    def amendment(self, campaign: Campaign) -> Amendment:
        self._require_unchanged(campaign)
        member, roster = read_member(campaign.as_encounter(), self.side, self.sheet), campaign.roster
        if self.side != PARTY:
            old = campaign.enemy(self.name) if self.name else None
            enemies = [_unplaced(member.as_written()) if one is old else one for one in roster.enemies]
            enemies += [] if old else [_unplaced(member.as_written())]
            title = f"The GM {'edits' if old else 'adds'} {member.name}"
            return _checked(campaign, replace(roster, enemies=enemies), title)
        if member.count > 1:
            raise Malformed("A campaign's character has no copies. Add each under a name of its own.")
        written = portable(member.as_written(), member.name)
        if not self.name:
            joined = with_characters(roster, [Character(roster.last_id + 1, written)])
            return _checked(campaign, joined, f"{member.name} joins the party", [])
        was = campaign.free_character(self.name)
        edited = with_characters(roster, [replace(was, sheet=written)])
        return _checked(
            campaign, edited, f"The GM edits {was.name}", changes(campaign.game, was.sheet, written)
        )


@dataclass(frozen=True)
class TakeSheets(CampaignCommand):
    """Take characters or enemies from an encounter or a party, with what defines their sheets."""

    source: Encounter
    side: Side = "party"
    names: Sequence[str] = field(default_factory=list)
    """Everyone on that side unless given."""

    def amendment(self, campaign: Campaign) -> Amendment:
        campaign.require_game(self.source)
        roster, known = campaign.roster, {one.name: one for one in getattr(self.source.sheet, self.side)}
        what = f"{'character' if self.side == PARTY else 'enemy'} there called"
        names = list(dict.fromkeys(look_up(name, known, what) for name in self.names or known))
        if not names:
            raise Malformed("That file has no enemies.")
        if self.side != PARTY:
            taken = [_unplaced(known[one].as_written()) for one in names]
            roster = replace(roster, enemies=[*roster.enemies, *taken])
            return _checked(campaign, campaign.defining(roster, self.source), f"The GM adds {listed(names)}")
        sheets = enumerate(party_of(self.source, names).values(), roster.last_id + 1)
        joining = [Character(number, sheet) for number, sheet in sheets]
        title = f"{listed(one.name for one in joining)} {'joins' if len(joining) == 1 else 'join'} the party"
        return _checked(campaign, campaign.defining(with_characters(roster, joining), self.source), title, [])


@dataclass(frozen=True)
class SetFate(CampaignCommand):
    """Take a character out of the party, or bring one back."""

    name: str
    fate: str
    """Why they leave the party, such as `Retired`; empty to bring them back."""

    def amendment(self, campaign: Campaign) -> Amendment:
        fate, old = tidy_text(self.fate)[:LONGEST_NAME], campaign.free_character(self.name)
        title = f"{old.name} leaves the party ({fate})" if fate else f"{old.name} is back in the party"
        return _checked(campaign, with_characters(campaign.roster, [replace(old, fate=fate)]), title, [])


@dataclass(frozen=True)
class MoveCharacter(CampaignCommand):
    """Change a character's place in the party."""

    name: str
    place: int
    """1 is the front."""

    def amendment(self, campaign: Campaign) -> Amendment:
        character, roster = campaign.character(self.name), campaign.roster
        if not 1 <= self.place <= len(campaign.party):
            raise Malformed(f"The party has places 1 to {len(campaign.party)}.")
        order = sorted((one for one in roster.characters if one != character), key=lambda one: bool(one.fate))
        order.insert(self.place - 1, character)
        title = f"{character.name} moves to place {self.place}"
        return _checked(campaign, replace(roster, characters=order), title)


@dataclass(frozen=True)
class DeleteSheet(CampaignCommand):
    """Delete a character or an enemy."""

    name: str
    side: Side = "party"

    def amendment(self, campaign: Campaign) -> Amendment:
        roster = campaign.roster
        if self.side != PARTY:
            enemy = campaign.enemy(self.name)
            enemies = [one for one in roster.enemies if one != enemy]
            return _checked(campaign, replace(roster, enemies=enemies), f"{enemy['name']} is deleted")
        character = campaign.free_character(self.name)
        others = [one for one in roster.characters if one != character]
        return _checked(campaign, replace(roster, characters=others), f"{character.name} is deleted", [])


def _unplaced(enemy: Written) -> Written:
    return {key: value for key, value in enemy.items() if key != "at"}
