"""Who is awaited, since when and until when."""

from dataclasses import dataclass

from roundkeeper.engine.state import PARTY
from roundkeeper.engine.views import GM, Viewer
from roundkeeper.live.reader import FightReader


@dataclass(frozen=True)
class Awaited:
    who: str
    """The combatant's id; empty for the GM."""
    name: str
    in_party: bool
    since: float
    due: float | None
    """When the deadline passes, if one is running."""


class WaitingFight(FightReader):
    def _open_since(self) -> dict[str, float]:
        return {one: self.header.open_since.get(one, self.moment.at) for one in self._pending()}

    def _due(self) -> dict[str, float]:
        """By question. An undo holds the deadline, and it never makes the GM's own rulings."""
        header = self.header
        if not header.deadline or self.can_redo:
            return {}
        pending = self._pending()
        return {
            question: max(since, header.deadline_from) + header.deadline
            for question, since in self._open_since().items()
            if pending[question].who is not None
        }

    def awaited(self, viewer: Viewer = GM) -> list[Awaited]:
        since, due = self._open_since(), self._due()
        awaited: dict[str, Awaited] = {}
        for question, pending in self._pending().items():
            who = pending.who
            if who is not None and viewer.sees(who):
                one = Awaited(who.id, who.name, who.side == PARTY, since[question], due.get(question))
            else:
                one = Awaited("", "the GM", False, since[question], None)
            awaited.setdefault(one.who, one)
        return list(awaited.values())
