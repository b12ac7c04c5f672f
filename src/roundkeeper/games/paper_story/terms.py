"""The game's vocabulary: Stats, Skills, Grades and Statuses."""

from typing import Final

STATS: Final = ("Heart", "Spirit", "Courage")
STAT_OF: Final = {
    **dict.fromkeys(("Aim", "Athletics", "Coordination", "Guard", "Heal"), "Heart"),
    **dict.fromkeys(("Crafts", "Knowhow", "Magic", "Notice", "Trickery"), "Spirit"),
    **dict.fromkeys(("Bully", "Cheer", "Persuade", "Perform", "Steady"), "Courage"),
}
"""Each Skill's Stat."""
PURPOSES: Final = ("Initiative", "Primary", "Secondary", "Dodge")
"""The uses of a Skill that an effect can name."""
ATTACK: Final = "Attack"
DEFENSE: Final = "Defense"
ABILITIES: Final = (ATTACK, DEFENSE, *STATS, *STAT_OF, *PURPOSES)
"""What can be Boosted or Weakened, beside a Resist."""
ELEMENTS: Final = (
    *("Air", "Blast", "Earth", "Fire", "Ice", "Light"),
    *("Poison", "Quake", "Shadow", "Shock", "Star", "Water"),
)

NEGATIVE_QUIRKS: Final = ("Weakness", "Handless", "Legless", "Sinker", "Devotion")
"""The Personal Traits that nobody wants."""

GRADE_NAMES: Final = ("Failure", "Nice", "Good", "Great", "Wonderful", "Excellent", "Unbelievable")
GREAT: Final = 3
BP_A_COURAGE: Final = 3
MOST_SP: Final = 10
SP_USE: Final = 5
"""The price of each use of Star Power."""

BOOSTED: Final = "Boosted"
WEAKENED: Final = "Weakened"
CHARMED: Final = "Charmed"
CONFUSED: Final = "Confused"
DAZED: Final = "Dazed"
DISARMED: Final = "Disarmed"
DISORIENTED: Final = "Disoriented"
HUSTLED: Final = "Hustled"
LINGERING: Final = "Lingering"
PROVOKED: Final = "Provoked"
SECURE: Final = "Secure"
STUNNED: Final = "Stunned"
TUTORED: Final = "Tutored"
GOOD_STATUSES: Final = (BOOSTED, HUSTLED, SECURE, TUTORED)
BAD_STATUSES: Final = (
    *(STUNNED, DAZED, LINGERING, CHARMED, CONFUSED),
    *(PROVOKED, DISARMED, DISORIENTED, WEAKENED),
)
"""Worst first."""
STATUSES: Final = (*GOOD_STATUSES, *BAD_STATUSES)
CURSED: Final = "Cursed"
"""A spell has taken away a Personal Trait. It is shaken off like any bad Status."""

# These run on the Status clocks but are no Statuses: nothing resists, shortens or dismisses them.
EXHAUSTED: Final = "Exhausted"
COOLING: Final = "Cooling down"
COUNTERING: Final = "Countering"
FLIPPED: Final = "Flipped"
SUMMONED: Final = "Summoned"
AFFECTED: Final = "Affected"
"""By an Item or an enchantment whose effects last."""


def grade_of(successes: int) -> int:
    return successes // 2 + 1 if successes > 0 else 0


def least_successes(grade: int) -> int:
    return max(grade, 2 * grade - 2)


def grade_name(grade: int) -> str:
    top = len(GRADE_NAMES) - 1
    return GRADE_NAMES[max(0, grade)] if grade <= top else f"{GRADE_NAMES[top]} +{grade - top}"


def divide(number: int, by: int) -> int:
    """The game's division (S4): it rounds down, but something never becomes nothing."""
    return max(1, number // by) if number > 0 else 0
