"""What the table asks of whoever gives it lines."""

from dataclasses import dataclass

from roundkeeper.cli.table.ink import cut, ink
from roundkeeper.cli.table.odds import OddsDesk
from roundkeeper.text.hints import reply_words
from roundkeeper.text.intents import Draft, Unfinished
from roundkeeper.text.scene import Scene


@dataclass(frozen=True)
class Prompt:
    scene: Scene
    odds: OddsDesk
    unfinished: Unfinished | None

    @property
    def question_id(self) -> str:
        return self.scene.question.id if self.scene.question else ""

    @property
    def label(self) -> str:
        question = self.unfinished.question if isinstance(self.unfinished, Draft) else self.scene.question
        if question is None or not isinstance(self.unfinished, Draft | None):
            return "GM> "
        if question.count and len(self.scene.rolls) > 1:
            return "dice> "
        return f"{cut(ink(self.scene.short(question.name)), 20).plain}> "

    def default_words(self) -> str:
        """What stands in the scrollback for an empty line."""
        question = self.scene.question
        if (
            self.unfinished is not None
            or question is None
            or question.suggestion is None
            or self.scene.is_open_floor
        ):
            return ""
        return reply_words(self.scene, question, question.suggestion)
