"""Players' changes to a campaign, which wait for the GM if the GM wants to approve them."""

from dataclasses import dataclass, replace

from roundkeeper.campaigns.players import FinishActivity, Give, PlayersCommand, TakeLoot, WriteOwnSheet
from roundkeeper.campaigns.records import Request
from roundkeeper.campaigns.shops import Buy, Sell
from roundkeeper.engine.errors import Malformed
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


def plan_players_command(read: Library, actor: Actor, command: PlayersCommand, now: float) -> Plan[str]:
    campaign = read.campaign(actor.campaign)
    amendment, approval = command.amendment(campaign, actor), campaign.ways.approval
    waits = actor.role is not Role.GM and (approval == "all" or (approval == "edits" and command.by_hand))
    if not waits or amendment.roster == campaign.roster:
        return plan_amendment(read, amendment, now, actor)
    if sum(one.seat == actor.seat and not one.declined for one in read.requests(campaign.id)) >= MOST_WAITING:
        raise Malformed(f"{MOST_WAITING} of your changes are waiting for the GM already.")
    if isinstance(command, WriteOwnSheet) and command.name and command.was is None:
        command = replace(command, was=campaign.character(command.name).sheet)
    kind = next(name for name, known in _KINDS.items() if isinstance(command, known))
    request = Request(kind, to_json(type(command), command), amendment.title, list(amendment.lines or ()))

    def commit() -> str:
        save_request(read.database, campaign.id, replace(request, seat=actor.seat))
        return ""

    return Plan(commit)


def _waiting(read: Library, actor: Actor, request_id: str) -> Request:
    for request in read.requests(actor.campaign):
        # A declined one stays only until its player has read of it.
        if request.id == request_id and not (request.declined and actor.role is Role.GM):
            return request
    raise Stale("That is no longer waiting: it has been answered or withdrawn.")


@dataclass(frozen=True)
class Approve(Errand[str]):
    """Make a change that a player asked for, as the campaign now stands."""

    request: str

    def plan(self, read: Library, actor: Actor, now: float) -> Plan[str]:
        request = _waiting(read, actor, self.request)
        player, command = (
            read.seat(actor, request.seat).actor,
            from_json(_KINDS[request.kind], request.command),
        )
        plan = plan_amendment(read, command.amendment(read.campaign(actor.campaign), player), now, player)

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
