"""Commands that are well formed and legal, but not now or not from this seat."""

from roundkeeper.engine.errors import RoundkeeperError


class Stale(RoundkeeperError):
    """The fight has moved on since the command was made."""


class Forbidden(RoundkeeperError):
    """This seat may not do that."""


class KeyReused(Stale):
    """The key that makes a command apply once has been given to another."""
