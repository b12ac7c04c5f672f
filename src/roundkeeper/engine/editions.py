"""Editions of a game. Rules never ask which one they are in: they call on the one that the state names."""

from dataclasses import dataclass, replace
from typing import Any, TypeVar

from mypy_extensions import mypyc_attr

E = TypeVar("E", bound="Edition")


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True, eq=False)
class Edition:
    """A game's subclass adds, as fields, whatever data and procedures differ between its editions."""

    name: str
    """As in an encounter's `rules: {edition: NAME}`."""
    summary: str
    revisions: tuple[str, ...]
    """Empty for the first. Each names a `rules-NAME.toml` that changes the rule texts of `rules.toml`."""


def revise(base: E, name: str, summary: str, **differences: Any) -> E:
    """A later edition, which states only what differs."""
    return replace(base, name=name, summary=summary, revisions=(*base.revisions, name), **differences)


def naming_edition(data: dict[str, Any], name: str) -> dict[str, Any]:
    """An encounter's or a party's data, set to this edition. A game that has none has no name to give."""
    return data | {"rules": {**data.get("rules", {}), "edition": name}} if name else data
