"""One revision of a campaign, which never changes."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass, field, replace
from itertools import chain, count
from typing import Any

from roundkeeper.campaigns.checks import check_activity
from roundkeeper.campaigns.records import Change, Character, Link, Roster, Ways
from roundkeeper.campaigns.sheets import brought_by
from roundkeeper.engine.campaign import Activity, Camp, Member, Written
from roundkeeper.engine.editor import Editor
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.goods import Ware
from roundkeeper.engine.papers import Part
from roundkeeper.engine.roster import roll_call
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.views import GM, SPECTATOR, Card, ClueBoard, Fact
from roundkeeper.engine.words import identity, listed, look_up
from roundkeeper.files import Encounter, InvalidFile, encounter_from_data, read_member, to_yaml
from roundkeeper.files.merging import merged
from roundkeeper.live.errors import Stale


@dataclass(frozen=True)
class LinkedFight:
    id: str
    title: str
    finished: bool
    link: Link
    scene: bool = False


@dataclass(frozen=True)
class Profile:
    """A character as it is shown between fights."""

    character: Character
    card: Card
    activities: list[Activity]
    fight: LinkedFight | None
    """The unfinished fight that it is in."""
    paper: Sequence[Part] = ()
    """If the game lays a printed sheet out itself, these take the place of the card's facts."""


