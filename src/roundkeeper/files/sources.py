"""Where files come from: the disk, the bundled examples, or an upload's attachments."""

import os
import re
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from roundkeeper.engine.errors import NotFound, RoundkeeperError
from roundkeeper.engine.words import closest, fold, printable
from roundkeeper.files.limits import LARGEST_PICTURE
from roundkeeper.files.problems import quoted
from roundkeeper.registry import find_game, game_names

_SUFFIXES = (".yaml", ".yml", ".json")
_MOST_NEIGHBOURS = 2000

Finder = Callable[[str], "Source"]


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes | str
    find: Finder
    """Gives a file that this one names, or raises RoundkeeperError."""


def example_names() -> list[tuple[str, str]]:
    """Each bundled encounter's name and its game's."""
    names = []
    for game_name in game_names():
        with suppress(RoundkeeperError):  # A broken plug-in must not hide the other games' examples.
            names += [(name, game_name) for name in find_game(game_name).examples]
    return names


def open_source(source: str | Path) -> Source:
    """A file, or else the bundled example of that name."""
    path = Path(os.path.expanduser(source))  # noqa: PTH111  Path's own raises for an unknown user.
    if not os.path.isfile(path):  # noqa: PTH113  Path's own raises for a name that is too long.
        wanted = fold(str(source))
        for game in (find_game(name) for name in game_names() if wanted.startswith(fold(name))):
            for name, example in game.examples.items():
                if fold(name) == wanted:
                    return Source(name, example.read_text(encoding="utf-8"), among({}))
    try:
        return _from_disk(path)
    except NotFound:
        guess = _neighbour(path) or closest(str(source), [name for name, _ in example_names()])
        advice = f"Did you mean '{guess}'?" if guess else "'roundkeeper examples' lists the examples."
        raise NotFound(printable(f"There is no file or example '{str(source)[:300]}'. {advice}")) from None


def _from_disk(path: Path) -> Source:
    shown = printable(str(path)[:300])
    try:
        # Checked before opening, which would wait for ever on a pipe.
        if not stat.S_ISREG(path.stat().st_mode):
            raise RoundkeeperError(f"'{shown}' is {'a folder' if path.is_dir() else 'not a regular file'}.")
        with path.open("rb") as file:
            data = file.read(LARGEST_PICTURE + 1)  # Enough to tell that any kind of file is too large.
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise NotFound(f"There is no file '{shown}'.") from None
    except OSError as error:
        raise RoundkeeperError(f"'{shown}' cannot be read: {error.strerror}.") from None
    return Source(str(path), data, lambda name: _beside(path, name))


def _beside(origin: Path, name: str) -> Source:
    path = origin.parent / name.replace("\\", "/")
    try:
        return _from_disk(path)
    except NotFound as error:
        guess = _neighbour(path)
        raise NotFound(f"{error} Did you mean '{Path(guess).name}'?" if guess else str(error)) from None


def _neighbour(path: Path) -> str | None:
    """The file in the same folder that was most likely meant."""
    try:
        names = [other.name for other in islice(path.parent.iterdir(), _MOST_NEIGHBOURS)]
    except (OSError, ValueError):
        return None
    by_stem = {_stem(name): name for name in names if name.lower().removesuffix(".txt").endswith(_SUFFIXES)}
    guesses = get_close_matches(_stem(path.name[:300]), by_stem, n=1, cutoff=0.75)
    return str(path.parent / by_stem[guesses[0]]) if guesses else None


def _stem(name: str) -> str:
    return fold(name.partition(".")[0])


def among(attachments: Mapping[str, bytes]) -> Finder:
    """Finds files without touching the disk. Browsers send no folders, so a name's folders do not count."""

    def find(name: str) -> Source:
        same_name = (other for other in attachments if _base_name(other) == _base_name(name))
        found = name if name in attachments else next(same_name, None)
        if found is None:
            raise NotFound(
                f"The file {quoted(name)} did not come with this one. Send both, or write its contents here."
            )
        return Source(found, attachments[found], find)

    return find


def _base_name(name: str) -> str:
    return re.split(r"[/\\]", name)[-1].casefold()
