"""The line-ups of enemies that balancing may try, each a number and a strength away from the file's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from math import ceil
from typing import Any, NamedTuple

from roundkeeper.analysis.balancing.plans import Lever, Plan
from roundkeeper.engine.rollable import COUNT
from roundkeeper.engine.state import ENEMIES
from roundkeeper.engine.words import counted, identity, look_up
from roundkeeper.files import Encounter, InvalidFile, encounter_from_data
from roundkeeper.files.locating import Models, label_at, models_under
from roundkeeper.files.problems import Path

MOST_STEPS = 20
_FEWEST_TO_ADD = 8
_MOST_BUNCHES = 12
"""An entry of more copies than this has them changed several at a time."""
_MOST_TRIMS, _STEPS_OF_TRIM, _TRIMS_IN_A_WHOLE = 16, 6, 40
"""A trim is a point, or a fortieth of a large number. Together they go no further than so many steps."""

Entry = dict[str, Any]


@dataclass(frozen=True)
class Change:
    enemy: str
    key: str
    """With dots between the keys and names that lead to it. A `count` of 0 removes the enemy."""
    before: Any
    after: Any
    label: str = field(default="", compare=False)
    """The key in the words of the forms."""
    copies: int | None = None
    """How many of the entry's copies it is for, unless it is for all."""

    def __str__(self) -> str:
        if self.key == "count" and not self.after:
            return f"{self.enemy}: removed"
        some = "" if self.copies is None else f" ({counted(self.copies, 'copy', 'copies')})"
        return f"{self.enemy}{some}: {self.label} from {self.before} to {self.after}"


@dataclass(frozen=True)
class Lineup:
    encounter: Encounter
    entries: list[list[Entry]]
    """What becomes of each entry under the original's `enemies:`: none, one, or several if copies differ."""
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


def _change(enemy: Any, before: Any, after: Any, path: Path) -> Change:
    models: Models = (type(enemy),)
    words, labels = [], []
    for step in path:
        if isinstance(step, int) and not isinstance(after[step], dict):
            break
        before, after = before.get(step) if isinstance(step, str) else before[step], after[step]
        words.append(step if isinstance(step, str) else str(after.get("name", step)))
        labels.append(label_at(models, step) if isinstance(step, str) else words[-1])
        models = models_under(models, step) if isinstance(step, str) else models
    # The outermost is only the heading under which a form shows the rest.
    return Change(enemy.name, ".".join(words), before, after, ", ".join(labels[1:] or labels))


class _Group(NamedTuple):
    """Copies that are alike."""

    copies: int
    values: Entry


def _changes(enemy: Any, present: Entry, groups: list[_Group]) -> Iterator[Change]:
    total, found = sum(group.copies for group in groups), Counter[str]()
    changes: dict[str, Change] = {}
    for copies, values in groups or [_Group(0, {})]:
        before = enemy.as_dice({"count": enemy.count} | present)
        after = enemy.as_dice({"count": total} | values)
        made = [_change(enemy, before, after, path) for path in differences(before, after)]
        changes |= (named := {repr(change): change for change in made})
        found.update(dict.fromkeys(named, copies))
    for name, change in sorted(changes.items(), key=lambda pair: found[pair[0]] != total):
        yield change if found[name] == total else replace(change, copies=found[name])


def _shares(amount: int, takers: int) -> list[int]:
    each, spare = divmod(abs(amount), takers or 1)
    return [(each + (place < spare)) * (1 if amount > 0 else -1) for place in range(takers)]


