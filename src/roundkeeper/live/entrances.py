"""Names and ids for those who come into the players' sight, made only of what players have seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import Field, fields, is_dataclass
from typing import Any

from roundkeeper.engine.events import Event
from roundkeeper.engine.state import PARTY, UNSEEN, Combatant, State
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import identity, slug, unused_id

_KNOWN_AS = Event("GM", "Players will know {0} as {1}.", gm_only=True)
_GIVES_WAY = Event("GM", "The hidden {0} is now {1}.", gm_only=True)
_NAMES = ("name", "base_name", "joined_as")


def in_order_of_entrance(everyone: Sequence[Combatant]) -> list[Combatant]:
    """Nobody's place among those whom players have seen ever changes, or depends on the unseen."""
    return sorted(everyone, key=lambda who: (0, who.entrance) if who.entrance > 0 else (1, who.hidden))


def note_entrances(state: State) -> int:
    """Fix the order so far, before someone is hidden or revealed. Gives the next place in it."""
    everyone = state.combatants()
    latest = 1 + max(0, *(who.entrance for who in everyone))
    for who in everyone:
        if not who.entrance and not who.hidden:
            who.entrance = latest
    return latest + 1


def introduce(state: State, table: Table, who: Combatant, has_twins: bool) -> None:
    """Number a copy as the next that players meet. `has_twins` if others of its kind come with it."""
    entrance = note_entrances(state)
    if who.entrance == UNSEEN:
        name = _next_name(state, who, has_twins)
        if name != who.name and who.hidden:
            table.say(_KNOWN_AS, who.name, name)
        _take_name(state, table, who, name)
        if who.side != PARTY or not who.hidden:
            _take_id(state, who)
    if who.entrance <= 0:
        who.entrance = entrance


def introduce_together(state: State, table: Table, people: list[Combatant]) -> None:
    kinds = Counter(identity(who.base_name) for who in people if who.entrance == UNSEEN)
    for who in people:
        introduce(state, table, who, kinds[identity(who.base_name)] > 1)


def disguise(state: State, who: Combatant) -> None:
    """It has been renamed while hidden, so its old name must not come with it when it appears."""
    if who.entrance == UNSEEN:
        who.base_name = who.name
    elif who.side != PARTY:
        _take_id(state, who)


def _seen(state: State, but: Combatant) -> list[Combatant]:
    return [one for one in state.combatants() if one.entrance != UNSEEN and one is not but]


def _next_name(state: State, who: Combatant, has_twins: bool) -> str:
    seen = _seen(state, who)
    taken = {identity(one.name) for one in seen}
    number = 1 + sum(identity(one.base_name) == identity(who.base_name) for one in seen)
    if number == 1 and not has_twins and identity(who.base_name) not in taken:
        return who.base_name
    return _numbered(who.base_name, number, taken)


def _numbered(base_name: str, number: int, taken: set[str]) -> str:
    while identity(f"{base_name} {number}") in taken:
        number += 1
    return f"{base_name} {number}"


def _take_name(state: State, table: Table, who: Combatant, name: str) -> None:
    holders = [one for one in state.combatants() if one is not who and identity(one.name) == identity(name)]
    who.name = name
    for holder in holders:
        taken = {identity(one.name) for one in state.combatants()}
        holder.name = _numbered(holder.base_name, 2, taken)
        if not holder.removed:
            table.say(_GIVES_WAY, name, holder.name)


def _take_id(state: State, who: Combatant) -> None:
    """Seats and campaigns hold characters by id, so even an unseen one keeps its own."""
    others = [one for one in state.combatants() if one is not who]
    wanted = unused_id(
        slug(who.name), {one.id for one in others if one.entrance != UNSEEN or one.side == PARTY}
    )
    for holder in [one for one in others if one.id == wanted]:
        # Never the id that is being given up, so that a repeated command cannot reach somebody else.
        taken = {known for one in state.combatants() for known in (one.id, one.lasting_id())}
        _change_id(state, holder, unused_id(slug(holder.name), taken))
    if wanted != who.id:
        _change_id(state, who, wanted)


def _change_id(state: State, who: Combatant, new: str) -> None:
    """A game's links are ids in plain strings, so they are found by their value, wherever one could be."""
    old, ids = who.id, {one.id for one in state.combatants()}

    def may_link(field: Field[Any]) -> bool:
        if isinstance(field.default, str):
            # A text with a default is a term, such as a phase. Nothing points at one who never took part.
            return not field.default and field.name not in _NAMES and who.entrance != UNSEEN
        return True

    def relinked(value: Any) -> Any:
        if isinstance(value, str):
            return new if value == old else value
        if type(value) in (list, tuple):
            return type(value)(map(relinked, value))
        if isinstance(value, dict) and ids.issuperset(value):
            return {relinked(key): relinked(item) for key, item in value.items()}
        if is_dataclass(value) and not value.__dataclass_params__.frozen:  # type: ignore[union-attr]
            for field in filter(may_link, fields(value)):
                if (changed := relinked(before := getattr(value, field.name))) != before:
                    setattr(value, field.name, changed)
        return value

    relinked(state)
    who.id, who.joined_as = new, who.joined_as or old
