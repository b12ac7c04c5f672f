"""What is wrong between the entries of a table's rules."""

from collections.abc import Iterator
from typing import Any

from roundkeeper.engine.chapters import Chapter
from roundkeeper.engine.gm import SOMETHING_ELSE
from roundkeeper.engine.sheets import Problem
from roundkeeper.engine.words import identity, slug
from roundkeeper.games.action_points.catalogue import DONE, MOVE, PAID_MOVE, PASS, SWAP
from roundkeeper.games.action_points.entries import DeedSheet, ItemSheet
from roundkeeper.games.action_points.house_rules import USE_ITEM, Rulebook

_RESERVED = (MOVE, PAID_MOVE, PASS, DONE, SWAP, SOMETHING_ELSE)
_USE_ITEM_KEYS = {"cost", "adjust_self", "per_turn", "per_fight", "everyone"}


def rule_problems(book: Rulebook) -> Iterator[Problem]:
    """At paths within `rules:`."""
    chapters: list[Chapter[Any]] = [book.actions, book.spells, book.items, book.effects]
    for chapter in chapters:
        for name, path in chapter.paths.items():
            entry = chapter.entries[name]
            yield from (problem.under(*path) for problem in entry.problems())
            if isinstance(entry, DeedSheet):
                yield from (problem.under(*path) for problem in _deed_problems(book, name, entry))
    yield from _clashes(chapters[:3])
    yield from _departures(book)


def _deed_problems(book: Rulebook, name: str, deed: DeedSheet) -> Iterator[Problem]:
    if deed.effect is not None:
        yield from book.effects.unknown(("effect",), deed.effect)
    for index, ended in enumerate(deed.ends):
        yield from book.effects.unknown(("ends", index), ended)
    if name == USE_ITEM:
        for key in sorted(deed.model_fields_set - _USE_ITEM_KEYS):
            yield Problem((key,), f"Use Item does whatever the item does. Put '{key}' on the item.")
    elif not deed.does_something() and (deed.cost is not None or not isinstance(deed, ItemSheet)):
        yield Problem((), f"Using {name} does nothing. Say what it does, or turn on 'at_table'.")


def _clashes(chapters: list[Chapter[Any]]) -> Iterator[Problem]:
    """Actions, spells and items are all typed at the same prompt."""
    taken = dict.fromkeys(_RESERVED, "a command")
    entries = [(chapter, name) for chapter in chapters for name in chapter.entries]
    for chapter, name in sorted(entries, key=lambda entry: entry[1] in entry[0].paths):
        key = slug(name) if slug(name) in _RESERVED else identity(name)
        if key in taken:
            yield Problem(chapter.paths[name], f"'{name}' is already the name of {taken[key]}.")
        taken[key] = f"one of the {chapter.key}"


def _departures(book: Rulebook) -> Iterator[Problem]:
    """The few numbers that come from the page that the game grew from."""
    if book.rules.effect_die.get(9, "1d8+1") != "1d8+1":
        yield Problem(("effect_die",), "The Reset Phase page gives 1d8+1 for a score of 9 (A13).", True)
    for chapter in (book.actions, book.spells):
        rushed = chapter.entries.get("Rushed Attack")
        if rushed is not None and rushed.adjust_self.defense != -1:
            message = "The Reset Phase page gives a Rushed Attack -1 to Defense until Reset (A7)."
            yield Problem(chapter.paths["Rushed Attack"], message, True)
    potion = "Potion of the Zephyr"
    effect = book.effect(potion)
    if effect is not None and book.effects.entries[effect].adjust.ap != 1:
        path = book.items.paths.get(potion) or book.effects.paths.get(effect, ())
        yield Problem(path, f"The Reset Phase page gives a {potion} +1 to AP (A14).", True)
