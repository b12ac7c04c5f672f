"""What the keys that a file leaves out come to, for the builder to show and to count from."""

from typing import Any

from roundkeeper.engine.chapters import Chapter, Entry
from roundkeeper.engine.encounter_sheets import Inherited
from roundkeeper.games.action_points.entries import DeedSheet, ItemSheet
from roundkeeper.games.action_points.house_rules import Rulebook, our_defaults
from roundkeeper.games.action_points.sheets import Member, Muster


def inherited(muster: Muster, book: Rulebook) -> Inherited:
    ours = our_defaults()
    yield from ((("rules", "effect_die", str(score)), dice) for score, dice in ours.effect_die.items())
    deeds = ours.actions | ours.spells
    chapters: list[tuple[Chapter[Any], dict[str, Any]]] = [
        (book.actions, deeds),
        (book.spells, deeds),
        (book.weapons, ours.weapons),
        (book.items, ours.items),
        (book.effects, ours.effects),
    ]
    for chapter, defaults in chapters:
        for name, path in chapter.paths.items():
            values = _implied(book, chapter.entries[name]) | defaults.get(name, Entry()).as_written()
            yield from ((("rules", *path, key), value) for key, value in values.items())
    for side, index, member in muster.members():
        yield from (((side, index, *path), value) for path, value in _of_member(book, member))


def _turns_of(book: Rulebook, effect: str | None) -> dict[str, Any]:
    name = book.effect(effect or "")
    return {} if name is None else {"turns": book.effects.entries[name].turns}


def _implied(book: Rulebook, entry: Entry) -> dict[str, Any]:
    """By an entry's other keys."""
    if not isinstance(entry, DeedSheet):
        return {}
    values = {"target": entry.model_copy(update={"target": None}).aim(), "attack_roll": bool(entry.weapon)}
    reach = {} if entry.weapon or entry.aim() == "self" else {"range": 1}
    cost = {"cost": book.use_item().cost} if isinstance(entry, ItemSheet) else {}
    return values | reach | cost | _turns_of(book, entry.effect)


def _of_member(book: Rulebook, member: Member) -> Inherited:
    yield ("weapon",), Member.model_fields["weapon"].get_default(call_default_factory=True).as_written()
    for path, held in member.weapons():
        known = book.weapons.entries.get(book.weapons.find(held.name) or "", Entry())
        yield from (((*path, key), value) for key, value in known.as_written().items())
    for index, effect in enumerate(member.effects):
        yield from ((("effects", index, key), value) for key, value in _turns_of(book, effect.name).items())
