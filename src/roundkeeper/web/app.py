"""Puts the application together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI
from starlette.staticfiles import StaticFiles

from roundkeeper.store.database import Database
from roundkeeper.web import pages
from roundkeeper.web.api import editing, encounters, fights, games, odds, play, seats, simulations
from roundkeeper.web.api.description import description
from roundkeeper.web.builder import pages as builder
from roundkeeper.web.campaigns import api as campaigns
from roundkeeper.web.campaigns import pages as campaign_pages
from roundkeeper.web.errors import handle_errors
from roundkeeper.web.guard import Guard
from roundkeeper.web.hub import Hub
from roundkeeper.web.post import api as post
from roundkeeper.web.post.background import keep_posting
from roundkeeper.web.settings import Settings
from roundkeeper.web.table import routes as table

ROUTERS: list[APIRouter] = [
    play.router,
    editing.router,
    odds.router,
    fights.router,
    seats.router,
    games.router,
    encounters.router,
    simulations.router,
    campaigns.router,
    post.router,
    builder.router,
    campaign_pages.router,
    pages.router,
    table.router,
]

BACKGROUND_TASKS: list[Callable[[Hub], Coroutine[Any, Any, None]]] = [
    Hub.watch,
    keep_posting,
    lambda hub: hub.simulators.keep(),
    lambda hub: hub.thinkers.keep(),
    lambda hub: hub.reckoner.keep(),
]
"""Each runs from the server's start until it is cancelled at the end."""


def create_app(database: Database, settings: Settings | None = None) -> FastAPI:
    """The database must be a file. It stays the caller's to close."""
    hub = Hub(database, settings or Settings())

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(task(hub)) for task in BACKGROUND_TASKS]
            yield
            for task in tasks:
                task.cancel()
        hub.close()

    # FastAPI's own documentation pages load from a CDN.
    app = FastAPI(
        title="Roundkeeper", version=version("roundkeeper"), lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.state.hub = hub
    app.openapi = description(app)  # type: ignore[method-assign]
    for router in ROUTERS:
        app.include_router(router)
    # Windows takes these from its registry, where they are often wrong, and browsers then refuse the files.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(packages=[("roundkeeper.web", "static")]))
    app.add_middleware(Guard, hub=hub)
    handle_errors(app)
    return app
