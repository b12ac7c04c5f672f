"""How hard a fight is, and balancing it. All of this is the GM's, and stops when the caller hangs up."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable
from contextlib import aclosing
from dataclasses import asdict
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from roundkeeper.analysis.balancing import Wish
from roundkeeper.analysis.simulation import Scenario
from roundkeeper.files import encounter_from_data
from roundkeeper.web.access import GmHub, GmSeated
from roundkeeper.web.api.bodies import Body
from roundkeeper.web.encoding import json_response, to_json
from roundkeeper.web.errors import Refused
from roundkeeper.web.hub import Hub
from roundkeeper.web.simulating.simulator import News
from roundkeeper.web.streams import Flow

router = APIRouter(prefix="/api", tags=["simulations"])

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


class BalanceBody(Simulated):
    win: float
    """The party's chance, such as 0.7."""
    tolerance: float = 0.04
    only: Literal["number", "strength"] | None = None
    keep: list[str] = Field(default_factory=list)
    """The names of enemies to leave as they are."""


async def _while_wanted(request: Request, hub: Hub, work: Awaitable[News]) -> News:
    """The body has been read, so the only message left to receive is that the caller has gone."""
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


async def _as_lines(request: Request, hub: Hub, news: AsyncGenerator[News, None]) -> Response:
    """The first line is awaited here, so that a job that cannot start is refused in the usual way."""
    await request.body()
    first = await _while_wanted(request, hub, anext(news))

    async def lines() -> AsyncGenerator[str, None]:
        yield f"{to_json(first)}\n"
        try:
            async for later in news:
                if hub.stopping.is_set():
                    raise Refused(503, "stopped", "Roundkeeper is stopping.")
                yield f"{to_json(later)}\n"
        except Refused as error:
            yield f"{to_json({'error': error.kind, 'message': str(error)})}\n"

    return Flow("application/x-ndjson", lines(), news)


@router.post("/difficulty", responses=_LINES, response_class=Response)
async def simulate_encounter(request: Request, hub: GmHub, body: DifficultyBody) -> Response:
    """Ever better results, one JSON object a line, as `roundkeeper simulate --json` gives them.

    Each also has the party's `chance`, `low` and `high`. The last is `complete`, or else an `error`.
    """
    scenario = await hub.run(lambda _: Scenario.of(encounter_from_data(body.encounter), seed=body.seed))
    job = {"scenario": asdict(scenario), "precision": body.precision}
    return await _as_lines(request, hub, hub.simulator.run(job, _SIMULATION_SECONDS))


@router.post("/balance", responses=_LINES, response_class=Response)
async def balance_encounter(request: Request, hub: GmHub, body: BalanceBody) -> Response:
    """A `message` on each line. The last is `complete`, with `changes` and the new `encounter`."""
    wish = Wish(body.win, body.tolerance, body.only, body.keep)
    encounter = await hub.run(lambda _: encounter_from_data(body.encounter))
    job = {"encounter": encounter.sheet.as_written(), "wish": asdict(wish), "seed": body.seed}
    return await _as_lines(request, hub, hub.simulator.run(job, _BALANCING_SECONDS))


@router.post("/fights/{fight_id}/chance")
async def present_chance(request: Request, sitting: GmSeated) -> Response:
    """The party's `chance` from here, its 95% interval (`low`, `high`), the `fights` played and a `text`."""
    await request.body()
    job = {"scenario": asdict(await sitting.run(Scenario.of_fight)), "precision": _CHANCE_PRECISION}

    async def best_in_time() -> News:
        async with aclosing(sitting.hub.simulator.run(job, _SIMULATION_SECONDS)) as results:
            async for result in results:
                if result["seconds"] > _CHANCE_SECONDS:
                    break
        return result

    return json_response(await _while_wanted(request, sitting.hub, best_in_time()))
