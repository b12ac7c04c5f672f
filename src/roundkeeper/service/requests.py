"""Players' changes to a campaign, which wait for the GM if the GM wants to approve them."""

from dataclasses import dataclass, replace
from typing import Any

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.players import FinishActivity, Give, PlayersCommand, TakeLoot, WriteOwnSheet
from roundkeeper.campaigns.records import Request
from roundkeeper.campaigns.shops import Buy, Sell
from roundkeeper.campaigns.unmet import unmet_names
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import never_hinting
from roundkeeper.live.actor import AT_PLAY, Actor, Role
from roundkeeper.live.errors import Forbidden, Stale
from roundkeeper.service.amending import plan_amendment
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand, Plan
from roundkeeper.store.encoding import from_json, to_json
from roundkeeper.store.requests import delete_request, save_request

MOST_WAITING = 20
_KINDS: dict[str, type[PlayersCommand]] = {
    "sheet": WriteOwnSheet,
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

    def commit() -> str:
        save_request(read.database, campaign.id, replace(request, seat=actor.seat, characters=named))
        return ""

    return Plan(commit)


def _waiting(read: Library, actor: Actor, request_id: str) -> Request:
    for request in read.requests(actor.campaign):
        # A declined one stays only until its player has read of it.
        if request.id == request_id and not (request.declined and actor.role is Role.GM):
            return request
    raise Stale("That is no longer waiting: it has been answered or withdrawn.")


def _as_it_stands(request: Request, campaign: Campaign, player: Actor) -> Amendment:
    names = {one.id: one.name for one in campaign.roster.characters}
    if not names.keys() >= set(request.characters.values()):
        raise Stale("A character in that change has been deleted since, so it can only be declined.")
    command: Any = from_json(_KINDS[request.kind], request.command)
    renamed: PlayersCommand = replace(command, **{key: names[who] for key, who in request.characters.items()})
    return renamed.amendment(campaign, player)


@dataclass(frozen=True)
class Approve(Errand[str]):
    """Make a change that a player asked for, as the campaign now stands."""

    request: str

    def plan(self, read: Library, actor: Actor, now: float) -> Plan[str]:
        request = _waiting(read, actor, self.request)
        player = read.seat(actor, request.seat).actor
        plan = plan_amendment(
            read, _as_it_stands(request, read.campaign(actor.campaign), player), now, player
        )

        def commit() -> str:
            delete_request(read.database, _waiting(read, actor, self.request))
            return plan.commit()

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
