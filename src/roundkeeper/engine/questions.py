"""The decisions that a game puts to the table."""

from mypy_extensions import mypyc_attr

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option, Route
from roundkeeper.engine.state import Combatant


class Topic:
    """What a question or a roll is about: a constant, and the unit of a player's standing orders.

    A `routine` question answers itself with its suggestion, unless that player has chosen to be asked.
    One that is `routine_by_post` does so only in play by post.
    A `turn` question is the first thing in its step, asked before anything changes; that is what lets odds
    and look-ahead try each of its options on a copy of the state.
    A `foreseen` question is put in mid-action, and odds go past it with its suggestion.
    A `turn` question that `continues` only fills in the move before it, so a queued turn need not foresee it.
    A check that `discovers` secrets of the state gives 0 while a queued turn is drafted, and must find none.
    A `judged` question asks the GM for an effect that the program cannot work out; simulations list these.
    """

    def __init__(
        self,
        key: str,
        label: str,
        rule: str,
        *,
        routine: bool = False,
        routine_by_post: bool = False,
        turn: bool = False,
        judged: bool = False,
        foreseen: bool = False,
        continues: bool = False,
        discovers: bool = False,
    ) -> None:
        self.key = key
        self.label = label
        self.rule = rule
        self.routine = routine
        self.routine_by_post = routine_by_post
        self.turn = turn
        self.judged = judged
        self.foreseen = foreseen
        self.continues = continues
        self.discovers = discovers


@mypyc_attr(allow_interpreted_subclasses=True)
class Question:
    """A decision for one combatant, or for the GM if `who` is None.

    Making one must be cheap: a simulation calls only `suggest`.
    """

    def __init__(self, who: Combatant | None, topic: Topic) -> None:
        self.who = who
        self.topic = topic
        self._offered: list[Option] | None = None

    def prompt(self) -> str:
        return self.topic.label

    def options(self) -> list[Option]:
        """Everything that could be answered, with the reason for each option that is unavailable."""
        raise NotImplementedError

    def suggest(self) -> Move:
        """A sound legal answer. This is the game's default bot."""
        raise NotImplementedError

    def suggest_as(self, style: str) -> Move:
        """The same in one of the game's `styles`, of which `suggest` plays the first."""
        return self.suggest()

    def dice(self) -> tuple[list[int], int]:
        """The faces that the question is about, if any, and how many sides those dice have."""
        return [], 0

    def route(self, option: Option) -> Route | None:
        """Where an available option with a target would move whoever is asked. It is only for drawing."""
        return None

    def offered(self) -> list[Option]:
        """The options, listed only once: the state cannot change while its question is open."""
        if self._offered is None:
            self._offered = self.options()
        return self._offered

    def option(self, action: str, target: str = "") -> Option:
        """The option with this action and target. The target may be left out if only one is available."""
        same_action = [option for option in self.offered() if option.action == action]
        if not same_action:
            raise Illegal(self.topic.rule, f"'{action}' is not one of the options now.")
        for option in same_action:
            if option.target == target:
                return option
        available = [option for option in same_action if option.refusal is None]
        if not target and len(available) <= 1:
            return (available or same_action)[0]
        first = same_action[0]
        problem = f"cannot have '{target}' as its target" if target else "needs a target"
        raise Illegal(first.rule, f"{first.label} {problem}.")

    def check(self, move: Move) -> Move:
        """The move in its tidy form. Raises `Illegal`, naming the rule, if it is not allowed."""
        return self.option(move.action, move.target).move(move.amount, move.square, move.shares, move.text)

    def only_move(self) -> Move | None:
        """The answer, if there is just one; such a question is never put to a person."""
        available = [option for option in self.offered() if option.refusal is None]
        return available[0].move() if len(available) == 1 and not available[0].takes_details() else None


class Choice(Question):
    """A question with its options listed up front, for decisions too rare to need a class of their own.

    Unless told otherwise it suggests its first available option.
    """

    def __init__(
        self,
        who: Combatant | None,
        topic: Topic,
        prompt: str,
        options: list[Option],
        default: Move | None = None,
    ) -> None:
        super().__init__(who, topic)
        self._prompt = prompt
        self._options = options
        self._default = default

    def prompt(self) -> str:
        return self._prompt

    def options(self) -> list[Option]:
        return self._options

    def suggest(self) -> Move:
        if self._default is not None:
            return self._default
        first = next(option for option in self._options if option.refusal is None)
        return first.move(square=None if first.destinations is None else first.destinations.squares[0])
