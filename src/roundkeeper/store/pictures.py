"""Pictures, each stored once under its reference, and cleared away a day after the last use of it goes."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from roundkeeper.engine.errors import Malformed, NotFound
from roundkeeper.engine.scenery import PICTURE
from roundkeeper.store.database import Database

if TYPE_CHECKING:
    from roundkeeper.files.imaging import Encoded

GRACE_SECONDS = 24 * 3600
"""For a form that is not saved yet, and for the builder's undo."""
_HOLDERS = (
    ("fight_pictures", "reference"),
    ("shelf", "data"),
    ("campaigns", "record"),
    ("campaign_changes", "record"),
    ("campaign_fights", "record"),
    ("requests", "record"),
)


def no_such_picture() -> NotFound:
    """The same whether it is a secret or does not exist."""
    return NotFound("There is no such picture here.")


def load_picture(database: Database, reference: str, as_portrait: bool = False) -> bytes:
    sql = f"SELECT {'portrait' if as_portrait else 'whole'} FROM pictures WHERE reference = ?"
    data: bytes | None = database.value(sql, [reference])
    if data is None:
        raise no_such_picture()
    return data


def size_of(database: Database, reference: str) -> tuple[int, int] | None:
    rows = database.execute("SELECT width, height FROM pictures WHERE reference = ?", [reference])
    return next(iter(rows), None)


def prepared(database: Database, files: Mapping[str, bytes]) -> dict[str, "Encoded | None"]:
    """The slow half of storing, for outside a transaction. Those stored already are None."""
    if not files:
        return {}
    from roundkeeper.files.imaging import encoded_afresh

    return {key: None if size_of(database, key) else encoded_afresh(data) for key, data in files.items()}


def save_pictures(
    database: Database, pictures: Mapping[str, "Encoded | None"], now: float, seat: str = ""
) -> None:
    """Within a transaction."""
    for reference, one in pictures.items():
        sql = "UPDATE pictures SET loose_since = ?, seat = ifnull(?, seat) WHERE reference = ?"
        if not database.change(sql, [now, seat or None, reference]) and one is not None:
            row = [reference, seat or None, now, one.width, one.height, one.portrait, one.whole]
            database.execute("INSERT INTO pictures VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)
    if pictures:
        sweep(database, now)


def sweep(database: Database, now: float) -> None:
    """Within a transaction."""
    stored = database.execute("SELECT reference, loose_since FROM pictures")
    used: set[str] = set()
    for table, column in _HOLDERS if stored else ():
        for (text,) in database.execute(f"SELECT {column} FROM {table} WHERE instr({column}, 'picture:')"):
            used.update(PICTURE.findall(text))
    for reference, since in stored:
        if (since is None) != (reference in used):
            sql = "UPDATE pictures SET loose_since = ? WHERE reference = ?"
            database.execute(sql, [now if since is None else None, reference])
    database.execute("DELETE FROM pictures WHERE loose_since < ?", [now - GRACE_SECONDS])


def sent_by(database: Database, seat: str) -> dict[str, bool]:
    """A player's, each with whether it is unused."""
    return dict(
        database.execute("SELECT reference, loose_since NOT NULL FROM pictures WHERE seat = ?", [seat])
    )


def note_uses(database: Database, fight_id: str, references: Iterable[str]) -> None:
    for reference in references:
        database.execute("INSERT OR IGNORE INTO fight_pictures VALUES (?, ?)", [fight_id, reference])


def used_by(database: Database, fight_id: str) -> list[str]:
    rows = database.execute("SELECT reference FROM fight_pictures WHERE fight = ?", [fight_id])
    return [row[0] for row in rows]


def for_export(database: Database, references: Iterable[str]) -> dict[str, Any]:
    """The key to add to an export, if it has any pictures."""
    found = [one for one in sorted(set(references)) if size_of(database, one)]
    return (
        {"pictures": {one: b64encode(load_picture(database, one)).decode() for one in found}} if found else {}
    )


def from_export(document: dict[str, Any]) -> dict[str, bytes]:
    try:
        carried = document.get("pictures", {}).items()
        return {key: b64decode(text, validate=True) for key, text in carried if PICTURE.fullmatch(key)}
    except (AttributeError, TypeError, ValueError):
        raise Malformed("its pictures cannot be read.") from None
