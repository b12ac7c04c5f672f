"""The kinds of value on Pause's sheets, in the forms that people type them."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from roundkeeper.engine.fields import Count, Name, Number, between, spelt, term
from roundkeeper.engine.words import identity, split_list
from roundkeeper.games.pause.health import WOUND_WORDS, WOUNDS, wound_name
from roundkeeper.games.pause.powers import HIGHEST_RANK
from roundkeeper.games.pause.state import TRAITS

_NAMED_NUMBER = re.compile(r"([^\s:=0-9/][^:=0-9]*?)[\s:=]*([0-9]+)[\s/]*")
TRAIT_WORDS = {name: short for short, name in TRAITS.items()}


def _half_boxes(value: Any) -> Any:
    """`1 mod + 1 lgt` is 3."""
    if not isinstance(value, str) or not re.search("[a-z]", value.lower()):
        return value
    total = 0
    for part in re.split(r"[+,]|\band\b", value.lower()):
        written = re.fullmatch(r"\s*([0-9]{0,4})\s*([a-z]+)\s*", part)
        if written is None:
            raise ValueError("Write wounds like '1 mod + 1 lgt', or as a number of half-boxes.")
        total += int(written[1] or 1) * WOUNDS[term(WOUND_WORDS.get(written[2], written[2]), WOUNDS, "wound")]
    return total


def as_scores(value: Any) -> Any:
    """`Correlation 2, Exchange 1` in place of a mapping."""
    if isinstance(value, str):
        value = split_list(value)
    if not isinstance(value, list):
        return value
    scores: dict[str, Any] = {}
    named: set[str] = set()
    for item in value:
        for name, score in _named_numbers(item):
            if identity(name) in named:
                raise ValueError(f"'{name}' is given twice. Keep one of them.")
            named.add(identity(name))
            scores[name] = score
    return scores


def _named_numbers(item: Any) -> list[tuple[str, Any]]:
    if isinstance(item, dict):
        return list(item.items())
    if not isinstance(item, str) or len(item) > 200 or _NAMED_NUMBER.sub("", item).strip():
        raise ValueError("Give each name with its number, like 'Correlation 2' or 'STR 4'.")
    return _NAMED_NUMBER.findall(item)


_WOUND_CHOICES: dict[str, Any] = {
    "x-choices": {
        str(half_boxes): wound_name(half_boxes) if half_boxes else "None" for half_boxes in range(21)
    }
}

Wound = Annotated[Count, BeforeValidator(_half_boxes), Field(json_schema_extra=_WOUND_CHOICES)]
Score = Annotated[Number, between(1, 20)]
TargetNumber = Annotated[Number, between(1, 10)]
Rank = Annotated[Number, between(1, HIGHEST_RANK)]
Time = Annotated[Number, between(0, 100)]
Ranks = Annotated[dict[Name, Annotated[Number, between(0, HIGHEST_RANK)]], BeforeValidator(as_scores)]
TraitName = Annotated[Literal["STR", "AGI", "HEA", "KNO", "SOC", "PER"], spelt("Trait", **TRAIT_WORDS)]
