"""How balancing makes an enemy stronger or weaker."""

from typing import Any

from roundkeeper.games.pause.health import wound_name
from roundkeeper.games.pause.inheriting import enemy_sheet
from roundkeeper.games.pause.sheets import Enemy

_LADDER = ("hea", "pt", "tn", "pt", "damage")
"""What each step changes, by turns. Health alone would do little: a Pause is won by mending the Break.
For that reason PT is the first key, which is moved alone where a step is too large."""
_BOUNDS = {"hea": (1, 20), "pt": (1, 100), "tn": (3, 9), "damage": (1, 12)}


def strengthen(enemy: Enemy, steps: int) -> dict[str, Any]:
    def moved(kind: str, value: int) -> int:
        change = sum(_LADDER[step % len(_LADDER)] == kind for step in range(abs(steps)))
        least, most = _BOUNDS[kind]
        return min(value + change, max(most, value)) if steps > 0 else max(value - change, min(least, value))

    sheet = enemy_sheet(enemy)
    attacks = {"melee": sheet.melee_damage, "ranged": sheet.ranged_damage}
    return {
        "pt": moved("pt", sheet.starting_time if enemy.pt is None else enemy.pt),
        "traits": {"hea": moved("hea", enemy.scores()["health"])},
        "tn": moved("tn", enemy.tn or sheet.target_number),
        **{key: wound_name(moved("damage", damage)) for key, damage in attacks.items() if damage},
    }
