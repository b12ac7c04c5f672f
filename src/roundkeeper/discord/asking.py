"""Answering by menus. The presses are the same for a live question, a drafted turn and an activity."""

from collections.abc import Callable
from dataclasses import replace

from roundkeeper.discord.desk import Call
from roundkeeper.discord.markdown import prose
from roundkeeper.discord.messages import Message, Press, saying, tag
from roundkeeper.discord.panels import Panel, draft_of
from roundkeeper.engine.errors import Ambiguous, Illegal, Malformed, NotFound
from roundkeeper.live.errors import Stale
from roundkeeper.live.free_text import tidy_text
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.text.details import read_missing, settle
from roundkeeper.text.intents import Answers, Draft
from roundkeeper.text.lines import whole_line
from roundkeeper.text.reading import complaint


class Asking:
    """One press. A subclass says which question it is about, and what becomes of an answer."""

    def __init__(self, call: Call, press: Press) -> None:
        self.call, self.press = call, press

    def question(self) -> OpenQuestion:
        """Raises `Stale` if it is no longer asked."""
        raise NotImplementedError

    def panel(self, question: OpenQuestion) -> Panel:
        raise NotImplementedError

    def present(self, question: OpenQuestion, page: str = "") -> Message:
        raise NotImplementedError

    def take(self, answers: Answers, then: Reply | None = None) -> Message:
        """`then` answers the question of its topic, which comes next."""
        raise NotImplementedError

    def go_on_with(self, read: Answers | Draft) -> Message:
        if isinstance(read, Answers):
            return self.take(read)
        return replace(self.panel(read.question).details(read), narration=read.narration)

    def _draft(self) -> tuple[Panel, Draft]:
        question = self.question()
        return self.panel(question), draft_of(question, self.press, self.call.narration)

    def act(self, _: str) -> Message:
        return self.present(self.question(), self.press.page)

    def pick(self, _: str) -> Message:
        panel, draft = self._draft()
        settle(panel.scene, replace(draft, amount=None, shares=None))  # To refuse one that is unavailable.
        return replace(panel.details(draft, self.press.page), narration=self.call.narration)

    def give(self, _: str) -> Message:
        panel, draft = self._draft()
        return self.go_on_with(settle(panel.scene, draft))

    def way(self, _: str) -> Message:
        question = self.question()
        panel, draft = self.panel(question), draft_of(question, self.press._replace(detail=""), "")
        read = settle(panel.scene, replace(draft, narration=self.call.narration))
        for way in panel.prospects.ways_of(draft.options[0]):
            if tag(way.option.action, way.option.cost) == self.press.detail and isinstance(read, Answers):
                return self.take(read, Reply(way.option.action, way.option.target, topic=way.topic))
        raise Stale("That is no longer one of the options.")

    def detail(self, words: str) -> Message:
        panel, draft = self._draft()
        settled = settle(panel.scene, draft)
        draft = settled if isinstance(settled, Draft) else replace(draft, missing="amount")
        try:
            return self.go_on_with(read_missing(panel.scene, draft, whole_line(words)))
        except (Ambiguous, Illegal, Malformed, NotFound) as error:  # A slip is not to lose what was chosen.
            return saying(self.pick(""), prose(complaint(panel.scene, error)))

    def usual(self, dice: str) -> Message:
        """The suggestion, or a roll: of real dice if any were typed."""
        question = self.question()
        if not question.count and question.suggestion is None:
            raise Malformed("Choose one of the options.")
        return self.take(Answers({question.id: Reply(dice=dice, narration=self.call.narration)}))

    def narrate(self, words: str) -> Message:
        self.call.narration = tidy_text(words)
        note = ["The narration below goes with your answer."] if self.call.narration else []
        return saying(self.present(self.question()), *note)


STEPS: dict[str, Callable[[Asking, str], Message]] = {
    "act": Asking.act,
    "pick": Asking.pick,
    "give": Asking.give,
    "way": Asking.way,
    "detail": Asking.detail,
    "usual": Asking.usual,
    "dice": Asking.usual,
    "narrate": Asking.narrate,
}
"""By verb."""
