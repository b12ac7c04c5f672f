"""Giving a typed answer to the fight, and with it the later answers that it implies."""

from roundkeeper.cli.parsing.intents import Answers
from roundkeeper.cli.parsing.menu import available
from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.squares import Square
from roundkeeper.live.fight import Fight
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply


def _check_of(roll: OpenQuestion) -> tuple[str, str, str]:
    return roll.who, roll.topic, roll.check


class Answerer:
    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self.heading: tuple[str, Square] | None = None
        """Who has named a square for a move that has yet to ask for it."""

    def give(self, scene: Scene, answers: Answers) -> None:
        step, rolls = self._fight.steps, [roll for roll in scene.rolls if roll.id in answers.replies]
        if len(answers.replies) == 1:
            self._give_one(*next(iter(answers.replies.items())), rolls)
        else:
            self._fight.answer_together(answers.replies)
        self._roll_out([roll for roll in rolls if roll.check and not answers.replies[roll.id].dice], step)
        if answers.heading_for is not None:
            self.heading = (scene.actor, answers.heading_for)
        if self.heading is not None:
            self._go_on_to(*self.heading)

    def _give_one(self, question: str, reply: Reply, rolls: list[OpenQuestion]) -> None:
        try:
            self._fight.answer(question, reply)
        except Malformed as error:
            if not rolls or not reply.dice[:1].isalpha():
                raise
            # Words that are no dice were most likely meant for the turn, by someone who missed the roll.
            raise Malformed(f"{rolls[0].name} has a roll to make first ({rolls[0].label}). {error}") from None

    def _roll_out(self, rolls: list[OpenQuestion], step: int) -> None:
        """Whoever has the program roll a check wants it to roll that check's re-rolls and added dice too."""
        checks = set(map(_check_of, rolls))
        while checks and self._fight.steps == step:
            more = [one.id for one in self._fight.questions() if one.count and _check_of(one) in checks]
            if not more:
                break
            self._fight.answer_together(dict.fromkeys(more, Reply()))

    def _go_on_to(self, mover: str, square: Square) -> None:
        """Give the square that was named before the roll, if the roll has brought it into reach."""
        question = next(iter(self._fight.questions()), None)
        if question is None or question.turn or question.who != mover:
            self.heading = None
            return
        for option in available(question.options):
            if option.destinations is not None:
                self.heading = None
                if square in option.destinations.squares:
                    self._fight.answer(question.id, Reply(option.action, option.target, square=square))
                return
