"""A move, and the reason why one is refused. Bots make these at every decision, so they are plain classes."""

from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.engine.squares import NOWHERE, Square

_NO_SHARES: Final[dict[str, int]] = {}


@mypyc_attr(acyclic=True, free_list_len=1)
class Move:
    """An answer to a question. It names its option by action and target, never by position."""

    def __init__(
        self,
        action: str,
        target: str = "",
        amount: int = 0,
        square: Square = NOWHERE,
        shares: dict[str, int] = _NO_SHARES,
        text: str = "",
    ) -> None:
        self.action = action
        self.target = target
        self.amount = amount
        self.square = square
        self.shares = shares
        self.text = text

    def __repr__(self) -> str:
        return f"Move({self.action!r}, {self.target!r}, {self.amount}, {self.square}, {self.shares})"


class Refusal:
    """Why an option is unavailable. Players read it, so it gives away no secret."""

    def __init__(self, rule: str, reason: str) -> None:
        self.rule = rule
        self.reason = reason

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Refusal) and (self.rule, self.reason) == (other.rule, other.reason)

    def __repr__(self) -> str:
        return f"Refusal({self.rule!r}, {self.reason!r})"