@dataclass(frozen=True)
class Campaign:
    id: str
    name: str
    game: AnyGame
    roster: Roster
    revision: int = 0
    fights: list[LinkedFight] = field(default_factory=list)
    last_change: Change | None = None
    """What an undo would take back."""
    ways: Ways = field(default_factory=Ways)

    @property
    def scenes(self) -> list[LinkedFight]:
        """Those under way."""
        return [one for one in self.fights if one.scene and not one.finished]

    @property
    def activities(self) -> list[Activity]:
        own = list(self.game.campaign.activities)
        has_checks = type(self.game.editor).checks is not Editor.checks
        return own + [check_activity(self.game)] * (has_checks and "check" not in [one.key for one in own])

    @property
    def party(self) -> list[Character]:
        """Those who still go to fights."""
        return [character for character in self.roster.characters if not character.fate]

    @property
    def luck(self) -> int:
        """Which dice the next activity gets. An undo brings the same ones back."""
        return self.revision - self.roster.undone

    @property
    def edition(self) -> str:
        """Empty if its game has only one."""
        return self.game.edition(self.roster.brings.get("rules", {}).get("edition", "")).name

    @property
    def later_editions(self) -> list[str]:
        names = [one.name for one in self.game.editions]
        return names[names.index(self.edition) + 1 :] if names else []

    def character(self, name: str) -> Character:
        by_name = {character.name: character for character in self.roster.characters}
        return by_name[look_up(name, by_name, f"character in {self.name} called")]

    def enemy(self, name: str) -> Written:
        by_name = {enemy["name"]: enemy for enemy in self.roster.enemies}
        return by_name[look_up(name, by_name, f"enemy in {self.name} called")]

    def link(self, fight_id: str) -> Link:
        return next(one.link for one in self.fights if one.id == fight_id)

    def engaged(self) -> dict[int, LinkedFight]:
        """The unfinished fight of each character who is in one. A scene leaves its characters free."""
        fights = [one for one in self.fights if not one.finished and not one.scene]
        return {who: fight for fight in fights for who in fight.link.cast.values()}

    def require_revision(self, seen: int | None) -> None:
        if seen not in (None, self.revision):
            raise Stale(f"{self.name} has changed since you last looked, so this was not done.")

    def require_game(self, source: Encounter) -> None:
        if source.game is not self.game:
            raise Malformed(f"{self.name} is a campaign of {self.game.title}, not of {source.game.title}.")

    def free_character(self, name: str) -> Character:
        self.require_free([self.character(name)])
        return self.character(name)

    def require_free(self, characters: Sequence[Character]) -> None:
        """Refuse those who are in an unfinished fight, which will write their sheets."""
        engaged = self.engaged()
        fight = next((engaged[one.id] for one in characters if one.id in engaged), None)
        if fight is not None:
            names = [one.name for one in characters if engaged.get(one.id) == fight]
            raise Stale(
                f"{listed(names)} {'is' if len(names) == 1 else 'are'} still in fight {fight.id} "
                f"({fight.title}). Finish, end or delete that fight first."
            )

    def party_data(self, roster: Roster, characters: Sequence[Character]) -> Written:
        sheets = [character.sheet for character in characters]
        return {"game": self.game.name, "title": self.name, **roster.brings, PARTY: sheets}

    def as_json(self) -> dict[str, Any]:
        """Each sheet is as an encounter file would hold it."""
        roster, change = self.roster, self.last_change
        return {
            "name": self.name,
            "game": self.game.name,
            "edition": self.edition,
            "revision": self.revision,
            "day": roster.day,
            "last_change": change and change.title,
            "characters": [character.sheet for character in self.party],
            "departed": [{"fate": one.fate, "sheet": one.sheet} for one in roster.characters if one.fate],
            "enemies": roster.enemies,
            "loot": roster.shared.things,
            "shop": roster.shop and asdict(roster.shop),
            "line_up": [asdict(one) | {"title": one.title} for one in roster.line_up],
            "approval": self.ways.approval,
            "by_post": self.ways.by_post,
            "activities": [
                {"key": one.key, "label": one.label, "rule": one.rule, "for_one": one.open_to is not None}
                for one in self.activities
            ],
            "fights": [
                {"fight": one.id, "title": one.title, "finished": one.finished} for one in self.fights
            ],
        }

    def party_file(self) -> str:
        """YAML that an encounter can name under `party:`."""
        return to_yaml(self.party_data(self.roster, self.party))

    def as_encounter(self, roster: Roster | None = None, with_enemies: bool = False) -> Encounter:
        """Every character, validated. Its warnings are about their builds."""
        roster = roster or self.roster
        enemies = {ENEMIES: roster.enemies} if with_enemies else {}
        data = self.party_data(roster, roster.characters) | enemies
        try:
            return encounter_from_data(data, party_only=True)
        except InvalidFile as error:
            if any(problem.path != (PARTY,) for problem in error.problems):
                raise
            # A party that cannot start a fight, being all knocked out, must still be able to rest.
            try:
                return Encounter(self.game, self.game.encounter_model().model_validate(data), party_only=True)
            except ValueError:
                raise error from None

    def read_character(self, encounter: Encounter, sheet: Written) -> Any:
        """Validated under this encounter's rules."""
        return read_member(encounter, PARTY, sheet)

    def wares(self, encounter: Encounter) -> dict[str, Ware]:
        """The catalogue, given what `as_encounter` gave."""
        return {ware.name: ware for ware in self.game.campaign.goods.wares(encounter.sheet)}

    def check(self, roster: Roster) -> None:
        """Refuse a roster that could not be shown or played."""
        self.as_encounter(roster, with_enemies=True)
        for sheets in ([one.sheet for one in roster.characters], roster.enemies):
            names = [identity(str(sheet["name"])) for sheet in sheets]
            for position, name in enumerate(names):
                if name in names[:position]:
                    raise Malformed(f"{self.name} has someone called {sheets[position]['name']} already.")

    def defining(self, roster: Roster, source: Encounter) -> Roster:
        """The roster, with the source's definitions only if its sheets have come to need them."""
        try:
            self.as_encounter(roster, with_enemies=True)
        except InvalidFile:
            return replace(roster, brings=merged(roster.brings, brought_by(source)))
        return roster

    def camp(self) -> tuple[Camp[Any], dict[str, Character]]:
        """A copy of the party for a game's rules to work on, and the character that each combatant is."""
        sheet = self.as_encounter().sheet
        cast = {one.id: who for one, who in zip(roll_call(sheet), self.roster.characters, strict=True)}
        members = {key: Member(deepcopy(who.sheet), who.fate) for key, who in cast.items()}
        camp = Camp(self.game.start(sheet), sheet, members, kept=deepcopy(self.roster.shared.kept))
        self.game.campaign.resume(camp.state, camp.kept)
        return camp, cast

    def clues(self) -> ClueBoard | None:
        """Those that the party has kept. Players may read them."""
        return self.game.view(self.camp()[0].state, SPECTATOR).clues if self.roster.shared.kept else None

    def profiles(self, in_full: bool = False) -> list[Profile]:
        """`in_full` has each fact as the game explains it, for a sheet that is used away from the program."""
        camp, cast = self.camp()
        rules, engaged = self.game.campaign, self.engaged()
        cards = {card.id: card for card in self.game.view(camp.state, GM).cards}
        profiles = []
        for who in camp.state.combatants():
            character, card, member = cast[who.id], cards[who.id], camp.members[who.id]
            known = {fact.label for fact in card.sheet}
            facts: list[Fact] = [fact for fact in rules.facts(camp, who) if fact.label not in known]
            facts += [Fact("Carries", ", ".join(who.carries))] * bool(who.carries)
            activities = [one for one in self.activities if one.open_to and one.open_to(member)]
            explained = self.game.explain(camp.state, who.id).facts if in_full else []
            fuller = {fact.label: fact for fact in explained}
            card = replace(card, sheet=[*(fuller.get(fact.label, fact) for fact in card.sheet), *facts])
            paper = self.game.paper(camp.encounter, camp.state, who.id) if in_full else []
            profiles.append(Profile(character, card, activities, engaged.get(character.id), paper))
        return profiles

    def sheets_to_print(self, name: str = "") -> list[Profile]:
        """One character's, or the whole party's."""
        wanted = [self.character(name)] if name else self.party
        return [one for one in self.profiles(in_full=True) if one.character in wanted]

    def enemy_cards(self) -> list[Card]:
        """One for each of the GM's own enemies."""
        enemies = [enemy | {"count": 1} for enemy in self.roster.enemies]
        if not enemies:
            return []
        sheet = self.as_encounter(replace(self.roster, enemies=enemies), with_enemies=True).sheet
        cards = [card for card in self.game.view(self.game.start(sheet), GM).cards if card.side == ENEMIES]
        by_id = {card.id: card for card in cards}
        recruits = [one for one in roll_call(sheet) if one.side == ENEMIES]
        return [replace(by_id[one.id], name=one.sheet.name) for one in recruits]


def with_characters(roster: Roster, changed: Sequence[Character]) -> Roster:
    """Each takes the place of the character with its id, or else joins at the end."""
    characters = {one.id: one for one in roster.characters} | {one.id: one for one in changed}
    return replace(roster, characters=list(characters.values()), last_id=max(roster.last_id, *characters))


def unused_name(wish: str, taken: set[str]) -> str:
    """With a number, if its identity is among those taken."""
    names = chain([wish], (f"{wish[:70]} {number}" for number in count(2)))
    return next(name for name in names if identity(name) not in taken)


def with_new_enemies(roster: Roster, enemies: Sequence[Written]) -> tuple[Roster, list[Written]]:
    """Gives the enemies as they were added too: one whose name is taken gets a number."""
    taken, added = {identity(enemy["name"]) for enemy in roster.enemies}, []
    for enemy in enemies:
        name = unused_name(enemy["name"], taken)
        taken.add(identity(name))
        added.append(enemy | {"name": name})
    return replace(roster, enemies=[*roster.enemies, *added]), added
