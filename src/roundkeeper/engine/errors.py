"""The errors that users can cause. Interfaces show these as a message, and anything else as a fault."""


class RoundkeeperError(Exception):
    """Bad input, with a message that names the cause."""


class Malformed(RoundkeeperError):
    """Input that cannot be understood."""


class Ambiguous(RoundkeeperError):
    """Input that could mean several things."""


class NotFound(RoundkeeperError):
    """A name that matches nothing."""


class Illegal(RoundkeeperError):
    """A well-formed move that a rule forbids."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} (rule {self.rule})"


class BrokenInvariant(Exception):
    """A state that the rules can never reach: a fault in a game, or a damaged save."""


def require(condition: bool, promise: str) -> None:
    """State an invariant. Unlike `assert`, this survives `python -O`."""
    if not condition:
        raise BrokenInvariant(promise)
