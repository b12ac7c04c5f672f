"""Mixed and enhanced Items (SC36, SC37).

One is named by its recipe, as in `Mushroom (Honey Syrup + HP)`. So it needs no entry in any catalogue, and
means the same on every sheet that it is handed to.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from roundkeeper.engine.limits import LONGEST_NAME
from roundkeeper.engine.words import meant, slug
from roundkeeper.games.paper_story.building.equipment_sheets import ItemSheet
from roundkeeper.games.paper_story.building.layers import Shelf
from roundkeeper.games.paper_story.building.move_sheets import StatusSheet
from roundkeeper.games.paper_story.exceptional import NEW_STATUSES
from roundkeeper.games.paper_story.terms import ELEMENTS, divide

_RESTORED = 2
_COINS_A_GRADE = 5
_ONLY = "only "


@dataclass(frozen=True)
class Mixture:
    sheet: ItemSheet
    mixings: int = 0
    """How often it and its ingredients have been mixed or enhanced."""
    grades: int = 0
    """What its last mixing needs."""
    ingredients: tuple[str, ...] = ()


def enhancements(item: ItemSheet) -> dict[str, str]:
    """What a Grade can buy for it beside a second Item, each as a recipe words it and with what it does."""
    found = {"HP": f"+{_RESTORED} HP"} if item.hp else {}
    found |= {"FP": f"+{_RESTORED} FP"} if item.fp else {}
    found |= {"Damage": "+1 damage"} if item.damage else {}
    found |= {"Turn": "+1 turn on all of its effects"} if item.statuses or _has_effects(item) else {}
    found |= {name: "adds the element" for name in ELEMENTS if name not in item.tags}
    found |= {_ONLY + name: "replaces its elements" for name in ELEMENTS if item.tags and item.tags != [name]}
    return found | dict.fromkeys(NEW_STATUSES, "adds the Status, or a level of it")


def _has_effects(item: ItemSheet) -> bool:
    return bool(item.effects or item.user_effects)


def _enhanced(item: ItemSheet, change: str) -> dict[str, Any]:
    if change in ("HP", "FP"):
        return {change.lower(): getattr(item, change.lower()) + _RESTORED}
    if change == "Damage":
        return {"damage": item.damage + 1}
    if change == "Turn":
        longer = [one.model_copy(update={"turns": one.turns + 1}) for one in item.statuses]
        return {"statuses": longer, "turns": item.turns + 1}
    if change not in NEW_STATUSES:
        return {"tags": [change.removeprefix(_ONLY)] if change.startswith(_ONLY) else [*item.tags, change]}
    dose, statuses = NEW_STATUSES[change], list(item.statuses)
    for place, one in enumerate(statuses):
        if (one.dose().name, one.dose().about) == (dose.name, dose.about):
            statuses[place] = one.model_copy(update={"level": one.level + 1})
            return {"statuses": statuses}
    turns = max([one.turns for one in statuses] + [item.turns if _has_effects(item) else 1])
    added = StatusSheet.model_validate({"name": dose.name, "ability": dose.about or None, "turns": turns})
    return {"statuses": [*statuses, added]}


def _merged(first: ItemSheet, second: ItemSheet) -> dict[str, Any]:
    def both(key: str) -> list[Any]:
        return [getattr(first, key), getattr(second, key)]

    striking = [one for one in (first, second) if one.damage]
    times = striking[0].times if len(striking) == 1 else 1
    return {
        **{key: sum(both(key)) for key in ("hp", "fp")},
        **{key: any(both(key)) for key in ("cures", "revives", "automatic", "piercing")},
        **{key: sum(both(key), []) for key in ("statuses", "effects", "user_effects")},  # noqa: RUF017
        **{key: [*dict.fromkeys(sum(both(key), []))] for key in ("tags", "traits", "does", "kinds")},  # noqa: RUF017
        "damage": sum(one.damage * one.times for one in striking) // times,
        "times": times,
        "turns": max((one.turns for one in (first, second) if _has_effects(one)), default=first.turns),
        "if_aloft": first.if_aloft or second.if_aloft,
        "text": f"{first.text} {second.text}".strip(),
    }


def can_be_mixed(item: ItemSheet) -> bool:
    return not (item.power_up or item.outcomes)


def _last_brackets(name: str) -> tuple[str, list[str]]:
    """What stands before them, and the changes within."""
    depth, end, changes = 0, len(name) - 1, list[str]()
    for place in reversed(range(len(name) if name.endswith(")") else 0)):
        depth += {")": 1, "(": -1}.get(name[place], 0)
        if depth == 0 or (depth == 1 and name[place] == "+"):
            changes.insert(0, name[place + 1 : end].strip())
            end = place
        if depth == 0:
            return name[:place].strip(), changes
    return name, []


def mixture_id(name: str) -> str:
    """The brackets are all that tells some mixtures apart."""
    return slug(name.replace("(", " with ").replace(")", " mixed "))


class ItemShelf(Shelf[ItemSheet]):
    """It also finds whatever can be mixed from its entries."""

    def __getitem__(self, typed: str) -> ItemSheet:
        found = self.mixture(typed)
        if found is None:
            raise KeyError(typed)
        return found.sheet

    def __contains__(self, typed: object) -> bool:
        return super().__contains__(typed) or (isinstance(typed, str) and self.mixture(typed) is not None)

    def mixture(self, typed: str) -> Mixture | None:
        """An entry is one that has never been mixed."""
        if super().__contains__(typed):
            return Mixture(super().__getitem__(typed))
        base, changes = _last_brackets(typed)
        return self.mixed(base, changes) if changes and len(typed) <= LONGEST_NAME else None

    def mixed(self, base: str, changes: Sequence[str]) -> Mixture | None:
        """None if that is no recipe."""
        first = self.mixture(base)
        if first is None or not can_be_mixed(first.sheet):
            return None
        item, used, words = first.sheet, [first], []
        for change in changes:
            if found := meant(change, enhancements(item)):
                item = item.model_copy(update=_enhanced(item, found[0]))
                words.append(found[0])
                continue
            second = None if used[1:] else self.mixture(change)
            if second is None or not can_be_mixed(second.sheet):
                return None
            item = item.model_copy(update=_merged(item, second.sheet))
            used.append(second)
            words.append(second.sheet.name)
        earlier = sum(one.mixings for one in used)
        grades = earlier + len(changes)
        coins = sum(divide(one.sheet.coins, 2) for one in used) + _COINS_A_GRADE * grades
        item = item.model_copy(update={"name": f"{first.sheet.name} ({' + '.join(words)})", "coins": coins})
        return Mixture(item, earlier + 1, grades, tuple(one.sheet.name for one in used))
