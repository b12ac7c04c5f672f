"""A file's values, each knowing where it was written."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from roundkeeper.engine.words import fold, identity, meant
from roundkeeper.files import limits
from roundkeeper.files.problems import FileProblem, Path, quoted, refusal

folded = lru_cache(maxsize=4096)(fold)
"""For keys, which are short and are compared again and again."""


@dataclass(slots=True, eq=False)
class Node:
    value: Any
    """A dict of nodes by key as written, a list of nodes, or a scalar."""
    file: str
    line: int | None = None
    """Of its key, if it has one."""
    position: int = 0
    """In its list, as written."""

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.plain() for child in self.value]
        return self.value

    def key(self, name: str) -> str | None:
        """How this mapping spells a key."""
        wanted = folded(name)
        keys = self.value if isinstance(self.value, dict) else ()
        return next(iter(meant(name.strip(), [key for key in keys if folded(key) == wanted])), None)

    def get(self, name: str) -> "Node | None":
        """A key with no value counts as left out."""
        key = self.key(name)
        return None if key is None or self.value[key].value is None else self.value[key]

    def pop(self, name: str) -> "Node | None":
        child = self.get(name)
        if isinstance(self.value, dict):
            self.value.pop(self.key(name), None)
        return child

    def put(self, name: str, child: "Node") -> None:
        self.value[self.key(name) or name] = child

    def items(self) -> list["Node"]:
        """A list's items, where a lone value stands for a list of one."""
        return self.value if isinstance(self.value, list) else [self]

    def problem(self, path: Path, message: str, warning: bool = False) -> FileProblem:
        return FileProblem(self.file, self.line, path, message, warning)


class TreeBuilder:
    """Makes the nodes of one file, holding it to the limits as it goes."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.problems: list[FileProblem] = []
        self._values = 0
        self._characters = 0

    def within(self, number: int, limit: int, what: str, line: int | None) -> None:
        if number > limit:
            raise refusal(self.file, line, f"This is past the limit of {limit:,} {what}.")

    def node(self, value: Any, line: int | None, depth: int) -> Node:
        self._values += 1
        if isinstance(value, str):
            self._values += value.count(",") + value.count(";") + value.count("\n")
            self._characters += len(value)
            self.within(len(value), limits.LONGEST_VALUE, "characters in one value", line)
            self.within(self._characters, limits.LARGEST_FILE, "characters, with aliases expanded", line)
        self.within(depth, limits.DEEPEST_NESTING, "levels of nesting", line)
        self.within(self._values, limits.MOST_VALUES, "values, with aliases expanded", line)
        return Node(value, self.file, line)

    def copy(self, original: Node, line: int | None, depth: int) -> Node:
        """What an alias stands for. Its parts keep the lines on which they were written."""
        value = original.value
        node = self.node(value, line, depth)
        node.position = original.position
        if isinstance(value, dict):
            node.value = {key: self.copy(child, child.line, depth + 1) for key, child in value.items()}
        elif isinstance(value, list):
            node.value = [self.copy(child, child.line, depth + 1) for child in value]
        return node

    def mapping(self, pairs: list[tuple[str, Node]], path: Path) -> dict[str, Node]:
        """A repeat is a problem. A sheet finds its own keys repeated in other spellings."""
        first: dict[str, tuple[str, Node]] = {}
        for count, (key, child) in enumerate(pairs, start=1):
            self.within(count, limits.MOST_KEYS, "keys in one mapping", child.line)
            self.within(len(key), limits.LONGEST_KEY, "characters in a key", child.line)
            earlier_key, earlier = first.setdefault(identity(key), (key, child))
            if earlier is not child and len(self.problems) <= limits.MOST_PROBLEMS:
                where = f" on line {earlier.line}" if earlier.line else ""
                message = f"{quoted(key)} repeats the key {quoted(earlier_key)}{where}. Keep one of them."
                self.problems.append(child.problem((*path, key), message))
        return dict(first.values())

    def from_data(self, data: Any, path: Path = ()) -> Node:
        """Python values, which have no lines."""
        node = self.node(data, None, len(path))
        if isinstance(data, Mapping):
            pairs = [(str(key), self.from_data(value, (*path, str(key)))) for key, value in data.items()]
            node.value = self.mapping(pairs, path)
        elif isinstance(data, list | tuple):
            node.value = numbered([self.from_data(item, (*path, index)) for index, item in enumerate(data)])
        return node


def tree_of(data: Any, file: str = "", path: Path = ()) -> tuple[Node, list[FileProblem]]:
    """What `parse` gives for a file, for Python values."""
    builder = TreeBuilder(file)
    return builder.from_data(data, path), builder.problems


def numbered(items: list[Node]) -> list[Node]:
    for position, item in enumerate(items):
        item.position = position
    return items
