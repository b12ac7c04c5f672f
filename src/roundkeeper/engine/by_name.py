"""Things that users name, such as the entries of a catalogue."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from roundkeeper.engine.words import fold, identity, slug, unused_id

T = TypeVar("T")


class ByName(Mapping[str, T]):
    """Names that differ are different entries. Any spelling finds one, unless it fits several.

    `ours` are the game's entries. One of the `own` takes the place of that which it is a plain spelling of,
    as `rushed_attack` is of Rushed Attack, and our name for it stays.
    """

    def __init__(self, ours: Iterable[tuple[str, T]] = (), own: Iterable[tuple[str, T]] = ()) -> None:
        self._things: dict[str, T] = {}
        self._exact: dict[str, str] = {}
        self._loose: dict[str, list[str]] = {}
        for name, thing in ours:
            self._put(name, thing)
        written = list(own)
        taken = {identity(name) for name, _ in written}
        untouched = {fold(name): name for name in self._things if identity(name) not in taken}
        for name, thing in written:
            is_spelling = name.isascii() and identity(name) not in self._exact
            our_name = untouched.pop(fold(name), name) if is_spelling else name
            self._put(our_name, thing)
            self._exact[identity(name)] = self._exact[identity(our_name)]

    def _put(self, name: str, thing: T) -> None:
        if identity(name) not in self._exact:
            self._exact[identity(name)] = name
            self._loose.setdefault(fold(name), []).append(name)
        self._things[self._exact[identity(name)]] = thing

    def find(self, typed: str) -> str | None:
        """The entry's name. A line that was typed as a sentence may end with a full stop."""
        return self._find(typed) or (self._find(typed[:-1]) if typed.endswith(".") else None)

    def _find(self, typed: str) -> str | None:
        alike = self._loose.get(fold(typed), [])
        return self._exact.get(identity(typed), alike[0] if len(alike) == 1 else None)

    def names(self) -> "ByName[str]":
        """The entries' names in place of the entries."""
        names: ByName[str] = ByName()
        names._things, names._exact, names._loose = {name: name for name in self}, self._exact, self._loose
        return names

    def __getitem__(self, typed: str) -> T:
        name = self.find(typed)
        if name is None:
            raise KeyError(typed)
        return self._things[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._things)

    def __len__(self) -> int:
        return len(self._things)


def ids_for(names: Iterable[str]) -> dict[str, str]:
    """A different id for each name: its slug, unless an earlier name has that."""
    ids: dict[str, str] = {}
    taken: set[str] = set()
    for name in dict.fromkeys(names):
        ids[name] = unused_id(slug(name), taken)
        taken.add(ids[name])
    return ids
