"""A Pause with no initiative."""

from roundkeeper.engine.options import Amount
from roundkeeper.engine.scenes import SceneRules
from roundkeeper.games.pause.checks import USUAL_TARGET
from roundkeeper.games.pause.dice import SIDES
from roundkeeper.games.pause.state import Fighter, Pause


class PauseScenes(SceneRules[Pause, Fighter]):
    difficulty = Amount(1, SIDES, USUAL_TARGET, "TN", "P89")

    def has_a_fight(self, state: Pause) -> bool:
        """Time runs short with or without enemies."""
        return True
