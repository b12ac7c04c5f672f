"""Every command is done in two parts: the work, with nothing locked, and then one short transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from roundkeeper.live.actor import Actor, Command
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.library import Library

R = TypeVar("R")


@dataclass(frozen=True)
class Plan(Generic[R]):
    commit: Callable[[], R]
    """Raises `Moved` if what was read has changed, and the work is then done again."""
    writes: bool = True
    leaves: Snapshot | None = None
    """A fight as it is once this is committed."""


@dataclass
class Preceded(Exception):
    """Raised by a plan that is sound, but needs this done first."""

    actor: Actor
    command: Command[str]


class Errand(Command[R]):
    """A command that is about more than one fight or campaign, or about what lies outside them."""

    def plan(self, read: Library, actor: Actor, now: float) -> Plan[R]:
        return Plan(lambda: self.commit(read, actor, now))

    def commit(self, read: Library, actor: Actor, now: float) -> R:
        """For an errand so slight that all of it can be done in the transaction."""
        raise NotImplementedError
