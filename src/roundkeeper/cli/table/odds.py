"""Odds for the open question, worked out beside the prompt so that they never hold it up."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from threading import Lock, Thread

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.text.odds import Odds, WordedOdds, worded_odds
from roundkeeper.text.scene import Scene

_PATIENCE_SECONDS = 0.1
_NONE = Odds()


class OddsDesk:
    """It works on one question at a time, and skips those that have been left behind."""

    def __init__(self) -> None:
        self._working = Lock()
        self._scene: Scene | None = None
        self._found: Future[Odds] = Future()

    @property
    def known(self) -> Odds:
        """Empty until they are ready. The fight can go on without them; `odds` tells why there are none."""
        return self._found.result() if self._found.done() and not self._found.exception() else _NONE

    def start(self, scene: Scene) -> None:
        """It waits a moment, so that quick odds are there when the question is first drawn."""
        if scene is not self._scene:
            self._found.cancel()
            self._scene, self._found = scene, Future()
            if scene.question is not None and scene.question.turn:
                job = partial(worded_odds, scene.game, scene.state, scene.question, scene.viewer)
                # Not an executor's thread, which the program would wait for on its way out.
                Thread(target=self._work, args=(job, self._found), name="odds", daemon=True).start()
            else:
                self._found.set_result(_NONE)
        wait([self._found], _PATIENCE_SECONDS)

    def _work(self, job: Callable[[], list[WordedOdds]], found: Future[Odds]) -> None:
        with self._working:
            if found.set_running_or_notify_cancel():
                try:
                    found.set_result(Odds(job()))
                except Exception as error:
                    found.set_exception(error)

    def awaited(self, scene: Scene) -> Odds:
        self.start(scene)
        if error := self._found.exception():
            raise RoundkeeperError(f"The odds could not be worked out ({type(error).__name__}: {error}).")
        return self.known
