"""Values that take the place of faulty or missing ones, so that the rest of their entry can be checked."""

from collections.abc import Mapping
from typing import Any

from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.files.tree import Node

_BOUNDS = {"greater_than_equal": "ge", "less_than_equal": "le"}
_OF_NUMBERS = (*_BOUNDS, "int_parsing", "int_parsing_size", "int_type", "int_from_float")


class StandIns:
    """A number is the lowest allowed, and then the highest. What is wrong at both is not its doing."""

    def __init__(self) -> None:
        self.numbers: set[Node] = set()
        self._supplied: dict[tuple[Node, str], Node] = {}

    def supply(self, entry: Node, key: str) -> bool:
        """For a key that is missing. False if nothing that was tried there would do."""
        if (entry, key) in self._supplied or not isinstance(entry.value, dict):
            return False
        node = self._supplied[entry, key] = Node(-LARGEST_NUMBER, entry.file, entry.line)
        if key == "name":
            node.value = "This entry"
        else:
            self.numbers.add(node)
        entry.put(key, node)
        return True

    def replace(self, node: Node, error: Mapping[str, Any]) -> bool:
        """For a value that was refused, perhaps a stand-in itself. False if there is nothing more to try."""
        if node not in self.numbers:
            if error["type"] not in _OF_NUMBERS:
                return False
            node.value = -LARGEST_NUMBER
            self.numbers.add(node)
        elif error["type"] in _BOUNDS:
            node.value = error["ctx"][_BOUNDS[error["type"]]]
        else:
            self.numbers.remove(node)
            if node not in self._supplied.values():
                return False
            node.value = {}  # What is missing is no number, so it may be a sheet of them.
        return True

    def raise_numbers(self) -> None:
        for node in self.numbers:
            node.value = LARGEST_NUMBER
