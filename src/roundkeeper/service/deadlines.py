"""Deadlines across all fights."""

from collections.abc import Callable
from time import time

from roundkeeper.engine.errors import BrokenInvariant, RoundkeeperError
from roundkeeper.live.commands.pace import DOWNTIME, SettleOverdue
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.store.posts import overdue_fights, postpone_due


def settle_deadlines(service: Service, report: Callable[[str], None]) -> list[str]:
    """Settle what is overdue in every fight. Gives the ids of those that moved on, or have bots to play."""
    settled = []
    for fight_id in overdue_fights(service.database, time()):
        try:
            revision = service.read.fight(fight_id).revision
            service.execute(THE_GM.at(fight_id), SettleOverdue())
            fight = service.read.fight(fight_id)
            settled += [fight_id] if fight.running or fight.revision != revision else []
        except (RoundkeeperError, BrokenInvariant) as error:
            # One fight that cannot go on must not hold up the rest, nor be tried every second.
            report(f"The deadline of fight {fight_id} could not be settled: {error}")
            postpone_due(service.database, fight_id, time() + DOWNTIME)
    return settled
