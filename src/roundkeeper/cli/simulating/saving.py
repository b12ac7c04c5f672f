"""Writing reports and balanced encounters."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.files.sources import open_source

_SUFFIXES = (".yaml", ".yml", ".json")


def _is_hand_written(path: Path) -> bool:
    """An encounter, a party or house rules, even with mistakes in it."""
    from roundkeeper.files.parsing import parse

    if not path.is_file() or not path.stat().st_size:
        return False
    if any(suffix.lower() in _SUFFIXES for suffix in path.resolve().suffixes):
        return True
    with suppress(RoundkeeperError):
        root = parse(open_source(path).data, path.name)[0]
        return any(root.get(key) is not None for key in ("game", "party", "enemies", "rules"))
    return False


def check_writable(path: Path, force: bool) -> None:
    """Asked before the work, so that a slip in a name does not waste it."""
    try:
        if path.is_dir():
            raise RoundkeeperError(f"'{path}' is a folder. Give the name of a file.")
        if not path.parent.is_dir():
            raise RoundkeeperError(f"Cannot write '{path}': there is no folder '{path.parent}'.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise RoundkeeperError(f"Cannot write '{path}': it is read-only.")
        if not force and _is_hand_written(path):
            raise RoundkeeperError(
                f"'{path}' exists, and looks like an encounter. Give another name, or --force to replace it."
            )
    except OSError as error:
        raise RoundkeeperError(f"Cannot write '{path}': {error.strerror}.") from None


def write_file(path: Path, content: str, encoding: str = "utf-8") -> None:
    """All or nothing, since the file may be the GM's only copy."""
    data, target = content.encode(encoding), path.resolve()
    draft = target.with_name(f".roundkeeper-{os.getpid()}.part")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
            return
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # Some disks say that they are full only now.
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise RoundkeeperError(f"Cannot write '{path}': {error.strerror}.") from None
