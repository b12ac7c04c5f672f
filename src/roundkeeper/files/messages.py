"""pydantic's errors, in plain words."""

from collections.abc import Mapping
from typing import Any

from roundkeeper.engine.sheets import BadKey
from roundkeeper.engine.words import counted
from roundkeeper.files.problems import Path, quoted

_BRANCHES = ("int", "constrained-int", "constrained-str", "bool")
_WORDINGS = {
    "int_parsing int_type int_from_float": "{key} should be a whole number, not {value}.",
    "int_parsing_size": "{key} is far too large.",
    "finite_number float_parsing float_type": "{key} should be a number, not {value}.",
    "bool_parsing bool_type": "{key} should be yes or no, not {value}.",
    "model_type model_attributes_type dict_type": (
        "{key} should hold keys with values, like {{key: value}}, not {value}."
    ),
    "list_type tuple_type": "{key} should be a list, like [one, two], not {value}.",
    "string_type": "{key} should be text, not {value}. Put text with ': ', '[' or '{{' in it in quotes.",
    "string_too_short": "{key} cannot be empty.",
    "string_too_long": "{key} is longer than the limit of {max_length} characters.",
    "too_long": "{key} has more than the limit of {max_length} entries.",
    "greater_than_equal": "{key} must be at least {ge}, not {value}.",
    "greater_than": "{key} must be more than {gt}, not {value}.",
    "less_than_equal": "{key} must be at most {le}, not {value}.",
    "less_than": "{key} must be less than {lt}, not {value}.",
    "literal_error enum": "{key} should be {expected}, not {value}.",
    "extra_forbidden": "There is no key {key} here.",
}
_TEMPLATES = {kind: words for kinds, words in _WORDINGS.items() for kind in kinds.split()}


def error_path(error: Mapping[str, Any]) -> Path:
    """Without the steps by which pydantic names a union's branch or a mapping's key."""
    return tuple(
        step
        for index, step in enumerate(error["loc"], start=1)
        if isinstance(step, int)
        or not (step.endswith("]") or step in _BRANCHES)
        or (index == len(error["loc"]) and error["type"] == "extra_forbidden")
    )


def plain_words(error: Mapping[str, Any], owner: str) -> str:
    """`owner` is the name of the entry in which the error lies, if it has one."""
    kind, value, context = error["type"], error["input"], error.get("ctx", {})
    key = _subject(error_path(error))
    if isinstance(value, BadKey):
        return value.message
    if kind == "missing" and error_path(error) == ("party",):
        return f"{key} is missing. It can be left out only where a campaign is named."
    if kind == "missing":
        return f"{key} is missing{f' from {owner}' if owner else ''}."
    if kind in ("value_error", "assertion_error"):
        return str(context["error"])
    if kind == "too_short":
        return f"{key} needs at least {counted(context['min_length'], 'entry', 'entries')}."
    if kind in _TEMPLATES:
        return _TEMPLATES[kind].format_map({**context, "key": key, "value": _described(value)})
    return f"{key} cannot be {_described(value)}. {error['msg']}."


def _subject(path: Path) -> str:
    keys = [step for step in path if isinstance(step, str)]
    if not keys:
        return "This"
    return f"Each entry of {quoted(keys[-1])}" if isinstance(path[-1], int) else quoted(keys[-1])


def _described(value: Any) -> str:
    if isinstance(value, dict):
        return "keys with values"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, int) and value.bit_length() > 64:
        return "such a long number"
    if value is None or value == "":
        return "empty"
    text = str(value)
    return text if text.lstrip("-").isdigit() and len(text) < 20 else quoted(text)
