"""Which number picks which options."""

from roundkeeper.engine.options import Option
from roundkeeper.live.prompts import OpenQuestion

_MOST_LISTED_SINGLY = 9


def available(options: list[Option]) -> list[Option]:
    return [option for option in options if option.refusal is None]


def by_action(options: list[Option]) -> list[list[Option]]:
    groups: dict[str, list[Option]] = {}
    for option in options:
        groups.setdefault(option.action, []).append(option)
    return list(groups.values())


def menu(question: OpenQuestion) -> list[list[Option]]:
    """What 1, 2, 3... stand for: an action with all its targets, or in a small question a single option."""
    options = available(question.options)
    groups = by_action(options)
    if len(groups) == 1 or (not question.turn and len(options) <= _MOST_LISTED_SINGLY):
        return [[option] for option in options]
    return groups


def full_label(option: Option) -> str:
    named = not option.target_label or option.target_label in option.label
    return option.label if named else f"{option.label}: {option.target_label}"
