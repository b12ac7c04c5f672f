"""How hard a fight is, and balancing it. All of this is the GM's, and stops when the caller hangs up."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable
from contextlib import aclosing
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field
from starlette.responses import StreamingResponse

from roundkeeper.analysis.balancing import Wish
from roundkeeper.analysis.balancing.wish import MOST_OFFERS
from roundkeeper.analysis.simulation import Arc, Scenario
from roundkeeper.campaigns.line_up import as_steps
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.files import encounter_from_data
from roundkeeper.service.simulating import News, arc_news, balancing_news, simulation_news
from roundkeeper.web.access import Gm, GmSeated, Keeper
from roundkeeper.web.api.bodies import Body
from roundkeeper.web.encoding import json_response, to_json
from roundkeeper.web.errors import Refused, describe
from roundkeeper.web.hub import MOST_WORKERS, Hub

router = APIRouter(prefix="/api", tags=["simulations"])

MOST_WAITING = 8
_SIMULATION_SECONDS = 60
_BALANCING_SECONDS = 600
_CHANCE_SECONDS = 5
_CHANCE_PRECISION = 0.04
_LINES: dict[int | str, dict[str, Any]] = {200: {"content": {"application/x-ndjson": {}}}}


class Simulated(Body):
    encounter: dict[str, Any]
    seed: int = 1
    """The same by default, so that a change in the figures comes from a change in the encounter."""


class DifficultyBody(Simulated):
    precision: float = Field(default=0.03, ge=0.005, le=0.25)


class ForecastBody(Body):
    seed: int = 1
    precision: float = Field(default=0.04, ge=0.005, le=0.25)


class BalanceBody(Simulated):
    win: float
    """The party's chance, such as 0.7."""
    tolerance: float = 0.04
    only: Literal["number", "strength"] | None = None
    keep: list[str] = Field(default_factory=list)
    """The names of enemies to leave as they are."""
    max_losses: float | None = None
    """A cap on the chance of losing a character for good. To keep it, the party may win more than `win`."""
    offers: int = MOST_OFFERS
    """The most line-ups to find."""


async def _news(hub: Hub, seconds: float, *job: Any) -> AsyncGenerator[News, None]:
    """Until some is `complete`, or the time is up. Closing this stops the work."""
    if hub.simulators.jobs >= MOST_WORKERS + MOST_WAITING:
        raise Refused(429, "busy", "Too many simulations are under way. Try again in a moment.")
    async with hub.simulators.borrow() as worker:
        deadline, news = asyncio.get_running_loop().time() + seconds, News()
        while not news.get("complete"):
            try:
                async with asyncio.timeout_at(deadline):
                    news = await worker.ask(*(() if news else job))
            except TimeoutError:
                message = f"The simulation was stopped after {seconds:g} seconds."
                raise Refused(503, "too-slow", f"{message} The terminal has no such limit.") from None
            yield news


async def _while_wanted(request: Request, hub: Hub, work: Awaitable[News]) -> News:
    """Once the body has been read, the only message left to receive is that the caller has gone."""
    await request.body()
    task = asyncio.ensure_future(work)
    interruptions = [asyncio.ensure_future(request.receive()), asyncio.ensure_future(hub.stopping.wait())]
    try:
        await asyncio.wait([task, *interruptions], return_when=asyncio.FIRST_COMPLETED)
        if not task.done():
            raise Refused(503, "stopped", "The simulation was stopped.")
        return task.result()
    finally:
        for other in (task, *interruptions):
            other.cancel()


async def _as_lines(request: Request, hub: Hub, seconds: float, *job: Any) -> Response:
    """The first line is awaited here, so that a job that cannot start is refused in the usual way."""
    news = _news(hub, seconds, *job)
    first = await _while_wanted(request, hub, anext(news))

    async def lines() -> AsyncGenerator[str, None]:
        try:
            yield f"{to_json(first)}\n"
            async for later in news:
                if hub.stopping.is_set():
                    raise Refused(503, "stopped", "Roundkeeper is stopping.")
                yield f"{to_json(later)}\n"
        except RoundkeeperError as error:
            yield f"{to_json({'error': describe(error)[1], 'message': str(error)})}\n"
        finally:
            await news.aclose()

    return StreamingResponse(lines(), media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})


@router.post("/difficulty", responses=_LINES, response_class=Response)
async def simulate_encounter(request: Request, gm: Gm, body: DifficultyBody) -> Response:
    """Ever better results, one JSON object a line, as `roundkeeper simulate --json` gives them.

    Each also has the party's `chance`, `low` and `high`. The last is `complete`, or else an `error`.
    """
    encounter = await asyncio.to_thread(encounter_from_data, body.encounter)
    job = simulation_news, await asyncio.to_thread(Scenario.of, encounter, seed=body.seed), body.precision
    return await _as_lines(request, gm.hub, _SIMULATION_SECONDS, *job)


@router.post("/balance", responses=_LINES, response_class=Response)
async def balance_encounter(request: Request, gm: Gm, body: BalanceBody) -> Response:
    """A `message` on each line. The last is `complete`, with `changes` and the new `encounter`.

    Those are the first of its `offers`, which also come on a line whenever another has been confirmed.
    """
    wish = Wish(body.win, body.tolerance, body.only, body.keep, body.max_losses, body.offers)
    encounter = await asyncio.to_thread(encounter_from_data, body.encounter)
    job = balancing_news, encounter.sheet.as_written(), wish, body.seed
    return await _as_lines(request, gm.hub, _BALANCING_SECONDS, *job)


@router.post("/campaigns/{campaign_id}/line-up/forecast", responses=_LINES, response_class=Response)
async def simulate_line_up(request: Request, keeper: Keeper, body: ForecastBody) -> Response:
    """Ever better results for the line-up, from the party as it stands, as `simulate A B --json` gives."""
    campaign = await asyncio.to_thread(keeper.hub.read.campaign, keeper.actor.campaign)
    arc = await asyncio.to_thread(Arc.of, as_steps(campaign), seed=body.seed, campaign=campaign)
    return await _as_lines(request, keeper.hub, _BALANCING_SECONDS, arc_news, arc, body.precision)


@router.post("/fights/{fight_id}/chance")
async def present_chance(request: Request, sitting: GmSeated) -> Response:
    """The party's `chance` from here, its 95% interval (`low`, `high`), its `losses`, and a `text`."""
    job = (
        simulation_news,
        await asyncio.to_thread(lambda: Scenario.of_fight(sitting.fight())),
        _CHANCE_PRECISION,
    )

    async def best_in_time() -> News:
        async with aclosing(_news(sitting.hub, _SIMULATION_SECONDS, *job)) as results:
            async for result in results:
                if result["seconds"] > _CHANCE_SECONDS:
                    break
        return result

    return json_response(await _while_wanted(request, sitting.hub, best_in_time()))
