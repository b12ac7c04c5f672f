"""Puts the application together."""

import mimetypes
from importlib.metadata import version

from fastapi import FastAPI
from starlette.staticfiles import StaticFiles

from roundkeeper.store.database import Database
from roundkeeper.web import campaign_pages, campaign_parts, description, pages, player_pages, walk
from roundkeeper.web.api import (
    campaigns,
    encounters,
    fights,
    games,
    pictures,
    play,
    players,
    post,
    seats,
    simulations,
)
from roundkeeper.web.builder import pages as builder
from roundkeeper.web.errors import ANSWERED, refusal
from roundkeeper.web.guard import Guard
from roundkeeper.web.hub import Hub
from roundkeeper.web.settings import Settings
from roundkeeper.web.table import console, panels, planner, routes


def create_app(database: Database, settings: Settings | None = None) -> FastAPI:
    """The database must be a file. It stays the caller's to close."""
    hub = Hub(database, settings or Settings())
    # FastAPI's own documentation pages load from a CDN, and its description is made on the event loop.
    app = FastAPI(title="Roundkeeper", version=version("roundkeeper"), lifespan=hub.at_work, openapi_url=None)
    app.state.hub = hub
    for api in (
        pictures,
        play,
        fights,
        seats,
        games,
        encounters,
        simulations,
        campaigns,
        players,
        post,
        planner,
    ):
        app.include_router(api.router, responses=description.REFUSAL)
    sites = builder, campaign_pages, campaign_parts, pages, player_pages, console, panels, routes, description
    app.include_router(walk.api, responses=description.REFUSAL)
    app.include_router(walk.router, include_in_schema=False)
    for site in sites:
        app.include_router(site.router, include_in_schema=False)
    # Windows takes these from its registry, where they are often wrong, and browsers then refuse the files.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(packages=[("roundkeeper.web", "static")]))
    app.add_middleware(Guard, hub=hub)
    for kind in ANSWERED:
        app.add_exception_handler(kind, refusal)
    return app
