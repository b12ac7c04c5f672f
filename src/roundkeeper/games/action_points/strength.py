"""How balancing makes an enemy stronger or weaker."""

from typing import Any

from roundkeeper.engine.game import scaled
from roundkeeper.games.action_points.sheets import Member

_STEPS_FOR_MIGHT = 3
_STEPS_FOR_FINESSE = 5


def strengthen(enemy: Member, steps: int) -> dict[str, Any]:
    """Health at every step, and now and then a stat too, so that a harder fight is not just a longer one."""

    def moved(score: int, every: int) -> int:
        return max(min(score, 1), score + int(steps / every))

    left = enemy.health - enemy.wounds
    return {
        "health": enemy.wounds + scaled(left, steps) if left > 0 else enemy.health,
        "might": moved(enemy.might, _STEPS_FOR_MIGHT),
        "finesse": moved(enemy.finesse, _STEPS_FOR_FINESSE),
    }
