"""Dice that anyone may roll into the log at any time. No rule reads them."""

from dataclasses import dataclass, replace

from roundkeeper.engine.dice import SumCheck, Throw, parse_dice
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Table
from roundkeeper.engine.views import Viewer
from roundkeeper.engine.words import listed, plain_digits
from roundkeeper.live.actor import AT_PLAY
from roundkeeper.live.change import Change, FightCommand, Occasion, amended
from roundkeeper.live.free_text import tidy_text
from roundkeeper.live.luck import Luck
from roundkeeper.live.snapshot import Snapshot

LONGEST_COMMENT = 200
MOST_FREE_ROLLS = 1000
"""Open ones in one fight, and as many secret ones."""
_FREE_ROLL = Topic("free-roll", "A free roll", GM_RULE.id)


@dataclass(frozen=True)
class FreeRoll(FightCommand):
    """Roll a sum of dice into the log. Undo leaves it alone, and it leaves the fight's own dice alone."""

    roles = AT_PLAY

    dice: str
    """Such as `2d6+1`, `4d6kh3`, `2d8!` or `d%`."""
    comment: str = ""
    secret: bool = False
    """For the GM alone, even if a player rolls it."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        check, comment = SumCheck(parse_dice(plain_digits(self.dice))), tidy_text(self.comment)
        if not check.pools:
            raise Malformed(f"'{self.dice}' rolls no dice. Write it like 2d6-1.")
        if len(comment) > LONGEST_COMMENT:
            raise Malformed(f"Keep the comment to {LONGEST_COMMENT} characters.")
        # Secret rolls are counted apart, or they would change the dice that players see.
        earlier = sum(note.roll is not None and note.public != self.secret for note in fight.header.notes)
        if earlier >= MOST_FREE_ROLLS:
            raise Malformed(f"A fight takes at most {MOST_FREE_ROLLS} such rolls.")
        tray = _Tray(Luck(fight.header.seed), f"free/{'secret' if self.secret else 'open'}/{earlier}")
        total = check.roll(tray, Combatant(), _FREE_ROLL)
        who = _roller(fight, occasion.viewer) + (" secretly" if self.secret else "")
        note = replace(fight.note("", not self.secret), roll=_line(who, check, total, comment))
        return Change(amended(fight, notes=[*fight.header.notes, note]))


class _Tray(Table):
    def __init__(self, luck: Luck, place: str) -> None:
        super().__init__(True)
        self._generator = luck.generator(place)

    def roll(self, who: Combatant | None, count: int, sides: int, why: Topic) -> list[int]:
        return [int(self._generator.random() * sides) + 1 for _ in range(count)]


def _roller(fight: Snapshot, viewer: Viewer) -> str:
    if viewer.gm:
        return "The GM"
    own = [who.name for who in fight.everyone if who.id in viewer.holds and viewer.sees(who)]
    if len(own) > 1:
        return f"The player of {listed(own)}"
    return own[0] if own else "A player"


def _fell(throw: Throw) -> str:
    dropped = f" (dropping {', '.join(map(str, throw.dropped))})" if throw.dropped else ""
    return ", ".join(map(str, throw.faces)) + dropped


def _line(who: str, check: SumCheck, total: int, comment: str) -> LogLine:
    first, *others = check.throws
    text = f"{who} rolls {check.describe()}{comment and f' ({comment})'}: "
    text += " and ".join(map(_fell, check.throws))
    text += "." if first.faces == [total] and not others else f", for a total of {total}."
    return (
        LogLine(text, GM_RULE.id)
        if others
        else LogLine(text, GM_RULE.id, "", False, first.faces, first.sides)
    )
