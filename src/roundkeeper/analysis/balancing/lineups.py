"""The line-ups of enemies that balancing may try, each a number and a strength away from the file's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from roundkeeper.engine.labels import key_label
from roundkeeper.engine.state import ENEMIES
from roundkeeper.engine.words import identity, look_up
from roundkeeper.files import Encounter, InvalidFile, encounter_from_data
from roundkeeper.files.problems import Path

if TYPE_CHECKING:
    from roundkeeper.files.locating import Models

MOST_STEPS = 20
_FEWEST_TO_ADD = 8

Entry = dict[str, Any]


class Plan(NamedTuple):
    """Each is spread over the entries one at a time, so that neighbouring plans differ little."""

    number: int = 0
    """Enemies added, or below 0 taken away."""
    strength: int = 0
    """Steps of strength, summed over the entries."""
    trim: int = 0
    """Further steps that change only the first key of the game's `strengthen`, which is the finest."""


@dataclass(frozen=True)
class Change:
    enemy: str
    key: str
    """With dots between the keys and names that lead to it. A `count` of 0 removes the enemy."""
    before: Any
    after: Any
    label: str = field(default="", compare=False)
    """The key in the words of the forms."""

    def __str__(self) -> str:
        if self.key == "count" and not self.after:
            return f"{self.enemy}: removed"
        return f"{self.enemy}: {self.label} from {self.before} to {self.after}"


@dataclass(frozen=True)
class Lineup:
    encounter: Encounter
    entries: list[Entry | None]
    """What becomes of each entry under the original's `enemies:`, as a file would hold it."""
    changes: list[Change]


def differences(old: Any, new: Any, path: Path = ()) -> Iterator[Path]:
    """The paths of the smallest parts of `new` that `old` lacks or has otherwise."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in new.items():
            yield from differences(old.get(key), value, (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, path=(*path, index))
    elif old != new:
        yield path


def _merged(entry: Entry, present: Entry, wanted: Entry) -> Entry:
    """The entry with what differs from the present values, and so without keys that change nothing."""
    merged = dict(entry)
    for key, value in wanted.items():
        if value != present.get(key):
            nested = isinstance(value, dict)
            merged[key] = _merged(entry.get(key, {}), present.get(key, {}), value) if nested else value
    return merged


def _label(models: "Models", key: str) -> str:
    for model in models:
        for name, info in model.model_fields.items():
            if (info.alias or name) == key:
                return info.title or key_label(key)
    return key


def _change(enemy: Any, before: Any, after: Any, path: Path) -> Change:
    from roundkeeper.files.locating import models_under

    models: Models = (type(enemy),)
    words, labels = [], []
    for step in path:
        if isinstance(step, int) and not isinstance(after[step], dict):
            break
        before, after = before.get(step) if isinstance(step, str) else before[step], after[step]
        words.append(step if isinstance(step, str) else str(after.get("name", step)))
        labels.append(_label(models, step) if isinstance(step, str) else words[-1])
        models = models_under(models, step) if isinstance(step, str) else models
    # The outermost is only the heading under which a form shows the rest.
    return Change(enemy.name, ".".join(words), before, after, ", ".join(labels[1:] or labels))


class Lineups:
    def __init__(self, encounter: Encounter, keep: Sequence[str] = ()) -> None:
        """The enemies named in `keep` stay as they are."""
        self._encounter = encounter
        self._enemies = enemies = encounter.sheet.enemies
        kept = {identity(look_up(name, [enemy.name for enemy in enemies], "enemy")) for name in keep}
        self._free = [index for index, enemy in enumerate(enemies) if identity(enemy.name) not in kept]
        self._scalable = [index for index in self._free if encounter.game.strengthen(enemies[index], 0)]
        # Where there is a rank and file, those who are one of a kind stay so.
        self._multiplying = [index for index in self._free if enemies[index].count > 1] or self._free

        headcount = sum(enemies[index].count for index in self._free)
        self.numbers = range(len(self._free) - headcount, max(_FEWEST_TO_ADD, 2 * headcount) + 1)
        """Those that leave at least one of every enemy."""
        self.culls = range(self.numbers.start - 1, -headcount - bool(kept), -1)
        """Those that remove whole entries, as a last resort."""
        self.whole_step = len(self._scalable)
        """The strength that is one step for every enemy."""
        self.adjustable = bool(self._free)

    def _counts(self, number: int) -> list[int]:
        counts: list[int] = [enemy.count for enemy in self._enemies]
        for added in range(number):
            counts[self._multiplying[added % len(self._multiplying)]] += 1
        for _ in range(-number):
            counts[max(reversed(self._free), key=counts.__getitem__)] -= 1
        return counts

    def _steps(self, strength: int, order: list[int]) -> dict[int, int]:
        each, spare = divmod(abs(strength), self.whole_step or 1)
        sign = 1 if strength > 0 else -1
        return {index: sign * (each + (place < spare)) for place, index in enumerate(order)}

    def _strengthened(self, enemy: Any, steps: int, trim: int) -> Entry:
        strengthen = self._encounter.game.strengthen
        return strengthen(enemy, steps) | dict(islice(strengthen(enemy, steps + trim).items(), 1))

    def build(self, plan: Plan) -> Lineup | None:
        """None if the game would refuse it, as when there is no more room on the map."""
        game, steps = self._encounter.game, self._steps(plan.strength, self._scalable)
        # Those with the fewest copies make the least difference, so they are trimmed first.
        trims = self._steps(plan.trim, sorted(self._scalable, key=lambda index: self._enemies[index].count))
        entries: list[Entry | None] = []
        changes: list[Change] = []
        for index, (enemy, count) in enumerate(zip(self._enemies, self._counts(plan.number), strict=True)):
            present = {"count": enemy.count} | game.strengthen(enemy, 0)
            wanted = present | {"count": count}
            if count:
                wanted |= self._strengthened(enemy, steps.get(index, 0), trims.get(index, 0))
            present, wanted = enemy.as_dice(present), enemy.as_dice(wanted)
            entries.append(_merged(enemy.as_written(), present, wanted) if count else None)
            found = [_change(enemy, present, wanted, path) for path in differences(present, wanted)]
            changes += {change.key: change for change in found}.values()
        data = self._encounter.sheet.as_written() | {ENEMIES: [entry for entry in entries if entry]}
        try:
            return Lineup(
                replace(encounter_from_data(data), pictures=self._encounter.pictures), entries, changes
            )
        except InvalidFile:
            return None
