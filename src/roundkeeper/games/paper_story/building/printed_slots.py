"""The book's way of writing slots: `Coin Toss + Heads Slot (Strong)` for `Coin Toss (Strong | none)`."""

import re
from typing import Any

from roundkeeper.engine.words import fold, split_list
from roundkeeper.games.paper_story.building.phrases import split_brackets
from roundkeeper.games.paper_story.building.trait_text import every_trait, split_copies

_PARENTS = {
    "split": "Split",
    "versatile": "Versatile",
    "roulette": "Roulette",
    "heads": "Coin Toss",
    "tails": "Coin Toss",
    "lucky": "Lucky Hit",
    "fumble": "Fumble",
}
_NAME = rf"({'|'.join(_PARENTS)}) slot(?: ([1-6]))?"
_SLOT = re.compile(rf"\+? ?{_NAME} ?\((.*)\)", re.IGNORECASE)
_JOINT = re.compile(rf"\+ ?(?={_NAME})", re.IGNORECASE)


def with_slots_folded(value: Any) -> Any:
    """Anything else is given back as it is."""
    lines = [value] if isinstance(value, str) else value
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        return value
    if not any(re.search(_NAME, line, re.IGNORECASE) for line in lines):
        return value
    traits: list[str] = []
    slots: dict[str, dict[int, str]] = {}
    for text in [text for line in lines for text in split_list(_JOINT.sub(", ", " ".join(line.split())))]:
        slot = _SLOT.fullmatch(text)
        if slot is None:
            traits.append(text)
            continue
        filled = slots.setdefault(_PARENTS[fold(slot[1])], {})
        place = int(slot[2] or {"heads": 1, "tails": 2}.get(fold(slot[1]), len(filled) + 1))
        filled[place] = ", ".join(filter(None, (filled.get(place), slot[3])))
    bare = {fold(parent) for parent in slots}
    traits = [text for text in traits if split_brackets(text)[1] or fold(split_copies(text)[0]) not in bare]
    for parent, filled in slots.items():
        places = range(1, max(every_trait()[parent].slots, *filled) + 1)
        traits.append(f"{parent} ({' | '.join(filled.get(place, 'none') for place in places)})")
    return traits
