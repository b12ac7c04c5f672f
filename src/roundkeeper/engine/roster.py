"""Giving names and ids to those who join a fight."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from roundkeeper.engine.state import UNSEEN, Combatant
from roundkeeper.engine.words import identity, slug, unused_id

if TYPE_CHECKING:
    from roundkeeper.engine.encounter_sheets import AnyEncounter

Person = TypeVar("Person", bound=Combatant)


@dataclass(frozen=True)
class Recruit:
    """One copy of a member's sheet, named and ready for a game to make a combatant of."""

    id: str
    name: str
    side: str
    sheet: Any

    def enlist(self, who: Person) -> Person:
        who.id, who.name, who.side = self.id, self.name, self.side
        who.base_name, who.hidden, who.revealed = self.sheet.name, self.sheet.hidden, self.sheet.revealed
        who.entrance = UNSEEN if who.hidden else 0
        who.arrives = self.sheet.arrives or 0
        who.health_in_words = self.sheet.health_in_words
        who.carries = tuple(self.sheet.carries)
        who.portrait, who.fogged = self.sheet.portrait or "", self.sheet.is_fogged()
        who.span = self.sheet.squares_across()
        return who


def recruit(members: Sequence[tuple[str, Any]], veterans: Sequence[Combatant] = ()) -> list[Recruit]:
    """Name every copy of each (side, sheet). Numbers go on from those of the veterans, even removed ones."""
    numbers = Counter(identity(who.base_name) for who in veterans)
    ids = {one for who in veterans for one in (who.id, who.lasting_id())}
    names = {identity(who.name) for who in veterans}
    copies = [(side, sheet) for side, sheet in members for _ in range(sheet.count)]
    in_sight = Counter(identity(sheet.name) for _, sheet in copies if not sheet.hidden)
    everyone = Counter(identity(sheet.name) for _, sheet in copies)
    recruits: dict[int, Recruit] = {}
    # The hidden are named last, so that no name or id in sight gives them away.
    for index, (side, sheet) in sorted(enumerate(copies), key=lambda copy: copy[1][1].hidden):
        kind = identity(sheet.name)
        numbers[kind] += 1
        alone = numbers[kind] == 1 and (everyone if sheet.hidden else in_sight)[kind] == 1
        name = sheet.name if alone else f"{sheet.name} {numbers[kind]}"
        while identity(name) in names:
            numbers[kind] += 1
            name = f"{sheet.name} {numbers[kind]}"
        new_id = unused_id(slug(name), ids)
        names.add(identity(name))
        ids.add(new_id)
        recruits[index] = Recruit(new_id, name, side, sheet)
    return [recruits[index] for index in range(len(copies))]


def roll_call(encounter: "AnyEncounter") -> list[Recruit]:
    """Everyone in an encounter, in the order of the file."""
    return recruit([(side, member) for side, _, member in encounter.members()])
