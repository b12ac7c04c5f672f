"""Finds every problem at once: those of single values, and then those between the values that are sound."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from roundkeeper.engine.fields import few_guesses
from roundkeeper.engine.sheets import BadKey, Problem, Sheet
from roundkeeper.engine.words import fold
from roundkeeper.files.limits import MOST_PROBLEMS
from roundkeeper.files.locating import Place, locate
from roundkeeper.files.messages import error_path, plain_words
from roundkeeper.files.problems import FileProblem, InvalidFile, Path
from roundkeeper.files.stand_ins import StandIns
from roundkeeper.files.tree import Node

S = TypeVar("S", bound=Sheet)
_MOST_RETRIES = 12


def validate(
    root: Node, model: type[S], cross_check: Callable[[S], Iterable[Problem]], known: list[FileProblem]
) -> tuple[S, list[FileProblem]]:
    """The sheet and its warnings. `known` are the problems met in reading. The tree is used up."""
    validation = _Validation(root, model)
    with few_guesses():
        sheet = validation.sound_part()
        problems = [*known, *validation.problems]
        if sheet is not None:
            problems += validation.between_values(sheet, cross_check)
    if sheet is None or not all(problem.warning for problem in problems):
        raise invalid([problem for problem in problems if not problem.warning], root.file)
    return sheet, _in_order(problems, root.file)


def invalid(problems: list[FileProblem], file: str) -> InvalidFile:
    listed = _in_order(problems, file)
    if len(listed) > MOST_PROBLEMS:
        more = f"There are more problems than these {MOST_PROBLEMS}."
        listed[MOST_PROBLEMS:] = [FileProblem(file, None, (), more)]
    return InvalidFile(listed)


def _in_order(problems: list[FileProblem], file: str) -> list[FileProblem]:
    """Each once, though aliases may repeat it."""
    distinct: dict[str, FileProblem] = {}
    for problem in problems:
        distinct.setdefault(str(problem), problem)
    return sorted(distinct.values(), key=lambda one: (one.file != file, one.file, one.line or 0))


class _Validation(Generic[S]):
    """Replaces faulty values, or cuts them out, until the tree validates. It remembers what was cut."""

    def __init__(self, root: Node, model: type[S]) -> None:
        self.root = root
        self.model = model
        self.problems: list[FileProblem] = []
        self._cut_paths: list[Path] = []
        self._cut_names: set[str] = set()
        self._stand_ins = StandIns()

    def sound_part(self) -> S | None:
        for _ in range(_MOST_RETRIES):
            try:
                return self.model.model_validate(self.root.plain())
            except ValidationError as failure:
                errors = failure.errors(include_url=False)
            found = [
                (error, locate(self.root, self.model, error_path(error)))
                for error in errors[: 2 * MOST_PROBLEMS]
            ]
            if not self.problems:
                self._report(found)
            if len(errors) > MOST_PROBLEMS or any(len(place.trail) == 1 for _, place in found):
                break
            self._mend(found)
        return None

    def _mend(self, found: Sequence[tuple[Mapping[str, Any], Place]]) -> None:
        # A union has an error for each branch, and the first will do.
        firsts = {place.path: (error, place) for error, place in reversed(found)}
        for error, place in firsts.values():
            if error["type"] == "missing":
                mended = self._stand_ins.supply(place.node, str(place.path[-1]))
            else:
                mended = place.exact and self._stand_ins.replace(place.node, error)
            if not mended:
                stray = isinstance(error["input"], BadKey) and error["input"].meant is None
                self._cut(place, missed=not stray)

    def _report(self, found: Sequence[tuple[Mapping[str, Any], Place]]) -> None:
        misspelt = {
            (*place.path[:-1], error["input"].meant)
            for error, place in found
            if isinstance(error["input"], BadKey)
        }
        for error, place in found:
            if not (error["type"] == "missing" and place.path in misspelt):
                self.problems.append(place.node.problem(place.path, plain_words(error, _owner(place))))

    def _cut(self, place: Place, missed: bool) -> None:
        """`missed` unless it is a key that means nothing, on which nothing can lean."""
        parent, node = place.trail[-2:]
        if isinstance(parent.value, list):
            parent.value = [child for child in parent.value if child is not node]
        else:
            parent.value = {key: child for key, child in parent.value.items() if child is not node}
        if missed:
            self._cut_paths.append(place.path if place.exact else place.path[: len(place.trail) - 1])
            self._cut_names.update(fold(name) for name in _names(node, place))

    def between_values(self, sheet: S, cross_check: Callable[[S], Iterable[Problem]]) -> list[FileProblem]:
        """The problems that would be there whatever the faulty values were meant to be."""
        problems = list(self._placed(cross_check(sheet)))
        if not self._stand_ins.numbers or all(problem.warning for problem in problems):
            return problems
        self._stand_ins.raise_numbers()
        other = self.sound_part()
        lasting = set() if other is None else set(self._placed(cross_check(other)))
        return [problem for problem in problems if problem in lasting]

    def _placed(self, problems: Iterable[Problem]) -> Iterable[FileProblem]:
        errors = 0
        for problem in islice(problems, 50 * MOST_PROBLEMS):
            place = locate(self.root, self.model, problem.path)
            if not self._follows_from_a_fault(place, problem.message):
                yield place.node.problem(place.path, problem.message, problem.warning)
                errors += not problem.warning
            if errors > MOST_PROBLEMS:
                return

    def _follows_from_a_fault(self, place: Place, message: str) -> bool:
        """Whether the problem may be only that something faulty is no longer there."""
        path, quotes = place.path, message.split("'")[1::2]
        if place.node in self._stand_ins.numbers:
            return True
        if any(path[: len(cut)] == cut[: len(path)] for cut in self._cut_paths):
            return True
        # The keys of one entry lean on each other, as `needs_clues` does on `clues`.
        # A position stands alone, and so does a word that the message quotes from there.
        entry = _entry_of(path)
        written = place.node.value if isinstance(place.node.value, str) else ""
        alone = path[-1:] == ("at",) or any(word in written for word in quotes[:1])
        if entry and not alone and any(entry == _entry_of(cut) for cut in self._cut_paths):
            return True
        return any(fold(name) in self._cut_names for name in quotes)


def _entry_of(path: Path) -> Path:
    """The path of the mapping that holds the last key."""
    keys = [index for index, step in enumerate(path) if isinstance(step, str)]
    return path[: keys[-1]] if keys else ()


def _owner(place: Place) -> str:
    """The name of the innermost entry on the way to a place."""
    names = (node.get("name") for node in reversed(place.trail))
    return next((name.value[:80] for name in names if name and isinstance(name.value, str)), "")


def _names(node: Node, place: Place) -> list[str]:
    """What other parts of the file may call a value and the values in it."""
    names = [step for step in place.path if isinstance(step, str)]
    if isinstance(node.value, dict):
        names += node.value
    for item in node.items():
        name = item.get("name")
        if name is not None and isinstance(name.value, str):
            names.append(name.value)
    return names
