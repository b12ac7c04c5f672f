"""The dice of one Nudge roll as they lie, and the questions that their roller can be asked."""

from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import MOST_DICE
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Allotment, Option, Slot
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story import hands
from roundkeeper.games.paper_story.hands import CRITICAL, Hand
from roundkeeper.games.paper_story.terms import SP_USE, grade_name, grade_of
from roundkeeper.games.paper_story.topics import LEND_TRY, NUDGE, TRY_AGAIN

SIDES: Final = 6
_WORTH_A_WARNING: Final = 0.005
_BEST: Final = Move("best")
_KEEP: Final = Move("keep")

_ROLLS: Final = Event("S5", "{0} rolls {1}.", sides=SIDES)
_BECOME: Final = Event("S6", "{0}'s dice become {1}.", detail="{2}", sides=SIDES)
_NUDGED_UNASKED: Final = Event(
    "S6", "Nudged automatically, {0}'s dice become {1}.", detail="{2}", sides=SIDES
)
_TRIES_AGAIN: Final = Event("S17", "{0} spends 5 SP to Try Again, and now has {1}.", sides=SIDES)
_IS_HELPED: Final = Event("S17", "{2} spends 5 SP to Try Again for {0}, who now has {1}.", sides=SIDES)
_CAPPED: Final = Event("S5", "The roll stops at {1} dice.")


class NudgeQuestion(Question):
    def __init__(self, who: Combatant, faces: list[int], hand: Hand, exact: bool) -> None:
        super().__init__(who, NUDGE)
        self.faces = faces
        self.hand = hand
        self.exact = exact

    def prompt(self) -> str:
        so_far = f"{counted(self.hand[0], 'Success', 'Successes')} ({grade_name(grade_of(self.hand[0]))})"
        return f"{so_far}, with {counted(self.hand[3], 'nudge')} left. Nudge a die?"

    def dice(self) -> tuple[list[int], int]:
        return list(self.faces), SIDES

    def options(self) -> list[Option]:
        best = hands.best_nudge(self.hand) if self.exact else hands.simple_nudge(self.hand)
        faces = [face for face in range(1, SIDES) if face in self.faces]
        return [
            Option("best", "Best nudges", "S6", aliases=["best", "auto"]),
            *[
                Option("nudge", "Nudge", "S6", str(face), f"a {face}", note=self._note(face, best), face=face)
                for face in faces
            ],
            Option("keep", "Keep", "S6", note="" if best else "best", aliases=["stop", "done", "no"]),
        ]

    def _note(self, face: int, best: int) -> str:
        notes = ["best"] if face == best else []
        after = hands.nudged(self.hand, face)
        if self.exact:
            notes.append(f"{hands.expected_grade(after):.2f} Grades")
        if face == 5 or (face == 4 and after[3]):
            at_six = after if face == 5 else hands.nudged(after, 5)
            # Too large a pool is told only of the very next die.
            risk = hands.chances(at_six)[CRITICAL] if self.exact else int(not at_six[1]) / 6
            notes += [f"a 6 risks {risk:.0%} Critical Failure"] if risk >= _WORTH_A_WARNING else []
        return ", ".join(notes)

    def suggest(self) -> Move:
        return _BEST


class TryAgainQuestion(Question):
    def __init__(
        self, who: Combatant, roller: Combatant, faces: list[int], doomed: bool, opening: bool
    ) -> None:
        super().__init__(who, TRY_AGAIN if who is roller else LEND_TRY)
        self.roller = roller
        self.faces = faces
        self.doomed = doomed
        self.opening = opening

    def prompt(self) -> str:
        whose = "" if self.who is self.roller else f" on {self.roller.name}'s dice"
        return f"{'That would be a Critical Failure. ' if self.doomed else ''}Try Again{whose}?"

    def dice(self) -> tuple[list[int], int]:
        return list(self.faces), SIDES

    def options(self) -> list[Option]:
        faces = [face for face in range(1, SIDES) if face in self.faces]
        slots = [Slot(str(face), f"{face}s", self.faces.count(face)) for face in faces]
        again = Option("again", "Try Again", "S17", cost=f"{SP_USE} SP", aliases=["yes", "reroll"])
        again.note = "the dice that you name, or else all below 4"
        again.allotment = Allotment(len(self.faces), slots, "S17")
        return [Option("keep", "Keep", "S17", aliases=["no"]), again]

    def suggest(self) -> Move:
        return Move("again") if self.doomed and self.opening else _KEEP


class Glimpse:
    """What a person sees of a tray. A check can hold this without holding the table, which holds it."""

    def __init__(self, faces: list[int]) -> None:
        self.faces = faces
        self.doings = ""


