"""The bundled catalogue. A shelf is read when first wanted, and an entry is checked when it is named."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Generic, TypeVar

from roundkeeper.engine.by_name import ByName
from roundkeeper.engine.sheets import Sheet

S = TypeVar("S", bound=Sheet)
Written = dict[str, Any]


@cache
def written_in(layers: tuple[str, ...], shelf: str) -> dict[str, Written]:
    """The entries by name, once each layer has made its changes to those before it."""
    entries: dict[str, Written] = {}
    for layer in layers:
        path = files("roundkeeper.games.paper_story") / "catalogue" / layer / f"{shelf}.toml"
        for key, changes in tomllib.loads(path.read_text(encoding="utf-8")).items() if path.is_file() else ():
            entries[key] = _changed(entries.get(key, {"name": key}), changes)
    return {entry["name"]: entry for entry in entries.values() if not entry.pop("dropped", False)}


def _changed(entry: Written, changes: Written) -> Written:
    entry = entry | changes
    for key, dropped in entry.pop("drop", {}).items():
        entry[key] = list(entry[key])
        for line in dropped:
            entry[key].remove(line)
    for key, added in entry.pop("add", {}).items():
        entry[key] = [*entry.get(key, ()), *added]
    return entry


class Entry(Generic[S]):
    """A bundled entry under one of its names."""

    def __init__(self, model: type[S], written: Written, alias_of: str = "") -> None:
        self._model = model
        self._written = written
        self.alias_of = alias_of
        self.is_listed: bool = written.get("listed", True) and not alias_of

    @cached_property
    def sheet(self) -> S:
        return self._model.model_validate(self._written)


def entries_of(model: type[S], written: Mapping[str, Written], renames: bool = True) -> dict[str, Entry[S]]:
    """With `renames`, a thing goes by the alias that a sheet calls it, so that logs keep its words."""
    entries = {}
    for name, entry in written.items():
        plain = {key: value for key, value in entry.items() if key != "aliases"}
        entries[name] = Entry(model, plain)
        for alias in entry.get("aliases", ()):
            entries[alias] = Entry(model, plain | {"name": alias if renames else name}, alias_of=name)
    return entries


class Shelf(Mapping[str, S]):
    """The bundled entries of one kind and an encounter's own, under any spelling of their names."""

    def __init__(self, ours: Mapping[str, Entry[S]], own: Sequence[tuple[str, S]] = ()) -> None:
        self._ours = ours
        # Of names that differ only in case, the last stands, and that should be the book's.
        ordered = sorted(ours.items(), key=lambda pair: not pair[1].alias_of)
        self._all: ByName[Entry[S] | S] = ByName(ordered, own)

    def __getitem__(self, typed: str) -> S:
        found = self._all[typed]
        return self._ours.get(typed, found).sheet if isinstance(found, Entry) else found

    def __contains__(self, typed: object) -> bool:
        return isinstance(typed, str) and self._all.find(typed) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def find(self, typed: str) -> str:
        """The one spelling that all spellings of a name share."""
        return self._all.find(typed) or typed

    def aliases(self, name: str) -> list[str]:
        return [
            alias
            for alias, entry in self._ours.items()
            if entry.alias_of == name and isinstance(self._all[alias], Entry)
        ]

    def listed(self) -> list[S]:
        """Those to offer: the book's under its own names, and the encounter's."""
        found = self._all.values()
        return [
            one.sheet if isinstance(one, Entry) else one
            for one in found
            if not isinstance(one, Entry) or one.is_listed
        ]
