"""The commands that work at every question, with what `help` and completion say of each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from roundkeeper.bots.catalogue import TACTICS
from roundkeeper.cli.parsing import controls, edits
from roundkeeper.cli.parsing.intents import AddNote, Intent, ReopenRoll, Show, Steer
from roundkeeper.cli.parsing.lines import Usage, number, quoted, skip
from roundkeeper.cli.parsing.rolls import read_roll_change
from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.engine.errors import Malformed, NotFound
from roundkeeper.live.controls import ASK, AUTO
from roundkeeper.live.past_rolls import past_rolls
from roundkeeper.live.post.markup import STYLES

Reader = Callable[[Scene, list[str]], Intent]
Vocabulary = Callable[[Scene], list[str]]

LOOKING, EDITING, CONTROLLING, STEERING = "Looking", "The GM's edits", "Who answers", "The fight"


@dataclass(frozen=True)
class Command:
    section: str
    name: str
    arguments: str
    summary: str
    read: Reader
    aliases: tuple[str, ...] = ()
    vocabulary: Vocabulary = lambda scene: []
    """What completion offers after it."""

    @property
    def usage(self) -> str:
        return f"{self.name} {self.arguments}".strip()

    @property
    def stands_alone(self) -> bool:
        """Typed alone it is this command, even if an option has the same name."""
        return self.section in (LOOKING, STEERING) and not self.arguments.partition("[")[0]


def _count(words: list[str]) -> int:
    count = number(words[0]) if len(words) == 1 else None
    if words and (count is None or count < 1):
        raise Usage(f"There is no use for {quoted(words)}.")
    return count or 0


def _steer(verb: Any, scene: Scene, words: list[str]) -> Intent:
    if words and verb not in ("undo", "redo"):
        raise Usage(f"There is no use for {quoted(words)}.")
    return Steer(verb, _count(words) or 1)


def _show(what: Any, scene: Scene, words: list[str]) -> Intent:
    return Show(what, " ".join(words))


def _log(scene: Scene, words: list[str]) -> Intent:
    return Show("log", "all" if words == ["all"] else str(_count(words) or ""))


def _overrule(scene: Scene, words: list[str]) -> Intent:
    rolls, place = past_rolls(scene.fight), _count(words)
    if not rolls:
        raise NotFound("The program has rolled nothing since a person last acted. `undo` goes further back.")
    if place > len(rolls):
        raise NotFound(f"There is no roll {place}. `overrule` lists them.")
    return ReopenRoll(rolls[place - 1].id) if place else Show("rolls")


def _sheet(scene: Scene, words: list[str]) -> Intent:
    asked = scene.question.who if scene.question else ""
    return Show("sheet", asked if asked and not words else scene.people.one(words))


def _note(public: bool, scene: Scene, words: list[str]) -> Intent:
    if not words:
        raise Usage("That needs some text.")
    return AddNote(" ".join(words), public)


def _end(scene: Scene, words: list[str]) -> Intent:
    if not words:
        first = "Answer the open question before ending the turn. " if scene.question and scene.actor else ""
        raise Malformed(f"{first}`end fight` ends the fight, and `clear EFFECT on WHO` an effect.")
    if edits.endings(scene).matching(words):
        return edits.end_fight(scene, words)
    return edits.end_effect(scene, skip(words, "effect"))


def _people(scene: Scene) -> list[str]:
    return [scene.short(card.name) for card in scene.view.cards]


def _with_people(more: Vocabulary) -> Vocabulary:
    return lambda scene: [*_people(scene), *more(scene)]


def _values(scene: Scene) -> list[str]:
    someone_of_each_side = {card.side: card.id for card in scene.view.cards}.values()
    return [value.key for who in ("", *someone_of_each_side) for value in edits.values(scene, who)]


def _scopes(*more: str) -> Vocabulary:
    return _with_people(lambda scene: ["party", "enemies", "all", *more])


def _about(kind: Any, name: str, summary: str, *aliases: str) -> Command:
    return Command(EDITING, name, "WHO", summary, partial(edits.to_someone, kind), aliases, _people)


_VALUES = _with_people(_values)
_EFFECTS = _with_people(lambda scene: edits.effects(scene).names())
_TOPICS = _with_people(lambda scene: ["party", "enemies", "all", *controls.topics(scene).names()])

COMMANDS: tuple[Command, ...] = (
    Command(
        LOOKING, "options", "[ACTION]", "every option, and why any is not allowed", partial(_show, "options")
    ),
    Command(
        LOOKING, "odds", "[ACTION]", "the chance of each option, by what is spent", partial(_show, "odds")
    ),
    Command(
        LOOKING,
        "board",
        "[SQUARE|WHO]",
        "the whole board, everyone, and what else is known",
        partial(_show, "board"),
        ("map", "status"),
    ),
    Command(LOOKING, "sheet", "[WHO]", "someone's scores, powers and items", _sheet, ("who",), _people),
    Command(LOOKING, "log", "[N|all]", "the last lines, with their rules and arithmetic", _log),
    Command(
        LOOKING,
        "why",
        "[RULE]",
        "a rule, by id or title; alone, those just applied",
        partial(_show, "rule"),
        ("rule", "rules"),
        lambda scene: list(scene.game.rules),
    ),
    Command(
        LOOKING,
        "post",
        "[STYLE]",
        "the round as players may read it, to paste",
        partial(_show, "post"),
        (),
        lambda scene: list(STYLES),
    ),
    Command(
        LOOKING,
        "help",
        "[COMMAND]",
        "this list, or more on one command",
        partial(_show, "help"),
        ("?",),
        lambda scene: [command.name for command in COMMANDS],
    ),
    Command(
        EDITING,
        "set",
        "[WHO] VALUE N",
        "set a number; `set WHO` or `set` lists them",
        edits.set_value,
        (),
        _VALUES,
    ),
    Command(
        EDITING,
        "change",
        "[WHO] VALUE +N",
        "add to a number, or with -N take away",
        edits.change_value,
        (),
        _VALUES,
    ),
    Command(
        EDITING,
        "damage",
        "WHO N",
        "take away health, past any defence",
        partial(edits.change_health, -1),
        (),
        _people,
    ),
    Command(EDITING, "heal", "WHO N", "give health back", partial(edits.change_health, 1), (), _people),
    Command(
        EDITING,
        "add",
        "[N] NAME|{YAML}",
        "bring in a copy, a profile or a new sheet",
        edits.add,
        (),
        lambda scene: [*edits.newcomers(scene).names(), "hidden", "party"],
    ),
    _about("remove", "remove", "take someone out for good"),
    _about("hide", "hide", "out of sight and out of the order"),
    _about("reveal", "reveal", "bring in someone hidden"),
    _about("show-numbers", "show numbers", "let players see an enemy's numbers"),
    _about("hide-numbers", "hide numbers", "make them secret again"),
    Command(EDITING, "rename", "WHO to NAME", "give a new name", edits.rename, (), _people),
    Command(
        EDITING,
        "place",
        "WHO at K5|N",
        "put on a square, or Nth from the front",
        edits.place,
        ("move", "put"),
        _with_people(lambda scene: [thing.name for thing in scene.things]),
    ),
    _about("extra-turn", "extra turn", "a turn right after this one", "extra"),
    Command(EDITING, "apply", "EFFECT to WHO", "start an effect", edits.apply, (), _EFFECTS),
    Command(EDITING, "clear", "EFFECT on WHO", "end an effect", _end, ("end effect", "end"), _EFFECTS),
    Command(
        EDITING,
        "check",
        "WHO NAME [TARGET]",
        "call for a check",
        edits.call_check,
        (),
        _with_people(lambda scene: edits.checks(scene).names()),
    ),
    Command(
        EDITING,
        "roll",
        "[WHO] TERM N",
        "change an open roll, or give `result hit`",
        read_roll_change,
        (),
        lambda scene: ["result", *(term.name for one in scene.questions for term in one.terms)],
    ),
    Command(EDITING, "overrule", "[N]", "list the program's last rolls, or open one again", _overrule),
    Command(
        EDITING,
        "end fight",
        "[OUTCOME]",
        "end it: party, enemies or draw",
        edits.end_fight,
        ("end the fight",),
        lambda scene: edits.endings(scene).names(),
    ),
    Command(
        CONTROLLING,
        "bot",
        "WHO [TACTICS|off]",
        "let a bot play; `bot` shows who answers",
        controls.bots,
        ("bots",),
        _scopes(*TACTICS, "off"),
    ),
    Command(
        CONTROLLING,
        "dice",
        "WHO real|program",
        "whose dice are real",
        controls.dice,
        (),
        _scopes("real", "program"),
    ),
    Command(
        CONTROLLING,
        "ask",
        "[WHO] TOPIC",
        "be asked a routine question; `ask` lists topics",
        partial(controls.order, ASK),
        ("orders",),
        _TOPICS,
    ),
    Command(
        CONTROLLING,
        "auto",
        "[WHO] TOPIC [ACTION]",
        "let it answer itself",
        partial(controls.order, AUTO),
        (),
        _TOPICS,
    ),
    Command(STEERING, "note", "TEXT", "a line in the log for the GM alone", partial(_note, False)),
    Command(STEERING, "say", "TEXT", "a line in the log for everyone", partial(_note, True)),
    Command(STEERING, "undo", "[N]", "take back the last thing that a person did", partial(_steer, "undo")),
    Command(STEERING, "redo", "[N]", "put it back", partial(_steer, "redo")),
    Command(STEERING, "go", "", "let bots play on after an undo", partial(_steer, "go")),
    Command(STEERING, "back", "", "drop an answer that is half given", partial(_steer, "back"), ("cancel",)),
    Command(
        STEERING, "quit", "", "leave; everything is saved already", partial(_steer, "quit"), ("exit", "q")
    ),
)

BY_PHRASE = {phrase: command for command in COMMANDS for phrase in (command.name, *command.aliases)}

EXAMPLES = {
    "options": ["options attack"],
    "why": ["why", "why P12", "why lock out"],
    "set": ["set mara pt 3", "set et 5"],
    "change": ["change crawler 2 health -1"],
    "add": ["add 2 crawlers at K5", "add lesser hidden as Lurker", "add {name: Ogre, type: normal} to party"],
    "place": ["place mara at K5", "place wick 1", "place kite at back in Rivals"],
    "apply": ["apply braced to mara", "apply lingering 2 to wick for 3 turns"],
    "check": ["check mara agi", "check mara agi tn 7 with 3 dice"],
    "roll": ["roll tn 7", "roll idris dice 4", "roll result hit"],
    "bot": ["bot enemies", "bot crawler, timetable look-ahead", "bot all off"],
    "dice": ["dice party real", "dice mara program"],
    "ask": ["ask mara keep-initiative"],
    "auto": ["auto initiative", "auto mara reroll keep"],
}
