"""How an encounter's own keys go over those of its party and its house rules."""

from collections.abc import Mapping
from typing import Any

from roundkeeper.engine.words import identity
from roundkeeper.files.locating import Models, meaning, models_under
from roundkeeper.files.problems import InvalidFile
from roundkeeper.files.tree import Node, TreeBuilder


def merge_under(top: Node, base: Node, models: Models) -> None:
    """Add what `top` lacks, mapping by mapping. A list or a lone value hides the one beneath it."""
    if not isinstance(top.value, dict) or not isinstance(base.value, dict):
        return
    exact, beneath = {identity(key): key for key in top.value}, set(map(identity, base.value))
    keys = {meaning(models, key): key for key in top.value if identity(key) not in beneath}
    for key, child in base.value.items():
        own = exact.get(identity(key)) or keys.get(meaning(models, key), key)
        if own not in top.value or top.value[own].value is None:
            top.value[own] = child
        else:
            merge_under(top.value[own], child, models_under(models, key))


def merged(top: Mapping[str, Any], beneath: Mapping[str, Any]) -> dict[str, Any]:
    """`merge_under` for plain data, which is left as it is."""
    builder = TreeBuilder("")
    root, base = builder.from_data(top), builder.from_data(beneath)
    if builder.problems:
        raise InvalidFile(builder.problems)
    merge_under(root, base, ())
    both: dict[str, Any] = root.plain()
    return both
