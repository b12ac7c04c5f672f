"""The docstrings under a model's fields, which Python does not keep.

pydantic can read them too, but only as each class is made: that took a sixth of the time of `check`, and
only schemas and the rule reference want them.
"""

import ast
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest


def field_docstrings(model: type) -> dict[str, str]:
    """By the field's name, with those that it inherits. A field that has none has an empty one."""
    found: dict[str, str] = {}
    for base in reversed(model.__mro__):
        found |= _by_class(base.__module__).get(base.__name__, {})
    return found


@cache
def _by_class(module: str) -> dict[str, dict[str, str]]:
    try:
        tree = ast.parse(inspect.getsource(sys.modules[module]))
    except (KeyError, OSError, TypeError):  # It is built in, or was typed at a prompt.
        return {}
    return {node.name: dict(_fields(node)) for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}


def _fields(definition: ast.ClassDef) -> Iterator[tuple[str, str]]:
    for statement, following in zip_longest(definition.body, definition.body[1:]):
        if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
            match following:
                case ast.Expr(ast.Constant(str(words))):
                    yield statement.target.id, inspect.cleandoc(words)
                case _:
                    yield statement.target.id, ""
