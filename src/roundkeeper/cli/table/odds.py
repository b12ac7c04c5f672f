"""Odds for the open question, worked out beside the prompt so that they never hold it up."""

from collections.abc import Callable
from functools import partial
from threading import Condition, Thread

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.text.odds import Odds, WordedOdds, worded_odds
from roundkeeper.text.scene import Scene

PATIENCE_SECONDS = 0.1


class OddsDesk:
    """One thread, which works only on the latest question."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._scene: Scene | None = None
        self._job: Callable[[], list[WordedOdds]] | None = None
        self._working = False
        self._trouble = ""
        self.ready = True
        self.known = Odds()
        """Empty until they are ready."""

    def start(self, scene: Scene) -> None:
        if scene is self._scene:
            return
        question = scene.question
        with self._changed:
            self._scene, self._job, self.known, self.ready, self._trouble = scene, None, Odds(), True, ""
            if question is not None and question.turn:
                self._job = partial(worded_odds, scene.game, scene.state, question, scene.viewer)
                self.ready = False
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
                    self.known, self.ready, self._trouble = Odds(found), True, trouble
                    self._changed.notify_all()

    def wait(self, seconds: float | None = PATIENCE_SECONDS) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.ready, seconds)

    def awaited(self, scene: Scene) -> Odds:
        self.start(scene)
        self.wait(None)
        if self._trouble:
            raise RoundkeeperError(f"The odds could not be worked out ({self._trouble}).")
        return self.known
