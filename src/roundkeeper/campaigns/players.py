"""What players may do to their own characters, as the GM may to anyone's."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from roundkeeper.campaigns.activities import attempt, find_activity
from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.belongings import Belongings
from roundkeeper.campaigns.campaign import Campaign, with_characters
from roundkeeper.campaigns.commands import WriteSheet
from roundkeeper.campaigns.records import Character
from roundkeeper.campaigns.sheets import changes, for_its_player, with_portrait
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import look_up
from roundkeeper.live.actor import AT_PLAY, NOT_THEIR_OWN, Actor, Command, Role
from roundkeeper.live.errors import Forbidden, Stale
from roundkeeper.live.records import Reply
from roundkeeper.live.scenery import checked_picture

MOST_CHARACTERS = 4
"""That a player may make for themselves, and have in the party at once."""


class PlayersCommand(Command[str]):
    """It gives the title of what it did. A player's may wait for the GM's approval, and then gives ''."""

    roles = AT_PLAY
    by_hand: ClassVar[bool] = False
    """No rule checks it."""
    naming: ClassVar[tuple[str, ...]] = ("who",)
    """Its fields that hold a character's name."""

    def amendment(self, campaign: Campaign, actor: Actor) -> Amendment:
        raise NotImplementedError


def played(campaign: Campaign, actor: Actor, name: str) -> Character:
    """The character, if this actor plays them."""
    character = campaign.character(name)
    if actor.role is not Role.GM and character.id not in actor.characters:
        raise Forbidden(NOT_THEIR_OWN)
    return character


def own(campaign: Campaign, actor: Actor, name: str) -> Character:
    """The same, if they are in no fight."""
    character = played(campaign, actor, name)
    campaign.require_free([character])
    return character


@dataclass(frozen=True)
class WriteOwnSheet(PlayersCommand):
    """Make a character, or change one's own. The GM's notes on them stay as they are."""

    by_hand = True
    naming = ("name",)
    sheet: dict[str, Any]
    name: str = ""
    """Whose sheet it changes; empty to make a character."""
    was: dict[str, Any] | None = None
    """The sheet as it was read. Whatever else has changed on it since is kept."""

    def amendment(self, campaign: Campaign, actor: Actor) -> Amendment:
        model = campaign.game.encounter_model().member_model("party")
        sheet = for_its_player({model.key_for(key) or key: value for key, value in self.sheet.items()})
        if not self.name:
            if sum(one.id in actor.characters for one in campaign.party) >= MOST_CHARACTERS:
                raise Malformed(f"A player makes at most {MOST_CHARACTERS} characters. Ask the GM for more.")
            made = WriteSheet(sheet).amendment(campaign)
            title, new = f"{made.title}, played by {actor.name}", made.roster.characters[-1]
            lines = changes(campaign.game, {"name": new.name}, new.sheet)
            return replace(made, title=title, lines=lines, made=new.id)
        character = own(campaign, actor, self.name)
        now = character.sheet
        was = for_its_player(now if self.was is None else self.was)
        changed = [key for key in was | sheet if was.get(key) != sheet.get(key)]
        if clashes := [key for key in changed if now.get(key) not in (was.get(key), sheet.get(key))]:
            raise Stale(f"{character.name}'s '{clashes[0]}' has been changed by somebody else meanwhile.")
        kept = {key: value for key, value in now.items() if key not in changed}
        merged = kept | {key: sheet[key] for key in changed if key in sheet}
        edited = WriteSheet(merged, character.name).amendment(campaign)
        return replace(edited, title=f"{actor.name} edits {character.name}")


@dataclass(frozen=True)
class ChoosePortrait(PlayersCommand):
    """One that is chosen at the table, and has to wait."""

    by_hand = True
    who: str
    picture: str = ""

    def amendment(self, campaign: Campaign, actor: Actor) -> Amendment:
        old = played(campaign, actor, self.who)
        new = replace(old, sheet=with_portrait(old.sheet, checked_picture(self.picture)))
        title = f"{actor.name} {'changes' if self.picture else 'removes'} {old.name}'s portrait"
        return Amendment(campaign, with_characters(campaign.roster, [new]), title, [])


@dataclass(frozen=True)
class FinishActivity(PlayersCommand):
    """Do something between fights, with all its answers given."""

    activity: str
    who: str = ""
    replies: list[Reply] = field(default_factory=list)
    auto: bool = False
    luck: int | None = None
    """That of the campaign when it was rolled, so that one that waits for approval keeps its dice."""

    def require_allowed(self, campaign: Campaign, actor: Actor) -> None:
        if actor.role is not Role.GM:
            if not find_activity(campaign, self.activity).for_players:
                raise Forbidden("Only the GM can do that.")
            own(campaign, actor, self.who)

    def amendment(self, campaign: Campaign, actor: Actor) -> Amendment:
        self.require_allowed(campaign, actor)
        tried = attempt(campaign, self.activity, self.who, self.replies, self.auto, self.luck)
        if tried.question is not None:
            raise Stale(f"That now asks something more: {tried.question.prompt}")
        return tried.amendment()


@dataclass(frozen=True)
class Give(PlayersCommand):
    """Hand a thing, or some money, to another character."""

    naming = ("who", "to")
    who: str
    to: str
    thing: str = ""
    money: int = 0

    def amendment(self, campaign: Campaign, actor: Actor) -> Amendment:
        giver = own(campaign, actor, self.who)
        taker = campaign.free_character(self.to)
        has = Belongings(campaign)
        if giver == taker or taker.fate:
            raise Malformed("Give it to somebody else who is in the party.")
        if bool(self.thing) == bool(self.money) or self.money < 0:
            raise Malformed("Give one thing, or an amount above 0.")
        if self.thing:
            what = has.owned(giver, self.thing)
            has = has.losing(giver, what).gaining(taker, what)
        else:
            key, what = money_of(has), has.in_money(self.money)
            has = has.adding(giver, key, -self.money).adding(taker, key, self.money)
        return Amendment(campaign, has.roster, f"{giver.name} gives {what} to {taker.name}", [])


@dataclass(frozen=True)
class TakeLoot(PlayersCommand):
    """Take a thing from the loot."""

    who: str
    thing: str

    def amendment(self, campaign: Campaign, actor: Actor) -> Amendment:
        taker, left = own(campaign, actor, self.who), list(campaign.roster.shared.things)
        if not left:
            raise Stale("Nothing is left of the loot.")
        thing = look_up(self.thing, left, "thing left in the loot called")
        left.remove(thing)
        roster = Belongings(campaign).gaining(taker, thing).roster
        roster = replace(roster, shared=replace(roster.shared, things=left))
        return Amendment(campaign, roster, f"{taker.name} takes {thing}", [])


def money_of(belongings: Belongings) -> str:
    if not belongings.goods.money:
        raise Malformed(f"{belongings.campaign.game.title} has no money.")
    return belongings.goods.money
