"""What the server does for fights by post while nobody is looking."""

import asyncio
import logging

from roundkeeper.service.deadlines import settle_deadlines
from roundkeeper.service.posts.courier import Courier
from roundkeeper.web.hub import Hub

_DEADLINE_SECONDS = 2
_SECONDS_AFTER_A_FAULT = 60

_log = logging.getLogger(__name__)


def _report(notice: str) -> None:
    _log.warning("%s", notice)


async def keep_posting(hub: Hub) -> None:
    """Send posts and settle deadlines. Whatever waits when the server stops is sent at its next start."""
    courier = Courier(hub.service.database, _report)
    courier.start()
    try:
        while True:
            try:
                for fight_id in await hub.run(lambda _: settle_deadlines(hub.service, _report)):
                    (await hub.room(fight_id)).redraw()
            except Exception:
                # Left to rise, it would end the server's other background work too.
                _log.exception("Deadlines could not be settled")
                await asyncio.sleep(_SECONDS_AFTER_A_FAULT)
            await asyncio.sleep(_DEADLINE_SECONDS)
    finally:
        await asyncio.to_thread(courier.stop)
