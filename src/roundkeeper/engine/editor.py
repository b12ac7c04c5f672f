"""The operations through which the GM changes a fight. A game overrides those that it supports."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.gm import APPEARS
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.roster import Recruit
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.squares import Square, square_name
from roundkeeper.engine.state import Combatant, State
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import unused_id

if TYPE_CHECKING:
    from roundkeeper.engine.encounter_sheets import AnyEncounter

S = TypeVar("S", bound=State)
C = TypeVar("C", bound=Combatant)


@dataclass(frozen=True)
class Value:
    """A number that the GM may change."""

    key: str
    label: str
    current: int
    store: Callable[[int], None]
    low: int = 0
    high: int = LARGEST_NUMBER
    fleeting: bool = False
    """The rules wipe it by themselves, so a made-up condition cannot adjust it."""

    def after(self, change: int) -> int:
        """What it would come to, within its bounds."""
        return min(self.high, max(self.low, self.current + change))

    def move(self, by: int) -> int:
        """Gives how far it went."""
        self.store(self.after(by))
        return self.after(by) - self.current


def attribute(owner: Any, name: str, key: str, label: str, low: int = 0, high: int = LARGEST_NUMBER) -> Value:
    """A value that is a plain attribute."""
    return Value(key, label, getattr(owner, name), lambda number: setattr(owner, name, number), low, high)


def sheet_field(who: Any, name: str, key: str, label: str, low: int = 0, high: int = LARGEST_NUMBER) -> Value:
    """A value on the frozen `sheet` of a combatant, which gets a changed sheet of its own."""

    def store(number: int) -> None:
        who.sheet = replace(who.sheet, **{name: number})

    return Value(key, label, getattr(who.sheet, name), store, low, high)


def refuse(reason: str) -> Illegal:
    return Illegal(GM_RULE.id, reason)


def no_room(square: Square, mover: Combatant) -> Illegal:
    size = f", with room for {mover.span} by {mover.span} to its right and below" if mover.span > 1 else ""
    return refuse(f"{square_name(square)} is not a free square{size}.")


class Editor(Generic[S, C]):
    """The caller matches names, checks bounds, logs the edit and calls `settle` after each one."""

    health_key: str = ""
    """The value that is health. Unless given, it is found by a name like `hp`, or by what fells its owner."""
    soaks: bool = False
    """The rules pass damage through `soak`. Otherwise temporary health is added to health while it lasts."""

    def health_words(self) -> dict[str, int]:
        """What the game calls amounts of health, as in `damage mara 1 mod`, with what each comes to."""
        return {}

    def show_damage(self, who: C, amount: int) -> None:
        """The GM has dealt this much by hand, soaked or not. Add it to any total that players are shown."""

    def values(self, state: S, who: C | None) -> list[Value]:
        """A combatant's numbers, or with None the table's."""
        return []

    def keyed_values(self, state: S, who: C | None) -> dict[str, Value]:
        """`values` by key. Keys that are made of users' names may clash, and are told apart here."""
        values: dict[str, Value] = {}
        for value in self.values(state, who):
            key = unused_id(value.key, values)
            values[key] = value if key == value.key else replace(value, key=key)
        return values

    def add(self, state: S, encounter: "AnyEncounter", recruit: Recruit) -> C:
        """Put a newcomer on the roster. `enter` follows unless it is hidden."""
        raise refuse("Nobody can join a fight of this game.")

    def enter(self, state: S, table: Table, who: C) -> None:
        """It has just joined or been revealed. The current turn must go on untouched."""

    def leave(self, state: S, table: Table, who: C) -> None:
        """It has just been removed or hidden. Nobody else may gain or lose a turn."""

    def place(self, state: S, token: str, square: Square) -> None:
        """Put a combatant or another token on a square."""
        raise refuse("This fight has no map.")

    def line_up(self, state: S, who: C, position: int, line: str) -> None:
        """Put a combatant at a position, counted from 1 at the front, in the named line or its own."""
        raise refuse("This game has no formation lines.")

    def grant_turn(self, state: S, table: Table, who: C) -> None:
        """Give an extra turn, right after the current one."""
        raise refuse("This game has no extra turns.")

    def in_turn(self, state: S) -> list[str] | None:
        """The ids of those whose turn is under way, if that is not just whoever the view has as `now`."""
        return None

    def effects(self, state: S) -> list[str]:
        """The names that `apply_effect` and `end_effect` take."""
        return []

    def offered_effects(self, state: S) -> list[str]:
        """Those of `effects` to list in menus and completion. The rest can still be typed."""
        return self.effects(state)

    def apply_effect(self, state: S, table: Table, who: C, name: str, level: int, turns: int) -> None:
        """A `level` or `turns` of 0 means that the GM gave none."""
        raise NotImplementedError

    def end_effect(self, state: S, table: Table, who: C, name: str) -> None:
        raise NotImplementedError

    def checks(self, state: S) -> list[str]:
        """The names that `call_check` takes."""
        return []

    def call_check(self, state: S, table: Table, who: C, name: str, target: int, dice: int) -> None:
        """Have someone roll and say the result. A `target` or `dice` of 0 means that the GM gave none."""
        raise NotImplementedError

    def give_clue(self, state: S, table: Table, text: str) -> None:
        """Put on the view's `clues` the unfound one with these words, or else a new one."""
        raise NotImplementedError

    def keep_clue(self, state: S, text: str, keep: bool) -> None:
        """Say whether a found clue carries into a campaign's later fights."""
        raise NotImplementedError

    def outcomes(self, state: S) -> list[str]:
        """The outcomes beyond `party`, `enemies` and `draw` with which the GM may end the fight."""
        return []

    def settle(self, state: S, table: Table) -> None:
        """Apply whatever the rules say follows from an edit: a knockout, the end of the fight."""


def appear(editor: Editor[Any, Any], state: State, table: Table, who: Combatant) -> None:
    """Bring one who is hidden into the fight, once the table has introduced it."""
    who.hidden = False
    table.say(APPEARS, who)
    editor.enter(state, table, who)
