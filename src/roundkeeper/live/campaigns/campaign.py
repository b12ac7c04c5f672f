"""A campaign, and the GM's changes to it. Each is on the disk before it returns, or has changed nothing."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from roundkeeper.engine.campaign import Written
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.limits import LONGEST_NAME
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.words import fold, listed, look_up
from roundkeeper.files import Encounter, read_member
from roundkeeper.live.campaigns.reader import CampaignReader, with_characters
from roundkeeper.live.campaigns.records import Character, Roster
from roundkeeper.live.campaigns.sheets import brought_by, changes, party_of, portable
from roundkeeper.live.journal import to_json
from roundkeeper.live.replies import tidy_text
from roundkeeper.store.campaigns import CampaignRows, campaign_named
from roundkeeper.store.database import Database

RETIRED = "Retired"

SheetText = Mapping[str, Any] | str
"""A sheet as data, or as YAML."""


def free_name(database: Database, name: str, owner: str | None = None) -> str:
    """The name tidied, if no campaign but its owner has it."""
    name = tidy_text(name)
    if not fold(name) or len(name) > LONGEST_NAME:
        raise Malformed(f"A campaign's name has 1 to {LONGEST_NAME} characters.")
    if campaign_named(database, name) not in (None, owner):
        raise Malformed(f"There is a campaign called {name} already. Choose another name.")
    return name


class Campaign(CampaignReader):
    """`Campaign.named` opens one. A `revision` is the one that the GM saw; a later one refuses the change."""

    @classmethod
    def create(cls, database: Database, name: str, source: Encounter) -> Self:
        """Begin with the characters of an encounter or a party file."""
        sheets = party_of(source).values()
        characters = [Character(number, sheet) for number, sheet in enumerate(sheets, 1)]
        roster = Roster(secrets.token_hex(16), characters, len(characters), brought_by(source))
        with database.transaction():
            record = to_json(Roster, roster)
            campaign = cls(
                database,
                CampaignRows.create(database, free_name(database, name), source.game.name, record).id,
            )
            party = LogLine(f"The party: {listed(one.name for one in characters)}.", GM_RULE.id)
            with campaign.changing():
                campaign.check(roster)
                campaign.save(roster)
                campaign.tell(roster.day, "The campaign begins", [party])
            return campaign

    def _store(self, roster: Roster, title: str, lines: list[LogLine] | None = None) -> None:
        self.check(roster)
        if roster != self.roster:
            self.save_change(roster, title, lines)

    def require_game(self, source: Encounter) -> None:
        if source.game is not self.game:
            raise Malformed(f"{self.name} is a campaign of {self.game.title}, not of {source.game.title}.")

    def rename(self, name: str) -> None:
        with self.changing():
            self.name = free_name(self.database, name, self.id)
            self.save(self.roster)

    def delete(self) -> None:
        """Its fights stay, as fights of no campaign."""
        self.rows.delete()

    def undo(self, revision: int | None = None) -> str:
        """Take back the last change since a fight ended, and give its title."""
        with self.changing(revision):
            change = self.last_change()
            if change is None:
                raise Malformed(
                    f"{self.name} has nothing to undo. What a fight did is undone in that fight, "
                    "and anything earlier by editing the sheets."
                )
            before = change.before
            self.require_free([one for one in self.roster.characters if one not in before.characters])
            undone = before.undone + self.revision + 1 - change.revision
            self.save(replace(before, last_id=self.roster.last_id, undone=undone))
            self.rows.drop_last_change()
            return change.title

    def note(self, text: str) -> None:
        """Add a line to the history."""
        text = tidy_text(text)
        if not text:
            raise Malformed("The note is empty.")
        with self.changing():
            self.save_change(self.roster, "A note", [LogLine(text, GM_RULE.id)])

    def write_character(self, sheet: SheetText, name: str = "", revision: int | None = None) -> Character:
        """Replace the sheet of the character with this name; with no name, add a character."""
        with self.changing(revision):
            member = read_member(self.as_encounter(), PARTY, sheet)
            if member.count > 1:
                raise Malformed("A campaign's character has no copies. Add each under a name of its own.")
            written = portable(member.as_written(), member.name)
            if name:
                old = self.character(name)
                self.require_free([old])
                character = replace(old, sheet=written)
                title, lines = f"The GM edits {old.name}", changes(old.sheet, written)
            else:
                character = Character(self.roster.last_id + 1, written)
                title, lines = f"{member.name} joins the party", []
            self._store(with_characters(self.roster, [character]), title, lines)
            return character

    def add_characters(self, source: Encounter, names: list[str] | None = None) -> list[Character]:
        """Take in those of a file's characters who are named, or else all, with what defines their sheets."""
        self.require_game(source)
        wanted = _chosen([member.name for member in source.sheet.party], names, "character there called")
        sheets = list(party_of(source, wanted).values())
        with self.changing():
            joining = [
                Character(number, sheet) for number, sheet in enumerate(sheets, self.roster.last_id + 1)
            ]
            roster = self.defining(with_characters(self.roster, joining), source)
            verb = "joins" if len(joining) == 1 else "join"
            self._store(roster, f"{listed(one.name for one in joining)} {verb} the party", [])
            return joining

    def set_fate(self, name: str, fate: str) -> None:
        """Take a character out of the party with a word such as `Retired`, or with none bring it back."""
        fate = tidy_text(fate)[:LONGEST_NAME]
        with self.changing():
            old = self.character(name)
            self.require_free([old])
            title = f"{old.name} leaves the party ({fate})" if fate else f"{old.name} is back in the party"
            self._store(with_characters(self.roster, [replace(old, fate=fate)]), title, [])

    def move_character(self, name: str, place: int) -> None:
        """Change the party's order, in which 1 is the front."""
        with self.changing():
            character = self.character(name)
            if not 1 <= place <= len(self.party):
                raise Malformed(f"The party has places 1 to {len(self.party)}.")
            others = sorted(
                (one for one in self.roster.characters if one != character), key=lambda one: bool(one.fate)
            )
            others.insert(place - 1, character)
            self._store(replace(self.roster, characters=others), f"{character.name} moves to place {place}")

    def remove_character(self, name: str) -> None:
        with self.changing():
            character = self.character(name)
            self.require_free([character])
            others = [one for one in self.roster.characters if one != character]
            if not others:
                raise Malformed(f"{character.name} is the last character. Delete the campaign instead.")
            self._store(replace(self.roster, characters=others), f"{character.name} is deleted", [])

    def write_enemy(self, sheet: SheetText, name: str = "", revision: int | None = None) -> Written:
        """Replace the enemy with this name; with no name, add one."""
        with self.changing(revision):
            written = _unplaced(read_member(self.as_encounter(), ENEMIES, sheet).as_written())
            enemies = list(self.roster.enemies)
            if name:
                enemies[enemies.index(self.enemy(name))] = written
            else:
                enemies.append(written)
            title = f"The GM {'edits' if name else 'adds'} {written['name']}"
            self._store(replace(self.roster, enemies=enemies), title)
            return written

    def add_enemies(self, source: Encounter, names: list[str] | None = None) -> list[Written]:
        """Keep those of an encounter's enemies that are named, or else all."""
        self.require_game(source)
        written = {enemy.name: _unplaced(enemy.as_written()) for enemy in source.sheet.enemies}
        enemies = [written[name] for name in _chosen(list(written), names, "enemy there called")]
        if not enemies:
            raise Malformed("That file has no enemies.")
        with self.changing():
            roster = self.defining(replace(self.roster, enemies=[*self.roster.enemies, *enemies]), source)
            self._store(roster, f"The GM adds {listed(enemy['name'] for enemy in enemies)}")
            return enemies

    def remove_enemy(self, name: str) -> None:
        with self.changing():
            enemy = self.enemy(name)
            others = [one for one in self.roster.enemies if one != enemy]
            self._store(replace(self.roster, enemies=others), f"{enemy['name']} is deleted")


def _unplaced(enemy: Written) -> Written:
    return {key: value for key, value in enemy.items() if key != "at"}


def _chosen(known: list[str], names: list[str] | None, what: str) -> list[str]:
    return list(dict.fromkeys(look_up(name, known, what) for name in names or known))
