"""The order of a round."""

from typing import Final

from roundkeeper.engine.copies import once_for_copies, together
from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.costs import safely_spendable, spend
from roundkeeper.games.pause.dice import SIDES, roll_off
from roundkeeper.games.pause.state import Fighter, Pause

_REROLL_COST: Final = 1

INITIATIVE_ROLL: Final = Topic("initiative", "Initiative", "P35", routine_by_post=True)
KEEP_INITIATIVE: Final = Topic("keep-initiative", "Keeping an initiative", "P36", routine=True)
_TIE_BREAK: Final = Topic("tie-break", "Tie-break", "P37")
_KEEP: Final = Move("keep")

_ROLLED: Final = Event("P35", "Initiative: {0}.")
_REROLLED: Final = Event("P36", "{0} pays 1 PT to re-roll initiative, and gets {1}.")
_ORDER: Final = Event("P35", "The order is {0}.")
_SHIFTED: Final = Event("P59", "{0} moves {1:place|places} {2} in this round's order.")
_NOT_SHIFTED: Final = Event("P59", "{0} can move no further {2} in this round's order.")
_WILL_SHIFT: Final = Event("P59", "{0} will move {1:place|places} {2} in the next round's order.")


class RerollInitiativeQuestion(Question):
    def __init__(self, fighter: Fighter) -> None:
        super().__init__(fighter, KEEP_INITIATIVE)
        self.fighter = fighter

    def prompt(self) -> str:
        return f"{self.fighter.name} has initiative {self.fighter.initiative}. Keep it?"

    def options(self) -> list[Option]:
        return [
            Option("keep", "Keep", "P36", aliases=["yes"]),
            Option("reroll", "Re-roll", "P36", cost=f"{_REROLL_COST} PT", aliases=["no"]),
        ]

    def suggest(self) -> Move:
        return _KEEP


def roll_initiative(pause: Pause, table: Table) -> None:
    active = pause.active()
    is_shared = pause.settings.shared_initiative
    faces = _shared_rolls(table, active) if is_shared else table.die_each(active, SIDES, INITIATIVE_ROLL)
    for index, face in enumerate(faces):
        active[index].initiative = face
    if table.listening:
        table.say(_ROLLED, [f"{fighter.name} ({fighter.initiative})" for fighter in active])
    _offer_rerolls(pause, table, [fighter for fighter in active if safely_spendable(fighter) >= _REROLL_COST])
    order = _ranked(table, active)
    if is_shared:
        order = together(order, _initiative_of)
    pause.have_acted = []
    pause.yet_to_act = [fighter.id for fighter in order]
    for fighter in order:
        if fighter.places_to_shift:
            _move_up(pause, table, fighter, fighter.places_to_shift)
            fighter.places_to_shift = 0
    if table.listening:
        table.say(_ORDER, [pause.fighters[fighter_id] for fighter_id in pause.yet_to_act])


def _shared_rolls(table: Table, active: list[Fighter]) -> list[int]:
    return once_for_copies(table, active, lambda fighter: table.die(fighter, SIDES, INITIATIVE_ROLL))


def _initiative_of(fighter: Fighter) -> int:
    """A copy that has paid to re-roll goes its own way."""
    return fighter.initiative


def _offer_rerolls(pause: Pause, table: Table, able: list[Fighter]) -> None:
    def reroll(fighter: Fighter) -> int:
        if table.ask(RerollInitiativeQuestion(fighter)).action == "keep":
            return 0
        return table.die(fighter, SIDES, INITIATIVE_ROLL)

    for index, face in enumerate(table.each(able, reroll)):
        if face:
            spend(pause, able[index], _REROLL_COST)
            able[index].initiative = face
            table.say(_REROLLED, able[index], face)


def _precedence(fighter: Fighter) -> int:
    """The roll, then PER, then AGI."""
    return (fighter.initiative * 100 + fighter.sheet.perception) * 100 + fighter.sheet.agility


def _ranked(table: Table, active: list[Fighter]) -> list[Fighter]:
    order = sorted(active, key=_precedence, reverse=True)
    start = 0
    while start < len(order):
        end = start + 1
        while end < len(order) and _precedence(order[end]) == _precedence(order[start]):
            end += 1
        if end - start > 1:
            order[start:end] = [order[start + place] for place in roll_off(table, end - start, _TIE_BREAK)]
        start = end
    return order


def shift_turn(pause: Pause, table: Table, target: Fighter, places: int) -> None:
    """Move the target's next turn earlier, or with negative places later."""
    if target.id in pause.yet_to_act:
        _move_up(pause, table, target, places)
    else:
        target.places_to_shift += places
        table.say(_WILL_SHIFT, target, abs(places), "up" if places > 0 else "down")


def _move_up(pause: Pause, table: Table, fighter: Fighter, places: int) -> None:
    """A shift stops at either end of the turns still to come."""
    queue = pause.yet_to_act
    # Those who are out of the fight do not count as places, but keep theirs in case they are back in time.
    turns = [index for index, fighter_id in enumerate(queue) if pause.fighters[fighter_id].standing()]
    old = turns.index(queue.index(fighter.id))
    new = min(len(turns) - 1, max(0, old - places))
    queue.insert(turns[new], queue.pop(turns[old]))
    table.say(
        _NOT_SHIFTED if new == old else _SHIFTED, fighter, abs(new - old), "up" if places > 0 else "down"
    )