class Lineups:
    def __init__(self, encounter: Encounter, keep: Sequence[str] = (), only: str | None = None) -> None:
        """The enemies named in `keep` stay as they are."""
        self._encounter = encounter
        self._enemies = enemies = encounter.sheet.enemies
        kept = {identity(look_up(name, [enemy.name for enemy in enemies], "enemy")) for name in keep}
        self._free = [index for index, enemy in enumerate(enemies) if identity(enemy.name) not in kept]
        ruled = [encounter.game.under_house_rules(encounter.sheet, enemy) for enemy in enemies]
        self._strengthen = cache(lambda index, steps: encounter.game.strengthen(ruled[index], steps))
        self._scalable = [index for index in self._free if only != "number" and self._strengthen(index, 0)]
        # Where there is a rank and file, those who are one of a kind stay so.
        self._multiplying = [index for index in self._free if enemies[index].count > 1] or self._free
        self._plans: dict[str, Plan] = {repr(self._groups(Plan())): Plan()}

        headcount = sum(enemies[index].count for index in self._free)
        self._numbers = range(len(self._free) - headcount, max(_FEWEST_TO_ADD, 2 * headcount) + 1)
        """Those that leave at least one of every enemy."""
        self.culls = range(self._numbers.start - 1, -headcount - bool(kept), -1)
        """Those that remove whole entries, as a last resort."""
        self.adjustable, self.scalable = bool(self._free), bool(self._scalable)

    def _counts(self, number: int) -> list[int]:
        counts: list[int] = [enemy.count for enemy in self._enemies]
        for added in range(number):
            counts[self._multiplying[added % len(self._multiplying)]] += 1
        for _ in range(-number):
            counts[max(reversed(self._free), key=counts.__getitem__)] -= 1
        return counts

    def _bunches(self, counts: list[int]) -> list[tuple[int, int]]:
        """Who takes a step at a time, as an entry and a number of its copies. Those with fewest go first."""
        bunches = []
        for index in sorted(self._scalable, key=counts.__getitem__):
            count = counts[index]
            parts = 1 if COUNT in self._enemies[index].unrolled() else _MOST_BUNCHES
            size = ceil(count / parts) or 1
            bunches += [(index, min(size, count - first)) for first in range(0, count, size)]
        return bunches

    def _values(self, index: int, steps: int, trim: int) -> Entry:
        values: Entry = self._strengthen(index, steps)
        if not trim:
            return values
        key, now = next(iter(values.items()))
        far = self._strengthen(index, steps + _STEPS_OF_TRIM * (1 if trim > 0 else -1))[key]
        if type(now) is not int or type(far) is not int:
            return values | {key: self._strengthen(index, steps + trim)[key]}
        points = min(abs(trim) * max(1, abs(now) // _TRIMS_IN_A_WHOLE), abs(far - now))
        return values | {key: now + (points if far > now else -points)}

    def _groups(self, plan: Plan) -> list[list[_Group]]:
        """For each entry. The copies that are changed most come last, and so have the highest numbers."""
        counts = self._counts(plan.number)
        bunches = self._bunches(counts)
        shares = zip(
            bunches, _shares(plan.strength, len(bunches)), _shares(plan.trim, len(bunches)), strict=True
        )
        entries: list[list[_Group]] = [[] for _ in counts]
        for (index, copies), steps, trim in shares:
            groups, values = entries[index], self._values(index, steps, trim)
            alike = [groups.pop(place).copies for place, one in enumerate(groups) if one.values == values]
            groups.insert(0, _Group(copies + sum(alike), values))
        return [
            groups or [_Group(count, {})] * bool(count) for groups, count in zip(entries, counts, strict=True)
        ]

    def ladder(self, plan: Plan, lever: Lever) -> list[Plan]:
        """The plans that differ from it in this, from the least up. A line-up always has the same plan."""
        most = len(self._bunches(self._counts(plan.number))) * (
            _MOST_TRIMS if lever == "trim" else MOST_STEPS
        )
        settings = self._numbers if lever == "number" else range(-most, most + 1)
        named = {repr(self._groups(plan)): plan}
        rungs = {to: repr(self._groups(plan.moved(lever, to))) for to in settings}
        for to in sorted(rungs, key=abs):
            named.setdefault(rungs[to], plan.moved(lever, to))
        return list(dict.fromkeys(self._plans.setdefault(key, named[key]) for key in rungs.values()))

    def clutter(self, plan: Plan) -> int:
        return sum(len(groups[1:]) for groups in self._groups(plan))

    def build(self, plan: Plan) -> Lineup | None:
        """None if the game would refuse it, as when there is no more room on the map."""
        entries: list[list[Entry]] = []
        changes: list[Change] = []
        for index, (enemy, groups) in enumerate(zip(self._enemies, self._groups(plan), strict=True)):
            present = self._strengthen(index, 0)
            written, before = enemy.as_written(), enemy.as_dice({"count": enemy.count} | present)
            wanted = [enemy.as_dice({"count": copies} | values) for copies, values in groups]
            entries.append([_merged(written, before, after) for after in wanted])
            changes += _changes(enemy, present, groups)
        data = self._encounter.sheet.as_written() | {ENEMIES: [entry for parts in entries for entry in parts]}
        try:
            return Lineup(
                replace(encounter_from_data(data), pictures=self._encounter.pictures), entries, changes
            )
        except InvalidFile:
            return None
