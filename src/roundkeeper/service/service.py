"""Carrying out commands."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from time import monotonic, time
from typing import Any, TypeVar

from roundkeeper.bots.catalogue import SLOW_TACTICS
from roundkeeper.campaigns.commands import CampaignCommand, TakeSheets
from roundkeeper.campaigns.players import PlayersCommand
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.live.actor import Actor, Command, Role
from roundkeeper.live.change import FightCommand, Occasion
from roundkeeper.live.commands.pace import PlayOn, Stop
from roundkeeper.live.commands.portraits import SetPortrait
from roundkeeper.live.errors import Stale
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.amending import plan_amendment
from roundkeeper.service.fights import plan_change
from roundkeeper.service.library import Library
from roundkeeper.service.pictures import with_pictures
from roundkeeper.service.plan import Errand, Plan, Preceded
from roundkeeper.service.requests import plan_players_command, plan_portrait
from roundkeeper.service.starting import Beginning
from roundkeeper.store.database import Database, Moved, StorageError
from roundkeeper.store.receipts import Receipt

R = TypeVar("R")

THE_GM = Actor(Role.GM)
QUICK_SECONDS = 0.05
"""How long bots may play within the command that sets them going."""
SLICE_SECONDS = 0.25
_MOST_TRIES = 20


def _briefly() -> Callable[[str], bool]:
    until = monotonic() + QUICK_SECONDS
    return lambda tactics: tactics not in SLOW_TACTICS and monotonic() < until


def _for_a_slice() -> Callable[[str], bool]:
    """At least one turn, however slow."""
    until, turns = monotonic() + SLICE_SECONDS, count()
    return lambda tactics: not next(turns) or monotonic() < until


class Service:
    """Threads may share one, and other programs may have the same database open."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.read = Library(database)

    def execute(self, actor: Actor, command: Command[R], key: str = "") -> R:
        """It is on the disk when this returns, or else nothing has changed.

        Sent again under the same `key`, it gives its first result.
        It may leave a fight `running`: see `play_on`.
        """
        actor.require(command.roles)
        result = self._apply(actor, command, Receipt(self.database, actor, command, key))
        if isinstance(command, Beginning):
            # A simulation's luck is one stream, so its fight is played in one go.
            luck = command.luck()
            self._slice(str(result), Occasion(luck=luck) if luck else Occasion(may_play=_briefly()))
        return result

    def play_on(self, fight_id: str) -> Iterator[Snapshot]:
        """While bots have more to play, commit a slice of it and give the fight. To pause, stop asking."""
        while self.read.fight(fight_id).running:
            self._slice(fight_id, Occasion(may_play=_for_a_slice()))
            yield self.read.fight(fight_id)

    def play_out(self, fight_id: str) -> None:
        for _ in self.play_on(fight_id):
            pass

    def _slice(self, fight_id: str, occasion: Occasion) -> None:
        try:
            with suppress(Moved):  # By the GM, or by another program that is playing the same bots.
                self._commit(plan_change(self.read, fight_id, PlayOn(), replace(occasion, now=time())))
        except StorageError:
            raise
        except Exception:
            # Left running, a bot that fails would be tried for ever.
            self.execute(THE_GM.at(fight_id), Stop())
            raise

    def _plan(self, actor: Actor, command: Command[Any]) -> Plan[Any]:
        if isinstance(command, FightCommand):
            occasion = Occasion(actor.viewer, time(), _briefly())
            if isinstance(command, SetPortrait):
                return plan_portrait(self.read, actor, command, occasion)
            return plan_change(self.read, actor.fight, command, occasion)
        if isinstance(command, CampaignCommand):
            amendment = command.amendment(self.read.campaign(actor.campaign))
            plan = plan_amendment(self.read, amendment, time(), actor)
            return (
                with_pictures(self.read, command.source, plan, time())
                if isinstance(command, TakeSheets)
                else plan
            )
        if isinstance(command, PlayersCommand):
            return plan_players_command(self.read, actor, command, time())
        assert isinstance(command, Errand)
        return command.plan(self.read, actor, time())

    def _apply(self, actor: Actor, command: Command[R], receipt: Receipt[R]) -> R:
        for _ in range(_MOST_TRIES):
            if earlier := receipt.earlier():
                return earlier[0]
            try:
                return self._commit(self._plan(actor, command), receipt)
            except Moved:
                continue
            except Preceded as first:
                self.execute(first.actor, first.command)
            except RoundkeeperError:
                # Its twin may have got in first, and be the very reason for the refusal.
                if not receipt.earlier():
                    raise
        raise Stale("Too much else is happening here, so that was not done. Try again.")

    def _commit(self, plan: Plan[R], receipt: Receipt[R] | None = None) -> R:
        if not plan.writes:
            return plan.commit()
        with self.database.transaction():
            result = plan.commit()
            if receipt is not None:
                receipt.keep(result)
        if plan.leaves is not None:
            self.read.remember(plan.leaves)
        return result
