"""The Personal Traits that answer an attack or a cure: Immune, Resist, Weakness, Construct and Undead."""

from typing import Final

from roundkeeper.games.paper_story.records import Blow, Quirk
from roundkeeper.games.paper_story.state import Fighter
from roundkeeper.games.paper_story.terms import BOOSTED, DEFENSE, WEAKENED

# The riders of Personal Traits.
DOUBLE_DAMAGE: Final = "double damage"
KEEPS_DEFENSE: Final = "keeps Defense"
FLIPS: Final = "flipped"
TRUE: Final = "True"
DOUBLE_STATUSES: Final = "double Statuses"


def force(quirk: Quirk) -> int:
    """Of two like traits, only the one with more of this applies."""
    return quirk.amount + len(quirk.riders) + len(quirk.doses)


def matching(who: Fighter, name: str, tags: tuple[str, ...]) -> Quirk | None:
    """The strongest Immune, Resist or Weakness that the fighter has to any of the tags."""
    strongest: Quirk | None = None
    for quirk in who.quirks:
        if (
            quirk.name == name
            and quirk.tag in tags
            and (strongest is None or force(quirk) > force(strongest))
        ):
            strongest = quirk
    return strongest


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
    return max(0, (0 if quirk is None else quirk.amount) + boosted - weakened)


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
