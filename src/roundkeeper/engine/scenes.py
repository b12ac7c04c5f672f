"""What a game adds to scenes, which are play with no order of turns. With nothing added, they work too."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from roundkeeper.engine.editor import Editor
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import PARTY, Combatant, State
from roundkeeper.engine.table import Table

S = TypeVar("S", bound=State)
C = TypeVar("C", bound=Combatant)

ANY_TIME = Topic("scene", "The scene", "GM", turn=True)
"""Everybody's question at once. The first to answer acts, and nobody is waited for."""
CALLING = Topic("calling", "A check for several", "GM")
PROPOSAL = Topic("proposal", "A player's check", "GM")


class SceneRules(Generic[S, C]):
    """A scene's state is that of a fight that has not begun, with `scene` set."""

    difficulty = Amount(0, LARGEST_NUMBER, 0, "target", "GM")
    """What a check is called with. It is the `target` of `Editor.call_check`."""
    help_rule = ""
    """The rule by which one character helps another's check, if the game has one."""
    free_movement = True
    """False if the game's own options move characters about its map."""

    def options(self, state: S, who: C | None) -> list[Option]:
        """What a character, or with None the GM, can do here beside checks: Items, healing, spells."""
        return []

    def act(self, state: S, table: Table, who: C | None, move: Move) -> None:
        """Carry out one of those. `Editor.settle` follows."""
        raise NotImplementedError

    def has_a_fight(self, state: S) -> bool:
        """Whether the GM can begin one as things stand."""
        return any(who.side != PARTY and who.standing() for who in state.combatants())

    def can_check(self, state: S, who: C) -> bool:
        return who.standing()

    def check(
        self,
        editor: Editor[S, Any],
        state: S,
        table: Table,
        who: C,
        name: str,
        target: int,
        helpers: Sequence[C],
    ) -> None:
        """One of `Editor.checks`. Mark the event of passing as a `success`, and its odds are quoted."""
        editor.call_check(state, table, who, name, target, 0)

    def go_on(self, ended: S, sequel: S) -> None:
        """Carry into the scene after a fight whatever outlasts it, beside sheets and places."""