@mypyc_attr(acyclic=True, free_list_len=1)
class Tray:
    def __init__(self, table: Table, who: Combatant, why: Topic, dice: int, nudges: int, exact: bool) -> None:
        self.table = table
        self.who = who
        self.why = why
        self.opening = dice
        self.exact = exact
        self.asking = True
        faces = (
            table.roll_ahead(who, dice, SIDES, why) if table.listening else table.roll(who, dice, SIDES, why)
        )
        self.ahead = faces[dice:] if len(faces) > dice else None
        """Real dice that were given for 6s, and have not been added yet."""
        self.faces = faces[:dice] if len(faces) > dice else faces
        self.hand = hands.hand_of(self.faces, nudges)
        self.untold: tuple[str, ...] = ()
        """What has happened to the dice since the log last showed them."""
        self.unasked = False
        """Real dice have been nudged by a standing order, which their roller would not expect."""
        self.glimpse = Glimpse(self.faces) if table.listening else None
        table.say(_ROLLS, who, self.faces)

    def is_doomed(self) -> bool:
        return self.hand[1] < 0

    def play(self) -> None:
        """Roll what is owed and nudge, until the roller stops or it is a Critical Failure (S8)."""
        while not self.is_doomed():
            if not self.hand[2]:
                if not (hands.can_gain(self.hand) and self._nudge()):
                    return
            elif len(self.faces) < MOST_DICE:
                self._add_die()
            else:
                self.table.say(_CAPPED, self.who, MOST_DICE)
                return

    def _add_die(self) -> None:
        face = self._added_die() if self.table.listening else self.table.die(self.who, SIDES, self.why)
        self.faces.append(face)
        self.hand = hands.added(self.hand, face)
        if self.table.listening:
            self.untold += (f"a 6 adds a {face}",)
            self._show()

    def _added_die(self) -> int:
        if self.ahead:
            return self.ahead.pop(0)
        # Someone with real dice has to know why another is wanted.
        why = self.why
        label = f"{why.label}, the die added by a 6 (now {' '.join([str(face) for face in self.faces])})"
        why = Topic(why.key, label, why.rule, routine_by_post=why.routine_by_post)
        faces = self.table.roll_ahead(self.who, 1, SIDES, why)
        self.ahead = faces[1:]
        return faces[0]

    def _show(self) -> None:
        if self.glimpse is not None:
            automatic = "automatically nudged" if self.unasked else "nudged"
            self.glimpse.doings = ", ".join(self.untold).replace("nudged", automatic)

    def _nudge(self) -> bool:
        hand = self.hand
        move = self.table.ask(NudgeQuestion(self.who, self.faces, hand, self.exact)) if self.asking else _BEST
        if move.action == "best":
            self.asking = False
            face = hands.best_nudge(hand) if self.exact else hands.simple_nudge(hand)
        else:
            face = int(move.target or "0")
        if face:
            self.faces[next(at for at, shown in enumerate(self.faces) if shown == face)] = face + 1
            self.hand = hands.nudged(hand, face)
            if self.table.listening:
                self.unasked = self.unasked or self.table.chose_for_real_dice()
                self._note_nudge(face)
                self._show()
        return face > 0

    def _note_nudge(self, face: int) -> None:
        if self.untold and self.untold[-1].endswith(f" to {face}"):
            self.untold = (*self.untold[:-1], f"{self.untold[-1].rpartition(' to ')[0]} to {face + 1}")
        else:
            self.untold += (f"nudged {face} to {face + 1}",)

    def try_again(self, opening: bool, payer: Combatant) -> bool:
        self.tell()
        move = self.table.ask(TryAgainQuestion(payer, self.who, self.faces, self.is_doomed(), opening))
        chosen = [int(face) for face, count in move.shares.items() for _ in range(count)]
        chosen = chosen or [face for face in self.faces if face < 4]
        if move.action == "keep" or not chosen:
            return False
        for face in chosen:
            self.faces.remove(face)
        self.faces.extend(self.table.roll(self.who, len(chosen), SIDES, self.why))
        self.hand = hands.hand_of(self.faces, self.hand[3], len(self.faces) - self.opening)
        self.table.say(_TRIES_AGAIN if payer is self.who else _IS_HELPED, self.who, self.faces, payer)
        return True

    def tell(self) -> None:
        if self.untold:
            event = _NUDGED_UNASKED if self.unasked else _BECOME
            self.table.say(event, self.who, self.faces, ", ".join(self.untold))
            self.untold, self.unasked = (), False
            self._show()
