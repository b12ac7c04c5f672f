"""One thing to vary in an encounter: reading `PATH=VALUES`, and putting a value at that path."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from roundkeeper.engine.errors import Ambiguous, Malformed, NotFound
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.words import hint, identity, look_up, meant, split_list
from roundkeeper.files.limits import DEEPEST_NESTING
from roundkeeper.files.problems import Path

if TYPE_CHECKING:  # These need pydantic, which a worker that only plays fights is better without.
    from roundkeeper.engine.encounter_sheets import AnyEncounter
    from roundkeeper.files.locating import Models

MOST_VARIANTS = 250

_RULES = "rules"
_EVERY = "*"
_RANGE = re.compile(r"(-?[0-9]{1,9}) *\.\.\.? *(-?[0-9]{1,9})(?: *(?::|by|step) *([0-9]{1,9}))?")
_INDEX = re.compile(r"\[([^\]]*)\]")


@dataclass(frozen=True)
class Variation:
    path: str
    """Keys, names and list positions with dots between, such as `enemies.Ogre.hp`; `*` is every item."""
    values: tuple[str, ...]
    """Each as a file would have it."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `pt_cap=off,on`, `Ogre.count=1..4` or `enemies.*.hp=10..30:5`."""
        path, _, written = text.partition("=")
        values = [value for item in _split(written) for value in _expand(item)]
        if not path.strip(" .") or not values:
            raise Malformed(
                f"Cannot vary '{text[:80]}'. Say what, and then its values, like 'enemies.*.count=1..4'."
            )
        return cls(path.strip(), tuple(dict.fromkeys(values)))

    def apply(self, data: dict[str, Any], model: type["AnyEncounter"], value: str) -> list[Path]:
        """Change an encounter's written form, and say where. Whether the value suits is for validation."""
        from roundkeeper.files.parsing import parse

        steps = [step.strip() for step in _INDEX.sub(r".\1", self.path).strip(".").split(".")]
        if len(steps) > DEEPEST_NESTING:
            raise Malformed(f"A path to vary has at most {DEEPEST_NESTING} parts.")
        plain = parse(value, self.path)[0].plain() if value.startswith(("[", "{", '"', "'")) else value
        return _put(data, _from_the_top(steps, data, model), (model,), plain)


def _split(text: str) -> list[str]:
    items: list[str] = []
    for item in split_list(text):
        if items and items[-1].count("{") > items[-1].count("}"):
            items[-1] += f", {item}"
        else:
            items.append(item)
    return items


def _expand(item: str) -> list[str]:
    if (written := _RANGE.fullmatch(item)) is None:
        return [item]
    first, last, stride = int(written[1]), int(written[2]), int(written[3] or 1)
    direction = 1 if last >= first else -1
    if not stride or abs(last - first) // stride >= MOST_VARIANTS:
        raise Malformed(f"'{item}' is past the limit of {MOST_VARIANTS} values.")
    return [str(number) for number in range(first, last + direction, stride * direction)]


def _from_the_top(steps: list[str], data: dict[str, Any], model: type["AnyEncounter"]) -> list[str]:
    """A path may begin with a house rule or a combatant's name."""
    from roundkeeper.files.locating import models_under

    if model.key_for(steps[0]) is not None:
        return steps
    rules = models_under((model,), _RULES) if model.key_for(_RULES) else ()
    if any(sheet.key_for(steps[0]) for sheet in rules):
        return [_RULES, *steps]
    sides = [side for side in (PARTY, ENEMIES) if _named(data.get(side, []), steps)[0]]
    if len(sides) > 1:
        raise Ambiguous(f"'{steps[0]}' is on both sides. Begin with 'party.' or 'enemies.'.")
    if sides:
        return [*sides, *steps]
    known = [key for sheet in (model, *rules) for key in sheet.fields_by_key()]
    known += [member["name"] for side in (PARTY, ENEMIES) for member in data.get(side, [])]
    raise NotFound(f"There is no key, house rule or combatant '{steps[0][:80]}'. {hint(steps[0], known)}")


def _names(items: list[Any]) -> list[str]:
    return [str(item.get("name", "")) if isinstance(item, dict) else "" for item in items]


def _named(items: list[Any], steps: list[str]) -> tuple[list[int], list[str]]:
    """The positions of the items that the path begins by naming, and its rest. A name may hold dots."""
    names = _names(items)
    for length in range(len(steps), 0, -1):
        typed = ".".join(steps[:length])
        if meant(typed, filter(None, names)):
            wanted = identity(look_up(typed, names, "entry called"))
            return [index for index, name in enumerate(names) if identity(name) == wanted], steps[length:]
    return [], steps


def _items_meant(items: list[Any], steps: list[str]) -> tuple[list[int], list[str]]:
    positions, rest = _named(items, steps)
    step = steps[0]
    if positions:
        return positions, rest
    if step == _EVERY and items:
        return list(range(len(items))), steps[1:]
    if step in map(str, range(len(items))):
        return [int(step)], steps[1:]
    choices = [name or str(index) for index, name in enumerate(_names(items))]
    raise NotFound(f"There is no '{step[:80]}' in that list. {hint(step, choices)}")


def _put(holder: Any, steps: list[str], models: "Models", value: Any) -> list[Path]:
    from roundkeeper.files.locating import meaning, models_under

    keys: list[Any]
    if isinstance(holder, list):
        keys, rest = _items_meant(holder, steps)
    elif isinstance(holder, dict):
        step, *rest = steps
        same = [key for key in holder if step == _EVERY or meaning(models, key) == meaning(models, step)]
        keys, models = same or [step], models_under(models, step)
    else:
        raise NotFound(f"'{holder}' is a single value, with no '{steps[0][:80]}' inside it.")
    if not rest:
        for key in keys:
            holder[key] = value
        return [(key,) for key in keys]
    places: list[Path] = []
    for key in keys:
        if isinstance(holder, dict) and holder.get(key) is None:
            holder[key] = {}
        places += [(key, *place) for place in _put(holder[key], rest, models, value)]
    return places
