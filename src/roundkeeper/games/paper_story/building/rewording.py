"""Rewriting Techniques for a later edition, where it would refuse their words or misread them."""

from dataclasses import replace
from typing import Any

from roundkeeper.games.paper_story.building.design import complete
from roundkeeper.games.paper_story.building.trait_text import read_trait
from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.plans import is_effect
from roundkeeper.games.paper_story.records import Placing, Trait
from roundkeeper.games.paper_story.trait_rule import HELD, RETIMES, TIMED, named_in
from roundkeeper.games.paper_story.wording import trait_text


def reword(value: Any, old: StoryEdition, new: StoryEdition, key: str = "") -> Any:
    """Every Technique within some written data. Whatever needs no change keeps its words."""
    if isinstance(value, list):
        return [reword(item, old, new, key) for item in value]
    if not isinstance(value, dict):
        return value
    written = {name: reword(item, old, new, name) for name, item in value.items()}
    if key == "minions" and any(rule.designs == "tiers" for rule in new.traits.values()):
        written.pop("count", None)
    holder = {"techniques": "traits", "minions": "technique"}.get(key)
    if holder in written:
        written[holder] = _reworded(written[holder], old, new)
    return written


def _reworded(texts: list[str], old: StoryEdition, new: StoryEdition) -> list[str]:
    traits = [read_trait(text, old) for text in texts]
    whole = complete(traits, old)
    lasting = [one.copies for one in whole if old[one.name].inflicts or TIMED in old[one.name].roles]
    splits = [one for one in whole if old[one.name].takes == "split" and new[one.name].takes == "parts"]
    moved = {name for split in splits for name in named_in(split) if is_effect(old[name])}
    words = []
    for text, trait in zip(texts, traits, strict=True):
        now = _in_new_form(trait, old, new, max(lasting, default=0))
        if any(trait.name == split.name for split in splits):
            slot = [one for one in traits if one.name in moved] + [Trait("Self")] * bool(splits[0].words)
            # What changed every effect has to be in the slot too, if no effect is left outside it.
            now = Trait(
                trait.name, slots=(tuple(slot + _modifiers(traits, old, moved)),), placings=(Placing(),)
            )
        if now.copies and trait.name not in moved and trait not in _modifiers(traits, old, moved):
            words.append(text if now == trait else trait_text(now))
    return words


def _modifiers(traits: list[Trait], old: StoryEdition, moved: set[str]) -> list[Trait]:
    if not moved or any(is_effect(old[one.name]) and one.name not in moved for one in traits):
        return []
    shifting = [one for one in traits if old[one.name].takes == "checks" and set(one.words) == {"Secondary"}]
    return [
        one for one in traits if old[one.name].with_secondary and old[one.name].takes != "split"
    ] + shifting


def _in_new_form(trait: Trait, old: StoryEdition, new: StoryEdition, longest: int) -> Trait:
    rule = new.traits.get(trait.name) or next(one for one in new.traits.values() if trait.name in one.aliases)
    copies = min(trait.copies, rule.cap) if rule.cap < old[trait.name].cap else trait.copies
    if RETIMES in rule.roles and rule.leaves and longest:
        copies = min(copies, longest - rule.leaves)
    # A Counter used to last, which is now the first of its options.
    words = rule.choices[:1] if HELD in rule.roles and not old[trait.name].choices else trait.words
    return replace(trait, name=rule.name, copies=copies, words=words)
