"""Odds for the open question, worked out beside the prompt so that they never hold it up."""

from collections.abc import Callable
from threading import Condition, Thread
from typing import TYPE_CHECKING

from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.engine.options import Option

if TYPE_CHECKING:
    from roundkeeper.analysis import OptionOdds

PATIENCE_SECONDS = 0.1
Job = Callable[[], list["OptionOdds"]]


class OddsDesk:
    """One thread, which works only on the latest question."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._scene: Scene | None = None
        self._job: Job | None = None
        self._working = False
        self._found: dict[tuple[str, str], list[OptionOdds]] = {}
        self.ready = True
        self.trouble = ""

    def start(self, scene: Scene) -> None:
        if scene is self._scene:
            return
        from roundkeeper.analysis import option_odds

        question = scene.question
        with self._changed:
            self._scene, self._job, self._found, self.ready, self.trouble = scene, None, {}, True, ""
            if question is not None and question.turn:
                state = scene.fight.state()
                self._job, self.ready = lambda: option_odds(scene.game, state, question), False
                if not self._working:
                    self._working = True
                    Thread(target=self._work, name="odds", daemon=True).start()

    def _work(self) -> None:
        while True:
            with self._changed:
                job, scene, self._job = self._job, self._scene, None
                if job is None:
                    self._working = False
                    return
            try:
                found, trouble = job(), ""
            except Exception as error:
                # The fight can go on without its odds; `odds` tells why there are none.
                found, trouble = [], f"{type(error).__name__}: {error}"
            with self._changed:
                if scene is self._scene:
                    for odds in found:
                        self._found.setdefault((odds.action, odds.target), []).append(odds)
                    self.ready, self.trouble = True, trouble
                    self._changed.notify_all()

    def wait(self, seconds: float | None = PATIENCE_SECONDS) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.ready, seconds)

    def of(self, option: Option) -> list["OptionOdds"]:
        """By rising amount; empty until they are ready."""
        return self._found.get((option.action, option.target), []) if self.ready else []

    def at(self, option: Option, amount: int | None = None) -> "OptionOdds | None":
        """For this amount, or else the option's default."""
        wanted = 0 if option.amount is None else option.amount.default if amount is None else amount
        return next((odds for odds in self.of(option) if odds.amount == wanted), None)

    def brief(self, option: Option) -> str:
        """`66%`."""
        odds = self.at(option)
        return "" if odds is None else _headline(odds)

    def in_words(self, option: Option, amount: int | None = None) -> str:
        """`3 PT: 66% to hit, 0.7 lgt; 4 PT: 76%`: the amount in hand in full, and the others in brief."""
        chosen, unit = self.at(option, amount), option.amount.unit if option.amount else ""
        others = [odds for odds in self.of(option) if odds is not chosen]
        if chosen is not None and not others:
            return chosen.text
        parts = [] if chosen is None else [f"{chosen.amount} {unit}: {chosen.text}"]
        return "; ".join([*parts, *(f"{odds.amount} {unit}: {_headline(odds)}" for odds in others)])


def _headline(odds: "OptionOdds") -> str:
    first = odds.text.partition(" (")[0].partition(",")[0]
    return first if odds.chance is None else first.partition(" ")[0]
