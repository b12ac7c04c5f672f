"""The names that the builder's forms offer, each with what it means. They change only the JSON Schema."""

from collections.abc import Callable
from typing import Any

from pydantic import Field

from roundkeeper.games.paper_story.edition import EDITIONS
from roundkeeper.games.paper_story.terms import ABILITIES, ELEMENTS, STAT_OF
from roundkeeper.games.paper_story.trait_rule import TraitRule

_BRACKETS = {
    "Element": "Fire",
    "Variant": "Athletics",
    "Coin Toss": "Strong | Weak",
    "Roulette": "Strong | Piercing | Homing | Drain | none | Weak",
    "Lucky Hit": "Strong",
    "Fumble": "Weak",
    "Tutor": "Strong",
    "Conditional": "Strong when outnumbered",
    "Lacking": "Daze",
    "Situational": "only indoors",
    "Limitation": "uses up an Item",
    "Split": "Hearty, Self",
    "Versatile": "Ranged | Strong",
}
"""Something to write over, for the traits that mean nothing with empty brackets."""
PERSONAL_MEANINGS = {
    "Fly": "In the air, where only Aerial, Reach or Ranged attacks get at it. Its melee reaches anyone.",
    "Elevation": "Up out of reach, until it comes down to fight at close quarters.",
    "Hover": "Its melee reaches anyone, and Quake and Underfoot miss it.",
    "Contact (Spikes)": "Hurts whoever touches it in an attack.",
    "Immune (Fire)": "Takes no harm from that element or tag.",
    "1 Resist (Fire)": "That much more Defense against the tag, and as many dice against its Statuses.",
    "Weakness (Fire, +2)": "No Defense against the tag, and a rider: +2, double, flipped or a Status.",
    "Resilient": "Can get up from a knockout.",
    "Latent (Mushroom)": "Uses that Item or Power-Up on itself, for 5 FP.",
    "Efficient": "Keeps up abilities and Power-Ups for less.",
    "Construct": "Mended with Crafts. Write True Construct for one that cannot eat or rest.",
    "Undead": "Healed only by Magic. Write True Undead for one that cannot eat or rest.",
    "Aquatic": "At home in water.",
    "Adapted (Water)": "At home in that environment.",
    "Devotion (Fire)": "Other Elements cost double.",
    "Legless": "Footwork needs 1 more Grade.",
    "Mirage": "Conjures decoys that help it Dodge.",
    "Sinker": "Cannot swim.",
    **dict.fromkeys(
        ("Carrier", "Clone", "Intangibility", "Invisibility", "Handless", "Mimicry", "State"),
        "Left to the GM.",
    ),
}


def offering(choices: Callable[[], Any], *own: str) -> Any:
    def add(schema: dict[str, Any]) -> None:
        schema |= {"x-choices": choices(), "x-choices-from": [f"catalogue.{shelf}" for shelf in own]}

    return Field(json_schema_extra=add)


def example_of(rule: TraitRule) -> str:
    """What its brackets might hold."""
    return _BRACKETS.get(rule.name) or ("" if len(rule.choices) == 1 else rule.default)


def _offer(rule: TraitRule) -> tuple[str, str]:
    inside = example_of(rule)
    price = f"{'About ' if rule.priced else ''}{rule.fp:+} FP"
    copies = f" a copy (`{rule.name} x2`)" if rule.cap > 1 and not rule.takes else " a copy" * (rule.cap > 1)
    return f"{rule.name} ({inside})" if inside else rule.name, f"{price}{copies}. {rule.text}"


def _technique_traits() -> dict[str, str]:
    """The latest edition's, each with a word on how an earlier one differs."""
    *earlier, latest = EDITIONS.values()
    offers = {}
    for rule in latest.traits.values():
        name, meaning = _offer(rule)
        for edition in earlier:
            old = next((edition[one] for one in (rule.name, *rule.aliases) if one in edition.traits), None)
            if old is None:
                meaning += f" Not in {edition.name}."
            elif (old.fp, old.text) != (rule.fp, rule.text):
                meaning += f" In {edition.name}: {_offer(old)[1]}"
        offers[name] = meaning
    return dict(sorted(offers.items()))


TECHNIQUE_TRAITS = offering(_technique_traits)
PERSONAL_TRAITS = offering(lambda: PERSONAL_MEANINGS)
TAGS = offering(lambda: list(ELEMENTS))
SKILLS = offering(lambda: list(STAT_OF))
ANY_ABILITY = offering(lambda: list(ABILITIES))
OPENINGS = offering(lambda: ["yes", "no", *STAT_OF])
