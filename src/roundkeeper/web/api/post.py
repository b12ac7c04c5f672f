"""Play by post, for any seat at a fight. A webhook's address goes in and never comes out."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from roundkeeper.engine.options import Slot
from roundkeeper.engine.views import SPECTATOR
from roundkeeper.live.commands.pace import QueueTurn, SetPace
from roundkeeper.service import jobs
from roundkeeper.service.posts.news import MarkCopied, Visit, already_copied, unread
from roundkeeper.service.posts.status import post_status
from roundkeeper.service.posts.webhooks import RemoveWebhook, SetPing, SetWebhook, check_address
from roundkeeper.text.posts.markup import into_posts
from roundkeeper.text.posts.status import PostStatus
from roundkeeper.text.posts.summary import summary_lines
from roundkeeper.web.access import GmSeated, Seated
from roundkeeper.web.api.bodies import Sent, command_route
from roundkeeper.web.encoding import json_response

router = APIRouter(prefix="/api/fights/{fight_id}/post", tags=["play by post"])

command_route(router, "PUT ", SetPace)
command_route(router, "PUT /turn", QueueTurn)
command_route(router, "PUT /copied", MarkCopied)
command_route(router, "PUT /ping", SetPing)
command_route(router, "DELETE /webhook", RemoveWebhook)


@dataclass(frozen=True)
class PostText:
    text: str
    parts: list[str]
    """The same in pieces that Discord takes, if it is Markdown."""
    lines: int
    """How far the log has got, for `PUT /copied`."""


@dataclass(frozen=True)
class QueueOption:
    action: str
    label: str
    kind: str
    cost: str
    target: str
    target_label: str
    amount_unit: str
    """Set if it may take an amount."""
    needs_square: bool
    text_prompt: str
    points: int
    """How many it may spread over its slots."""
    slots: list[Slot]


@router.get("")
def read_post_status(sitting: Seated) -> PostStatus:
    """Who is awaited and since when, the deadline, this seat's queued turns and, for the GM, the webhook."""
    return post_status(sitting.hub.service.database, sitting.fight(), sitting.viewer)


@router.get("/text")
def read_post_text(
    sitting: Seated,
    style: Literal["markdown", "bbcode", "plain"] = "markdown",
    rounds: Annotated[int, Query(ge=0, description="How many rounds of the log; 0 for all.")] = 1,
    since_copy: Annotated[bool, Query(description="In place of rounds, all since the last copy.")] = False,
) -> PostText:
    """The latest of the log and the present state, as every player may see them."""
    fight = sitting.fight()
    after = already_copied(sitting.hub.read.database, fight, sitting.actor) if since_copy else None
    lines = summary_lines(fight, style, rounds, after)
    text = "\n".join(lines)
    return PostText(text, into_posts(lines) if style == "markdown" else [text], len(fight.log(SPECTATOR)))


@router.get("/visit")
def read_missed(sitting: Seated) -> Response:
    """What a POST here would give, without counting it as read."""
    return json_response(unread(sitting.hub.read.database, sitting.fight(), sitting.actor))


@router.post("/visit")
async def catch_up(sitting: Seated) -> Response:
    """The public `lines` since this seat last called this, when it `left`, and whether any were `undone`."""
    return json_response(await sitting.execute(Visit()))


@router.get("/options")
async def read_queue_options(sitting: Seated, who: str) -> Response:
    """What can be queued for a combatant's next turn. Whether it is legal is judged when the turn comes."""
    options = [
        QueueOption(
            *(one.action, one.label, one.kind, one.cost, one.target, one.target_label),
            amount_unit=one.amount.unit if one.amount else "",
            needs_square=one.destinations is not None,
            text_prompt=one.text_prompt,
            points=one.allotment.points if one.allotment else 0,
            slots=one.allotment.slots if one.allotment else [],
        )
        for one in await sitting.reckon(jobs.queue_options, who, [])
    ]
    return json_response(options)


@router.put("/webhook", status_code=204)
async def set_discord_webhook(sitting: GmSeated, command: Sent[SetWebhook]) -> None:
    """GM: post the public log to a webhook, which must be one of Discord's own."""
    check_address(command.address, discord_only=True)
    await sitting.execute(command)
