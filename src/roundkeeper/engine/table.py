"""The table: a game's only source of dice and decisions, and its only output."""

from collections.abc import Callable
from typing import TypeVar

from mypy_extensions import mypyc_attr

from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import MOST_EXPLOSIONS
from roundkeeper.engine.moves import Move
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.words import fold

Person = TypeVar("Person", bound=Combatant)
Result = TypeVar("Result")


@mypyc_attr(allow_interpreted_subclasses=True)
class Table:
    """Live play, simulation and exact odds are three tables that drive the same rules.

    A table may stop a step by raising from any of these methods, and run it again later on a fresh copy.
    """

    def __init__(self, listening: bool) -> None:
        self.listening = listening
        """Whether anyone reads events. Test it only where a fact is costly to build."""

    def roll(self, who: Combatant | None, count: int, sides: int, why: Topic) -> list[int]:
        """A new list of faces. With `who` None the program always rolls, as for tie-breaks."""
        raise NotImplementedError

    def ask(self, question: Question) -> Move:
        """A legal answer."""
        raise NotImplementedError

    def first_to_answer(self, questions: list[Question]) -> tuple[Question, Move]:
        """Put several questions at once, of which only one is answered. It is the first thing in its step."""
        return questions[0], self.ask(questions[0])

    def say(
        self,
        event: Event,
        a: object = None,
        b: object = None,
        c: object = None,
        d: object = None,
        e: object = None,
        f: object = None,
    ) -> None:
        """Tell what happened. The fixed signature makes this nearly free when nobody listens."""

    def introduce(self, people: list[Combatant]) -> None:
        """The hidden are about to appear together. Only live play has players to keep secrets from."""

    def chose_for_real_dice(self) -> bool:
        """Whether a standing order gave the last answer, in a check for which a person gave the dice."""
        return False

    def die(self, who: Combatant | None, sides: int, why: Topic) -> int:
        return self.roll(who, 1, sides, why)[0]

    def roll_exploding(self, who: Combatant | None, count: int, sides: int, why: Topic) -> list[int]:
        """Every face, in the order thrown: each die that shows its highest is thrown again."""
        faces = self.roll(who, count, sides, why)
        for _ in range(MOST_EXPLOSIONS):
            owed = count + faces.count(sides) - len(faces)
            if owed < 1:
                break
            faces += self.roll(who, owed, sides, why)
        return faces

    def roll_ahead(self, who: Combatant, count: int, sides: int, why: Topic) -> list[int]:
        """As `roll`. But a person may go on to give one more die for each highest face, before it is due."""
        return self.roll(who, count, sides, why)

    def check(self, who: Combatant, check: "Check", why: Topic) -> int:
        """The result of a check, which a player with real dice may just state, and the GM may change."""
        return check.roll(self, who, why)

    def each(self, people: list[Person], procedure: Callable[[Person], Result]) -> list[Result]:
        """Have everyone do something at the same time. The procedure must not change the state."""
        return [procedure(person) for person in people]

    def die_each(self, people: list[Person], sides: int, why: Topic) -> list[int]:
        """Everyone rolls one die at the same time."""
        return self.each(people, lambda person: self.die(person, sides, why))


@mypyc_attr(allow_interpreted_subclasses=True)
class Check:
    """A roll with its modifiers: plain numbers in, a small number out. It never touches the state."""

    def roll(self, table: Table, who: Combatant, why: Topic) -> int:
        raise NotImplementedError

    def key(self) -> tuple[int, ...]:
        """Every number that affects the result. Checks of one class with equal keys have equal odds."""
        raise NotImplementedError

    def describe(self) -> str:
        """What to roll, such as `3d10 against TN 6`. Players read it."""
        raise NotImplementedError

    def terms(self) -> dict[str, tuple[int, int]]:
        """The attributes that the GM may change while the roll is open, each with its least and greatest."""
        return {}

    def results(self) -> dict[str, int]:
        """The words that may be given in place of faces. The first for each result is its name."""
        return {}

    def read_result(self, text: str) -> int | None:
        """The result that `text` states, or None if it does not state one."""
        wanted = fold(text)
        return next((result for word, result in self.results().items() if fold(word) == wanted), None)

    def read_face(self, shown: int, sides: int) -> int:
        """What a real die counts as, where another may stand in for it. A d10 shows its ten as 0."""
        return sides if shown == 0 and sides in (10, 100) else shown

    def signs(self) -> dict[int, str]:
        """If a glance at real dice tells the result: how to know each. A phone then has a key for each."""
        return {}

    def handling(self) -> str:
        """What the roller does to real dice before reading their `signs`."""
        return ""

    def tell_stated(self, table: Table, who: Combatant, why: Topic, result: int) -> None:
        """Log a result that its roller gave in place of faces, unless the rules go on to tell it."""

    def so_far(self) -> tuple[list[int], str]:
        """While a roll of several stages waits: the dice as they lie, and what has been done to them."""
        return [], ""

    def name_result(self, result: int) -> str:
        return next((word for word, named in self.results().items() if named == result), str(result))

    def outcome(self, result: int) -> str:
        """The heading under which `roundkeeper odds` counts a result."""
        return self.name_result(result)

    def thresholds(self) -> list[int] | None:
        """The faces at which a die starts to count differently, if only those matter and order does not.

        Exact odds then try one face from each band, which makes large pools quick.
        """
        return None

    def solve(self) -> dict[int, float] | None:
        """The chance of each result, if the check has a quicker way to it than trying every roll."""
        return None
