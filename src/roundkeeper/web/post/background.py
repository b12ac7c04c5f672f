"""What the server does for fights by post while nobody is looking."""

import asyncio
import logging

from roundkeeper.live.post.courier import Courier
from roundkeeper.live.post.deadlines import settle_deadlines
from roundkeeper.web.hub import Hub

_DEADLINE_SECONDS = 2
_SECONDS_AFTER_A_FAULT = 60

_log = logging.getLogger(__name__)


def _report(notice: str) -> None:
    _log.warning("%s", notice)


async def keep_posting(hub: Hub) -> None:
    """Send posts and settle deadlines. Whatever waits when the server stops is sent at its next start."""
    courier = Courier(hub.database, _report)
    courier.start()
    try:
        while True:
            try:
                await hub.run(lambda database: settle_deadlines(database, _report))
            except Exception:
                # Left to rise, it would end the server's other background work too.
                _log.exception("Deadlines could not be settled")
                await asyncio.sleep(_SECONDS_AFTER_A_FAULT)
            await asyncio.sleep(_DEADLINE_SECONDS)
    finally:
        await asyncio.to_thread(courier.stop)
