"""What each word in capitals stands for in the forms of commands."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from roundkeeper.bots.catalogue import DEFAULT, tactics_of
from roundkeeper.engine.views import LineBoard
from roundkeeper.engine.words import fold
from roundkeeper.live.controls import NO_BOT
from roundkeeper.live.edits import effect_names, outcomes
from roundkeeper.text import conditions, controls, edits
from roundkeeper.text.grammar import NUMBER, SQUARE, TEXT, Slot, literal, naming
from roundkeeper.text.groups import several_slot
from roundkeeper.text.lines import MOST_WORDS, number, plain
from roundkeeper.text.names import Names
from roundkeeper.text.scene import Scene

_LONGEST_NAME = 40
_LONGEST_WOUND = 8
_DICE = re.compile(r"[0-9]+d[0-9]+([+-][0-9]+)?")
_NEEDS_NUMBER = "That needs a number."


def _one_of(meanings: Mapping[str, object], problem: str, *offers: str) -> Slot:
    by_fold = {fold(word): meaning for word, meaning in meanings.items()}
    return literal(lambda text: by_fold.get(fold(plain(text))), problem, 2, offers)


def _tactics(scene: Scene) -> Slot:
    names = [*tactics_of(scene.game), NO_BOT]
    return _one_of({"on": DEFAULT} | {name: name for name in names}, "Say how.", *names)


def _someone(scene: Scene, names: Names[str]) -> Slot:
    return replace(naming(names), offers=[scene.short(name) for name in names.names()])


def _tidied(slot: Slot, suffixes: tuple[str, ...]) -> Slot:
    """The same, but for a suffix that keeps its last word from fitting."""

    def tidy(words: list[str]) -> list[str]:
        cut = ([*words[:-1], last.removesuffix(suffix)] for last in words[-1:] for suffix in suffixes)
        return next((one for one in (words, *cut) if slot.fits(one)), words)

    return replace(slot, fits=lambda words: slot.fits(tidy(words)), read=lambda words: slot.read(tidy(words)))


def _value(scene: Scene) -> Slot:
    """Anybody's. The words are passed on as they are, for whose it is decides what they mean."""
    known = {value.key: value for who in ("", *scene.cards) for value in edits.values(scene, who)}
    return replace(naming(edits.value_names(known.values())), read=list)


def _effect(scene: Scene) -> Slot:
    editor = scene.game.editor
    names = Names.of("effect", editor.effects(scene.state))
    return Slot(names.matching, names.one, editor.offered_effects(scene.state))


def _place(scene: Scene) -> Slot:
    if isinstance(scene.view.board, LineBoard):
        ends = {"front": 1, "back": len(scene.cards)}
        return literal(lambda word: ends.get(plain(word), number(word)), _NEEDS_NUMBER, offers=list(ends))
    return SQUARE if scene.view.board else literal(lambda word: None, "This fight has no map.")


def _name_without_joint(text: str) -> str | None:
    """In `rename rat 7 to Tom`, the new name is not `7 to Tom` just because there is no seventh rat."""
    return None if {"to", "as"} & set(map(plain, text.split()[:-1])) else text


_FIXED = {
    **dict.fromkeys(["N", "LEVEL", "TURNS", "TARGET", "DICE"], NUMBER),
    "SIGNED": literal(lambda word: None if word[0].isdigit() else number(word), _NEEDS_NUMBER),
    "EQUALS": literal(lambda word: number(word[1:]) if plain(word[0]) == "=" else None, _NEEDS_NUMBER),
    "COUNT": literal(lambda word: max(0, number(word) or 0) or None, _NEEDS_NUMBER),
    "COPIES": literal(lambda word: word if _DICE.fullmatch(plain(word)) else number(word), _NEEDS_NUMBER),
    "SQUARE": SQUARE,
    "TEXT": TEXT,
    "AREAS": literal(edits.areas, "That needs squares: C4, C4-H9 or all.", MOST_WORDS, ["all"]),
    "NAME": literal(str, "That needs a name.", _LONGEST_NAME),
    "BARENAME": literal(_name_without_joint, "That needs a new name.", _LONGEST_NAME),
    "SHEET": literal(lambda word: word if word.startswith("{") else None, "That needs a sheet."),
    "CONDITION": literal(conditions.read_name, "That needs a name.", 6),
    "CHANGES": literal(conditions.read_changes, "That needs a change, like `attack +1`.", 30),
    "HIDDEN": _one_of({"hidden": True}, "Say `hidden`.", "hidden"),
    "SIDE": _one_of(edits.SIDES, "Say `party` or `enemies`.", "party"),
    "KIND": _one_of(controls.DICE_KINDS, "Say `real` or `program`.", "real", "program"),
}
_BY_SCENE: dict[str, Callable[[Scene], Slot]] = {
    "WHO": lambda scene: _someone(scene, scene.people),
    "WHOM": several_slot,
    **dict.fromkeys(
        ["OWNER", "FOLLOWED", "AWAITED", "OUTLASTED"],
        lambda scene: _tidied(_someone(scene, scene.people), ("'s", "\u2019s")),
    ),
    "ENDING": lambda scene: naming(Names.of("effect", effect_names(scene.game, scene.state))),
    "TOKEN": lambda scene: _someone(scene, scene.tokens),
    "SCOPES": controls.scopes_slot,
    "NEWCOMER": lambda scene: _tidied(naming(edits.newcomers(scene)), ("s",)),
    "TACTICS": _tactics,
    "HEALTH": lambda scene: literal(
        partial(edits.read_health, scene.game.editor.health_words()), _NEEDS_NUMBER, _LONGEST_WOUND
    ),
    "VALUE": _value,
    "PLACE": _place,
    "EFFECT": _effect,
    "CHECK": lambda scene: naming(Names.of("check", scene.game.editor.checks(scene.state))),
    "OUTCOME": lambda scene: naming(Names.of("outcome", outcomes(scene.game, scene.state))),
    "TOPIC": lambda scene: naming(
        Names("topic", [(topic.key, topic.key, [topic.label]) for topic in scene.game.topics])
    ),
}


def slot(scene: Scene, name: str) -> Slot:
    return _FIXED.get(name) or _BY_SCENE[name](scene)
