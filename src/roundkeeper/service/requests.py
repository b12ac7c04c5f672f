"""Players' changes to a campaign, which wait for the GM if the GM wants to approve them."""

from dataclasses import dataclass, replace
from typing import Any

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.players import (
    ChoosePortrait,
    FinishActivity,
    Give,
    PlayersCommand,
    TakeLoot,
    WriteOwnSheet,
)
from roundkeeper.campaigns.records import Request
from roundkeeper.campaigns.shops import Buy, Sell
from roundkeeper.campaigns.unmet import unmet_names
from roundkeeper.engine.errors import Malformed, RoundkeeperError
from roundkeeper.engine.words import listed, never_hinting
from roundkeeper.live.actor import AT_PLAY, Actor, Role
from roundkeeper.live.change import Occasion
from roundkeeper.live.commands.portraits import SetPortrait
from roundkeeper.live.errors import Forbidden, Stale
from roundkeeper.service.amending import plan_amendment
from roundkeeper.service.fights import plan_change
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand, Plan
from roundkeeper.store.encoding import from_json, to_json
from roundkeeper.store.requests import delete_request, save_request

MOST_WAITING = 20
WAITS = "waits"
"""What `SetPortrait` gives if the GM has to approve it."""
_KINDS: dict[str, type[PlayersCommand]] = {
    "sheet": WriteOwnSheet,
    "portrait": ChoosePortrait,
    "activity": FinishActivity,
    "give": Give,
    "take": TakeLoot,
    "buy": Buy,
    "sell": Sell,
}
"""By the names under which they are stored."""


def secrets_from(actor: Actor, campaign: Campaign) -> frozenset[str]:
    return frozenset() if actor.role is Role.GM else unmet_names(campaign)


def plan_players_command(read: Library, actor: Actor, command: PlayersCommand, now: float) -> Plan[str]:
    campaign = read.campaign(actor.campaign)
    with never_hinting(secrets_from(actor, campaign)):
        amendment, approval = command.amendment(campaign, actor), campaign.ways.approval
    waits = actor.role is not Role.GM and (approval == "all" or (approval == "edits" and command.by_hand))
    if not waits or amendment.roster == campaign.roster:
        return plan_amendment(read, amendment, now, actor)
    if sum(one.seat == actor.seat and not one.declined for one in read.requests(campaign.id)) >= MOST_WAITING:
        raise Malformed(f"{MOST_WAITING} of your changes are waiting for the GM already.")
    if isinstance(command, WriteOwnSheet) and command.name and command.was is None:
        command = replace(command, was=campaign.character(command.name).sheet)
    kind = next(name for name, known in _KINDS.items() if isinstance(command, known))
    named = {key: campaign.character(name).id for key in command.naming if (name := getattr(command, key))}
    request = Request(kind, to_json(type(command), command), amendment.title, list(amendment.lines or ()))
    old = {one.id: one.sheet.get("portrait") for one in campaign.roster.characters}
    new = (
        one.sheet.get("portrait")
        for one in amendment.roster.characters
        if one.sheet.get("portrait") != old.get(one.id)
    )
    request = replace(request, portrait=next(filter(None, new), ""))

    def commit() -> str:
        save_request(read.database, campaign.id, replace(request, seat=actor.seat, characters=named))
        return ""

    return Plan(commit)


def plan_portrait(read: Library, actor: Actor, command: SetPortrait, occasion: Occasion) -> Plan[str]:
    """It ends up on a campaign's sheet, so a player's waits as any other edit would."""
    campaign = None if actor.role is Role.GM else read.campaign_of(actor.fight)
    if campaign is None or campaign.ways.approval == "none":
        return plan_change(read, actor.fight, command, occasion)
    who = read.fight(actor.fight).held_by(command.who, actor.viewer)
    cast = campaign.link(actor.fight).cast.get(who.id)
    character = next((one for one in campaign.roster.characters if one.id == cast), None)
    if character is None or character.id not in actor.characters:
        raise Forbidden("In this campaign the GM approves changes, so ask the GM to set that portrait.")
    if character.sheet.get("portrait", "") == command.picture:
        return plan_change(read, actor.fight, command, occasion)
    asking = plan_players_command(read, actor, ChoosePortrait(character.name, command.picture), occasion.now)
    return Plan(lambda: asking.commit() or WAITS)


