"""A game's rule reference, which events cite and the docs are made from."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any, Final

SOURCES: Final = ("core", "book", "ruling")


@dataclass(frozen=True)
class Rule:
    id: str
    title: str
    text: str
    source: str
    """`core` (the book's combat chapter), `book` (the rest of it) or `ruling` (ours)."""
    automatic: bool = True
    """False where the program leaves the rule to the GM."""
    switches: tuple[str, ...] = ()
    """The keys under an encounter's `rules:` that change it."""
    ruling: str = ""
    """What we added to a book rule where it is silent, kept apart so as not to pass for the book's."""
    left_to_gm: str = ""
    """The part of an automatic rule that still takes a person's judgement."""

    @property
    def origin(self) -> str:
        return "ruling" if self.source == "ruling" else "book"


GM_RULE: Final = Rule(
    "GM",
    "The last word",
    "The GM may change any value, overrule any roll, price an action that the rules do not list and end "
    "the fight. A hidden combatant takes no part until the GM reveals it.",
    "ruling",
    automatic=False,
)


def read_rules(paths: Iterable[Traversable]) -> list[Rule]:
    """Read TOML files with one table for each rule, named by its id.

    A later file adds rules, changes the keys that it gives of earlier ones, or has `dropped = true` for them.
    """
    tables: dict[str, dict[str, Any]] = {}
    for path in paths:
        for rule_id, fields in tomllib.loads(path.read_text(encoding="utf-8")).items():
            tables[rule_id] = tables.get(rule_id, {}) | fields
    rules = []
    for rule_id, fields in tables.items():
        if fields["source"] not in SOURCES:
            raise ValueError(f"The source of rule {rule_id} must be one of {SOURCES}")
        if not fields.pop("dropped", False):
            rules.append(Rule(rule_id, **{**fields, "switches": tuple(fields.get("switches", ()))}))
    return rules
