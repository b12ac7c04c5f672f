"""The skills, their ranks (D56) and their sets (D60)."""

from typing import Final

from roundkeeper.games.dungeons_of_olde.catalogue import BRAWN, FINESSE, NERVE, SAVVY

UNTRAINED: Final = -2
RANKS: Final = ["Apprentice", "Journeyman", "Foreman", "Master", "Grand Master", "Legendary Master"]
"""A rank's place is its bonus."""
APPRENTICE: Final = 0
JOURNEYMAN: Final = 1
FOREMAN: Final = 2
MASTER: Final = 3

ALERTNESS: Final = "Alertness"
DODGE: Final = "Dodge"
FENCING: Final = "Fencing"
HEALING: Final = "Healing"
SHIELDS: Final = "Shields"
TUMBLE: Final = "Tumble"


def _by_stats(groups: dict[tuple[int, ...], str]) -> dict[str, tuple[int, ...]]:
    return dict(sorted([(name, stats) for stats, names in groups.items() for name in names.split(", ")]))


SKILLS: Final = _by_stats(
    {
        (BRAWN,): "Axes, Brawling, Leap, Lift/Shift, Maces, Shields, Swords",
        (BRAWN, FINESSE): "Climb, Ride, Swim",
        (BRAWN, NERVE): "Burst, Endure",
        (FINESSE,): "Bows, Crossbows, Dodge, Escape, Fencing, Knives, Long Guns, Murder, Pistols, Pursuit, "
        "Quarterstaff, Sleight-of-hand, Sling, Sneak, Spears, Thrown Weapons, Tumble",
        (
            SAVVY,
        ): "Alertness, Camouflage, Disable, Forage, Healing, Insight, Investigation, Knowledge, Language, "
        "Literacy, Pathfinding, Profession, Research, Tracking, Trivia, Veterinarian",
        (NERVE,): "Command, Deception, Disguise, Drive, Entertain, Intimidate, Negotiate, Persuade, Train",
    }
)
"""Each with the Stats that it may be rolled with."""
COMMON: Final = ["Alertness", "Leap", "Lift/Shift"]
"""Everyone is an Apprentice in these."""
TRAINED_ONLY: Final = ["Knowledge", "Language", "Literacy", "Profession", "Sling", "Train", "Trivia"]
WITH_A_FIELD: Final = ["Knowledge", "Language", "Profession"]
"""These are learnt one field at a time, as in `Knowledge: Heraldry`."""
AT_RANGE: Final = ["Bows", "Crossbows", "Long Guns", "Pistols", "Sling", "Thrown Weapons"]
AT_ARMS: Final = [
    *["Axes", "Brawling", "Fencing", "Knives", "Maces", "Quarterstaff", "Shields", "Spears", "Swords"],
    *AT_RANGE,
]


def family(skill: str) -> str:
    """The skill without its field."""
    return skill.partition(":")[0]
