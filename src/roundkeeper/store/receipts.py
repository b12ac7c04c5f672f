"""What came of the commands that were sent under a key. It is stored in the transaction that does them."""

from hashlib import blake2s
from typing import Generic, TypeVar

from roundkeeper.live.actor import Actor, Command
from roundkeeper.live.errors import KeyReused
from roundkeeper.store.database import Database, Moved
from roundkeeper.store.encoding import from_json, to_json

R = TypeVar("R")

MOST_KEPT = 20_000


def _digest(*things: object) -> str:
    return blake2s(repr(things).encode(), digest_size=16).hexdigest()


class Receipt(Generic[R]):
    """With no key it does nothing."""

    def __init__(self, database: Database, actor: Actor, command: Command[R], key: str) -> None:
        self._database = database
        self._gives: type[R] = command.gives
        self._key = key and _digest(actor.seat, key)
        self._digest = key and _digest(actor.fight, actor.campaign, command)

    def earlier(self) -> list[R]:
        """The result, if the command has been done."""
        sql = "SELECT digest, result FROM receipts WHERE key = ?"
        rows = self._database.execute(sql, [self._key]) if self._key else []
        if any(digest != self._digest for digest, _ in rows):
            raise KeyReused("That key was used for a different request.")
        return [from_json(self._gives, result) for _, result in rows]

    def keep(self, result: R) -> None:
        if not self._key:
            return
        if self.earlier():
            raise Moved
        sql = "INSERT INTO receipts (key, digest, result) VALUES (?, ?, ?)"
        number = self._database.insert(sql, [self._key, self._digest, to_json(self._gives, result)])
        self._database.execute("DELETE FROM receipts WHERE id <= ?", [int(number) - MOST_KEPT])