def current_requests(read: Library, campaign: Campaign) -> list[Request]:
    """Oldest first, and worded with the names that their characters have now."""
    names = {one.id: one.name for one in campaign.roster.characters}

    def reworded(request: Request) -> Request:
        command = from_json(_KINDS[request.kind], request.command)
        then_and_now = ((getattr(command, key), names.get(who)) for key, who in request.characters.items())
        renames = [f"{old} is now {new}" for old, new in then_and_now if new not in (old, None)]
        if not renames:
            return request
        try:
            player = read.seat(Actor(Role.GM, campaign=campaign.id), request.seat).actor
            amendment = _renamed(request, campaign).amendment(campaign, player)
        except RoundkeeperError:
            # It cannot be done as things stand, so there are no new words for it.
            return replace(request, title=f"{request.title} ({listed(renames)})")
        return replace(request, title=amendment.title, lines=list(amendment.lines or ()))

    return [reworded(one) for one in read.requests(campaign.id)]


def _waiting(read: Library, actor: Actor, request_id: str) -> Request:
    for request in read.requests(actor.campaign):
        # A declined one stays only until its player has read of it.
        if request.id == request_id and not (request.declined and actor.role is Role.GM):
            return request
    raise Stale("That is no longer waiting: it has been answered or withdrawn.")


def _renamed(request: Request, campaign: Campaign) -> PlayersCommand:
    names = {one.id: one.name for one in campaign.roster.characters}
    if not names.keys() >= set(request.characters.values()):
        raise Stale("A character in that change has been deleted since, so it can only be declined.")
    command: Any = from_json(_KINDS[request.kind], request.command)
    renamed: PlayersCommand = replace(command, **{key: names[who] for key, who in request.characters.items()})
    return renamed


def _in_its_fight(read: Library, campaign: Campaign, command: PlayersCommand, now: float) -> Plan[str] | None:
    """The portrait of one who is in a fight is set there, and reaches the sheet as that ends."""
    if not isinstance(command, ChoosePortrait):
        return None
    character = campaign.character(command.who).id
    if (fight := campaign.engaged().get(character)) is None:
        return None
    who = next(who for who, one in fight.link.cast.items() if one == character)
    return plan_change(read, fight.id, SetPortrait(who, command.picture), Occasion(now=now))


@dataclass(frozen=True)
class Approve(Errand[str]):
    """Make a change that a player asked for, as the campaign now stands."""

    request: str

    def plan(self, read: Library, actor: Actor, now: float) -> Plan[str]:
        request = _waiting(read, actor, self.request)
        player = read.seat(actor, request.seat).actor
        campaign = read.campaign(actor.campaign)
        command = _renamed(request, campaign)
        amendment = command.amendment(campaign, player)
        plan = _in_its_fight(read, campaign, command, now) or plan_amendment(read, amendment, now, player)

        def commit() -> str:
            delete_request(read.database, _waiting(read, actor, self.request))
            plan.commit()
            return amendment.title

        return Plan(commit)


@dataclass(frozen=True)
class Decline(Errand[str]):
    """The GM turns down a change, and its player is told. From that player, it withdraws it."""

    roles = AT_PLAY
    request: str

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        request = _waiting(read, actor, self.request)
        if actor.role is Role.GM:
            save_request(read.database, actor.campaign, replace(request, declined=True))
        elif request.seat == actor.seat:
            delete_request(read.database, request)
        else:
            raise Forbidden("That is another player's.")
        return request.title
