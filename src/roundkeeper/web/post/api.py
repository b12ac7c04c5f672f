"""Play by post, for any seat at a fight. A webhook's address goes in and never comes out."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field

from roundkeeper.engine.options import Slot
from roundkeeper.live.fight import Fight
from roundkeeper.live.post.markup import into_posts
from roundkeeper.live.post.news import visit
from roundkeeper.live.post.preview import next_turn_options
from roundkeeper.live.post.status import PostStatus, post_status
from roundkeeper.live.post.summary import summary_lines
from roundkeeper.live.post.webhooks import remove_webhook, set_discord_user, set_webhook
from roundkeeper.live.records import QueuedTurn, Reply
from roundkeeper.web.access import GmSeated, Seated
from roundkeeper.web.api.bodies import Body
from roundkeeper.web.encoding import json_response

router = APIRouter(prefix="/api/fights/{fight_id}/post", tags=["play by post"])


class PaceBody(Body):
    by_post: bool | None = None
    deadline: int | None = None
    """In seconds; 0 for none."""


class TurnBody(Body):
    who: str
    moves: list[Reply] = Field(default_factory=list)
    """None cancels the queued turn."""
    fallback: list[Reply] = Field(default_factory=list)
    otherwise: Literal["ask", "bot"] = "ask"


class WebhookBody(Body):
    address: str
    """One of Discord's own."""


class PingBody(Body):
    who: str
    """A combatant's id, or `@gm`."""
    user: str = ""
    """Discord's user id; empty to ping nobody."""


@dataclass(frozen=True)
class PostText:
    text: str
    parts: list[str]
    """The same in pieces that Discord takes, if it is Markdown."""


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
async def read_post_status(sitting: Seated) -> PostStatus:
    """Who is awaited and since when, the deadline, this seat's queued turns and, for the GM, the webhook."""
    return await sitting.run(lambda fight: post_status(fight, sitting.viewer))


@router.put("", status_code=204)
async def set_pace(sitting: GmSeated, body: PaceBody) -> None:
    """GM: turn play by post on or off, or set its deadline."""

    def change(fight: Fight) -> None:
        if body.deadline is not None:
            fight.set_deadline(body.deadline)
        if body.by_post is not None:
            fight.play_by_post(body.by_post)

    await sitting.run(change)


@router.get("/text")
async def read_post_text(
    sitting: Seated,
    style: Literal["markdown", "bbcode", "plain"] = "markdown",
    rounds: Annotated[int, Query(ge=0, description="How many rounds of the log; 0 for all.")] = 1,
) -> PostText:
    """The round so far and the present state, as every player may see them."""
    lines = await sitting.run(lambda fight: summary_lines(fight, style, rounds))
    text = "\n".join(lines)
    return PostText(text, into_posts(lines) if style == "markdown" else [text])


@router.post("/visit")
async def catch_up(sitting: Seated) -> Response:
    """The public `lines` since this seat last called this, when it `left`, and whether any were `undone`."""
    return json_response(await sitting.run(lambda fight: visit(fight, sitting.viewer)))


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
        for one in await sitting.run(lambda fight: next_turn_options(fight, who, sitting.viewer))
    ]
    return json_response(options)


@router.put("/turn", status_code=204)
async def queue_turn(sitting: Seated, body: TurnBody) -> None:
    """Queue or cancel the next turn of one of this seat's combatants."""
    turn = QueuedTurn(body.moves, body.fallback, body.otherwise)
    await sitting.run(lambda fight: fight.queue_turn(body.who, turn, sitting.viewer))


@router.put("/webhook", status_code=204)
async def set_discord_webhook(sitting: GmSeated, body: WebhookBody) -> None:
    """GM: post the public log to a Discord webhook."""
    await sitting.run(lambda fight: set_webhook(fight, body.address, discord_only=True))


@router.delete("/webhook", status_code=204)
async def forget_webhook(sitting: GmSeated) -> None:
    """GM: stop posting, and drop whatever waits."""
    await sitting.run(remove_webhook)


@router.put("/ping", status_code=204)
async def set_ping(sitting: Seated, body: PingBody) -> None:
    """Say whom the webhook pings when one of this seat's combatants is awaited."""
    await sitting.run(lambda fight: set_discord_user(fight, body.who, body.user, sitting.viewer))
