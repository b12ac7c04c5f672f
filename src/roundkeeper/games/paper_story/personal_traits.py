"""The Personal Traits that answer an attack or a cure: Immune, Resist, Weakness, Construct and Undead."""

from typing import Final

from roundkeeper.games.paper_story.records import Blow, Quirk
from roundkeeper.games.paper_story.state import Fighter
from roundkeeper.games.paper_story.terms import BAD_STATUSES, BOOSTED, DEFENSE, SECURE, WEAKENED

# The riders of Personal Traits.
DOUBLE_DAMAGE: Final = "double damage"
KEEPS_DEFENSE: Final = "keeps Defense"
FLIPS: Final = "flipped"
TRUE: Final = "True"
DOUBLE_STATUSES: Final = "double Statuses"
LONGER_STATUSES: Final = "longer Statuses"
NO_DEFENSE: Final = "no Defense"
LOSES_DEFENSE: Final = "loses Defense"
ALWAYS_HURTS: Final = "always hurts"
HEALING_HURTS: Final = "healing hurts"
RESISTIBLE: Final = "resistible"
LEVEL_BY_DAMAGE: Final = "level by damage"
LEVEL_BY_HALF: Final = "level by half"
WHILE_SECURE: Final = "while Secure"
GROUNDED: Final = "grounded"
CRUMBLES: Final = "crumbles"
ENDS_IT: Final = "ends it"
CHANGES_STATE: Final = "changes State"
CHARGES: Final = "charges"
ABSORBS: Final = "absorbs"
SOFTENS: Final = "softens"
NICE_AT_MOST: Final = "Nice at most"
ADDS: Final = "+"
"""A Resist that is written with a plus sign adds to any other."""

ANY_AILMENT: Final = "Negative Status"
"""The tag that stands for every bad Status."""


def force(quirk: Quirk) -> int:
    """Of two like traits, only the one with more of this applies."""
    return quirk.amount + len(quirk.riders) + len(quirk.doses)


def matching(who: Fighter, name: str, tags: tuple[str, ...]) -> Quirk | None:
    """The strongest Immune, Resist or Weakness that the fighter has to any of the tags."""
    strongest: Quirk | None = None
    for quirk in who.quirks:
        if (
            quirk.name == name
            and (quirk.tag in tags or (quirk.tag == ANY_AILMENT and any(tag in BAD_STATUSES for tag in tags)))
            and not (quirk.riders and _is_set_aside(who, quirk))
            and (strongest is None or force(quirk) > force(strongest))
        ):
            strongest = quirk
    return strongest


def _is_set_aside(who: Fighter, quirk: Quirk) -> bool:
    return ADDS in quirk.riders or (WHILE_SECURE in quirk.riders and not who.level(SECURE))


def resistance(who: Fighter, tags: tuple[str, ...]) -> int:
    quirk = matching(who, "Resist", tags)
    boosted = weakened = 0
    for status in who.statuses:
        dose = status.dose
        named = dose.about.startswith("Resist ") and dose.about.removeprefix("Resist ") in tags
        elemental = dose.about == DEFENSE and any(tag in tags for tag in dose.tags)
        if dose.name == BOOSTED and (named or elemental):
            boosted = max(boosted, status.level)
        elif dose.name == WEAKENED and named:
            weakened = max(weakened, status.level)
    added = 0
    for other in who.quirks:
        if other.riders and ADDS in other.riders and other.tag in tags:
            added = max(added, other.amount)
    return max(0, (0 if quirk is None else quirk.amount) + added + boosted - weakened)


def immunity(source: Fighter | None, target: Fighter, blow: Blow) -> Quirk | None:
    if not target.quirks or (blow.piercing and not blow.meets_immune) or blow.unpreventable:
        return None
    spiked = target.quirk("Immune", "Contact") if blow.touching else None
    if spiked is not None and (source is None or source.quirk("Immune", "Spikes") is None):
        return spiked
    tags = blow.tags
    if source is not None and source.quirk("Immune", "Spikes") is not None and target.has("Contact"):
        tags = tuple([tag for tag in tags if tag != "Aerial"])
    return matching(target, "Immune", tags)


def weakness(target: Fighter, blow: Blow) -> Quirk | None:
    """Immune beats it, and it beats Resist (S70)."""
    weak = matching(target, "Weakness", blow.tags) if blow.tags and not blow.unpreventable else None
    return weak if weak is None or matching(target, "Immune", blow.tags) is None else None


def keeps_defense(weak: Quirk) -> bool:
    return KEEPS_DEFENSE in weak.riders or (FLIPS in weak.riders and NO_DEFENSE not in weak.riders)


def worsened(weak: Quirk, level: int, turns: int) -> tuple[int, int]:
    """The level and turns of a bad Status that comes by way of a Weakness."""
    if DOUBLE_STATUSES in weak.riders:
        return 2 * level, 2 * turns
    return (level + 1, turns + 1) if LONGER_STATUSES in weak.riders else (level, turns)


def is_efficient(who: Fighter, tags: tuple[str, ...]) -> bool:
    """An Efficient that names nothing is for everything."""
    return any(quirk.name == "Efficient" and (not quirk.tag or quirk.tag in tags) for quirk in who.quirks)


def is_true(who: Fighter, name: str) -> bool:
    quirk = who.quirk(name)
    return quirk is not None and TRUE in quirk.riders


def can_eat(who: Fighter) -> bool:
    return not (is_true(who, "Construct") or is_true(who, "Undead"))


def healing_skill(patient: Fighter) -> str:
    return "Crafts" if patient.has("Construct") else "Heal"


def is_healed_by(patient: Fighter, skill: str) -> bool:
    if patient.has("Undead"):
        return skill == "Magic"
    if is_true(patient, "Construct"):
        return skill == "Crafts"
    return not (skill == "Heal" and patient.has("Construct"))
