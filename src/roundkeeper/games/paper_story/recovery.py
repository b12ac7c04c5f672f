"""The ways back from damage: healing, revival and rest."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import statuses
from roundkeeper.games.paper_story.personal_traits import can_eat, is_true
from roundkeeper.games.paper_story.state import Fighter, Story

_HEALS: Final = Event("S61", "{0} regains[[ {1}]] HP[[, and has {2}]].")
_RESTORES: Final = Event("S1", "{0} regains[[ {1}]] FP[[, and has {2}]].")
_REVIVED: Final = Event("S61", "{0} is revived[[ with {1} HP]].", success=True)
_RESTS: Final = Event("S63", "{0} rests[[, and has {1} HP and {2} FP]].")


def heal(table: Table, who: Fighter, amount: int) -> None:
    """Healing raises the HP of the knocked out too, but does not wake them."""
    gained = min(amount, who.sheet.max_hp - who.hp)
    who.hp += gained
    who.healing_received += gained
    table.say(_HEALS, who, gained, who.hp)


def restore(table: Table, who: Fighter, amount: int) -> None:
    gained = min(amount, who.sheet.max_fp - who.fp)
    who.fp += gained
    table.say(_RESTORES, who, gained, who.fp)


def revive(story: Story, table: Table, who: Fighter, hp: int) -> None:
    gained = min(max(hp, 1 - who.hp), who.sheet.max_hp - who.hp)
    who.hp += gained
    who.healing_received += gained
    who.knocked_out = False
    table.say(_REVIVED, who, who.hp)
    if who.missed_turn:  # It is taken at once (S62).
        who.missed_turn = False
        story.next_up.append(who.id)


def rest(who: Fighter) -> None:
    """Ten minutes or more: it ends a knockout and every Status, and refills what rest can."""
    if not is_true(who, "Construct"):
        who.fp = who.sheet.max_fp
    who.hp = who.sheet.max_hp if can_eat(who) else max(1, who.hp)
    who.knocked_out = who.felled_by_weakness = False
    who.first_aids = who.cheers = who.appeals = who.reworks = who.recoveries = 0
    statuses.clear(who)
    who.aloft = who.aloft or who.has("Fly")


def take_rest(table: Table, who: Fighter) -> None:
    rest(who)
    table.say(_RESTS, who, who.hp, who.fp)
