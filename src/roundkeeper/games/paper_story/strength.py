"""How balancing makes an enemy stronger or weaker."""

from typing import Any

from roundkeeper.engine.game import scaled
from roundkeeper.games.paper_story.sheets import Enemy

_STEPS_FOR_ATTACK = 3


def strengthen(enemy: Enemy, steps: int) -> dict[str, Any]:
    """HP at every step, and now and then Attack, without which a harder fight would only be a longer one."""
    left = enemy.hp - enemy.wounds
    hardest = max((damage for attack in enemy.attacks for damage in attack.strikes), default=0)
    # Its hardest Strike always deals something.
    least = min(enemy.attack, 1 - hardest)
    return {
        "hp": enemy.wounds + scaled(left, steps) if left > 0 else enemy.hp,
        "attack": max(least, enemy.attack + int(steps / _STEPS_FOR_ATTACK)) if hardest else enemy.attack,
    }
