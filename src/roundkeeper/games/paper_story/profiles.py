"""Ready-made enemies of our own, as a file would hold them. The book has no bestiary."""

from typing import Any, Final

PROFILES: Final[dict[str, dict[str, Any]]] = {
    "scrapper": {
        "name": "Scrapper",
        "hp": 5,
        "coins": 2,
        "experience": 5,
        "attacks": [{"name": "Shove", "strikes": [2]}],
    },
    "shellback": {
        "name": "Shellback",
        "hp": 7,
        "coins": 4,
        "experience": 10,
        "defense": 1,
        "traits": ["Weakness (Aerial, flipped)"],
        "attacks": [{"name": "Barge", "strikes": [3]}],
    },
    "flitter": {
        "name": "Flitter",
        "hp": 5,
        "coins": 2,
        "experience": 5,
        "traits": ["Fly"],
        "attacks": [{"name": "Swoop", "strikes": [2]}],
    },
    "burr": {
        "name": "Burr",
        "hp": 6,
        "coins": 3,
        "experience": 10,
        "traits": ["Contact (Spikes)", "Immune (Aerial)"],
        "attacks": [{"name": "Prickle", "range": "ranged", "strikes": [1, 1]}],
    },
    "brute": {
        "name": "Brute",
        "hp": 30,
        "coins": 25,
        "experience": 60,
        "defense": 1,
        "status_resistance": 1,
        "attacks": [
            {"name": "Wallop", "strikes": [5]},
            {"name": "Stamp", "range": "quake", "strikes": [3], "cooldown": 2},
        ],
    },
}
