"""The commands that work at every question. `grammar` says how to read a form, and `slots` what is in it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from roundkeeper.engine.errors import Malformed, NotFound
from roundkeeper.engine.views import Viewer
from roundkeeper.live.commands.rulings import AddNote, MakeEdit, ReopenRoll
from roundkeeper.live.controls import ASK, AUTO, NO_BOT
from roundkeeper.live.errors import Forbidden
from roundkeeper.live.past_rolls import past_rolls
from roundkeeper.live.records import Edit, EditKind
from roundkeeper.text import clues, conditions, controls, edits
from roundkeeper.text.free_rolls import free_roll, read_roll
from roundkeeper.text.grammar import match, slots_in
from roundkeeper.text.intents import Intent, Show, Steer
from roundkeeper.text.lines import Usage, plain
from roundkeeper.text.posts.markup import STYLES
from roundkeeper.text.scene import Scene
from roundkeeper.text.slots import slot

Forms = dict[str, Callable[..., Intent | Edit]]
"""Each form, with the function that is given the scene and its slots."""


@dataclass(frozen=True, eq=False)
class Verb:
    usage: str
    summary: str
    forms: Forms
    aliases: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return re.split(" (?=[^a-z])", self.usage)[0]

    @property
    def stands_alone(self) -> bool:
        """Typed alone it is this command, even if an option has the same name."""
        return self in LOOKING or (self in STEERING and not any("TEXT" in form for form in self.forms))

    def open_to(self, viewer: Viewer) -> bool:
        for_players = self in CONTROLLING or self.name in ("undo", "back", "roll", "secret roll")
        return viewer.gm or self in LOOKING or self.name == "quit" or (for_players and bool(viewer.holds))

    def read(self, scene: Scene, words: list[str]) -> Intent:
        if not self.open_to(scene.viewer):
            raise Forbidden(f"`{self.name}` is not for this seat. `help` lists what is.")
        try:
            form, said = match(self.forms, words, partial(slot, scene))
            meant = self.forms[form](scene, **said)
        except Usage as error:
            raise Malformed(f"{error} Write it as `{self.usage}`.") from None
        return MakeEdit(meant) if isinstance(meant, Edit) else meant

    def vocabulary(self, scene: Scene) -> list[str]:
        """What completion offers after it."""
        if not self.open_to(scene.viewer):
            return []
        names = dict.fromkeys(name for form in self.forms for name in slots_in(form))
        return [word for name in names for word in slot(scene, name).offers] or {
            "why": list(scene.rules),
            "post": list(STYLES),
            "help": [command.name for command in commands_for(scene.viewer)],
            "roll": ["result", *(term.name for question in scene.questions for term in question.terms)],
        }.get(self.name, [])


def _show(what: Any, form: str = "[TEXT]") -> Forms:
    return {form: lambda scene, **about: Show(what, "".join(map(str, about.values())))}


def _steer(verb: Any, form: str = "") -> Forms:
    return {form: lambda scene, count=1: Steer(verb, count)}


def _edit(kind: EditKind, *forms: str) -> Forms:
    return dict.fromkeys(forms or ["[to|of|for] WHOM"], partial(edits.several, kind))


def _sheet(scene: Scene, who: str = "") -> Show:
    own = (one for one in (scene.question and scene.question.who, *scene.viewer.holds) if one in scene.cards)
    return Show("sheet", who or next(own, "") or scene.people.one([]))


def _overrule(scene: Scene, count: int = 0) -> Intent:
    rolls = past_rolls(scene.fight)
    if not rolls:
        raise NotFound("The program has rolled nothing since a person last acted. `undo` goes further back.")
    if count > len(rolls):
        raise NotFound(f"There is no roll {count}. `overrule` lists them.")
    return ReopenRoll(rolls[count - 1].id) if count else Show("rolls")


_SET, _CHANGE = partial(edits.edit_value, "set"), partial(edits.edit_value, "change")
_DAMAGE, _HEAL = partial(edits.change_health, "damage"), partial(edits.change_health, "heal")
_WHO_ANSWERS = _show("controls", "")
_BY = "[to|by|=|for]"
_OUTRIGHT: Forms = {"[OWNER] VALUE to|= N": _SET, "[OWNER] VALUE EQUALS": edits.set_equal}
_STRENGTH = "[[level] LEVEL, [for|turns] TURNS [turn|turns|round|rounds]]"
_TERMS = (
    "[[with] CHANGES, [for] TURNS [turn|turns|round|rounds] [of FOLLOWED [turn|turns]], "
    "until [the] [start] [of] AWAITED [next] [turn], until [the] end of OUTLASTED [turn]]"
)
_MADE_UP = f"CONDITION {_TERMS} to|on WHOM {_TERMS}"
_DIFFICULTY = "[[tn|target|against|vs] TARGET, [with|dice] DICE [dice|die]]"
_ARRIVAL = "[HIDDEN, [to] [the] SIDE, [at|to|on] SQUARE] [as|named NAME [at|to|on SQUARE]]"

LOOKING = (
    Verb("options [ACTION]", "every option, and why any is not allowed", _show("options")),
    Verb("odds [ACTION|DICE]", "the chance of each option, by what is spent; or of a sum", _show("odds")),
    Verb(
        "board [SQUARE|WHO]",
        "the whole board, everyone, and what else is known",
        _show("board"),
        ("map", "status"),
    ),
    Verb("clues", "the clues found so far", _show("clues", "")),
    Verb("sheet [WHO]", "someone's scores, powers and items", {"[WHO]": _sheet}, ("who",)),
    Verb(
        "log [N|all]",
        "the last lines, with their rules and arithmetic",
        _show("log", "[COUNT]") | {"all": lambda scene: Show("log", "all")},
    ),
    Verb("why [RULE]", "a rule, by id or title; alone, those just applied", _show("rule"), ("rule", "rules")),
    Verb("post [STYLE]", "the round as players may read it, to paste", _show("post")),
    Verb("help [COMMAND]", "this list, or more on one command", _show("help"), ("?",)),
)
EDITING = (
    Verb(
        "set [WHO] VALUE N",
        "set a number; `set WHO` or `set` lists them",
        _show("values", "[WHO]")
        | _OUTRIGHT
        | {"[OWNER] VALUE by N": _CHANGE}
        | {"[OWNER] VALUE [for] SIGNED": edits.set_signed, "[OWNER] VALUE [for] N": _SET},
    ),
    Verb(
        "change [WHO] VALUE +N",
        "add to a number, or with -N take away",
        _OUTRIGHT | {"[OWNER] VALUE [by|for] N": _CHANGE},
    ),
    Verb("damage WHO N", "take away health, past any defence", {f"WHOM {_BY} HEALTH": _DAMAGE}),
    Verb("heal WHO N", "give health back", {f"WHOM {_BY} HEALTH": _HEAL}),
    Verb(
        "temp WHO N",
        "set temporary health, which is lost first",
        {f"WHOM {_BY} HEALTH": partial(edits.change_health, "temporary")},
        ("temporary", "temporary health", "temp health", "temp hp"),
    ),
    Verb(
        "add [N] NAME|{YAML}",
        "bring in a copy, a profile or a new sheet",
        {
            f"[COPIES] [a|an|another] NEWCOMER {_ARRIVAL}": edits.add,
            f"[COPIES, HIDDEN] SHEET [COPIES] {_ARRIVAL}": edits.add_written,
        },
    ),
    Verb("remove WHO", "take someone out for good", _edit("remove")),
    Verb("hide WHO", "out of sight and out of the order", _edit("hide")),
    Verb("reveal WHO", "bring in someone hidden", _edit("reveal")),
    Verb("show numbers WHO", "let players see an enemy's numbers", _edit("show-numbers")),
    Verb("hide numbers WHO", "make them secret again", _edit("hide-numbers")),
    Verb("show health WHO", "tell players how hurt an enemy is, in a word", _edit("show-health")),
    Verb("hide health WHO", "stop telling them", _edit("hide-health")),
    Verb(
        "rename WHO to NAME",
        "give a new name",
        dict.fromkeys(["WHO to|as NAME", "WHO BARENAME"], partial(edits.plain_edit, "rename")),
    ),
    Verb(
        "place WHO at K5|N",
        "put on a square, or Nth from the front",
        {"TOKEN [at|to|on] PLACE [in NAME]": edits.place},
        ("move", "put"),
    ),
    Verb("fog C4-H9|all", "cover squares with fog", {"[on|over] AREAS": partial(edits.plain_edit, "fog")}),
    Verb(
        "unfog C4-H9|all",
        "clear it, and reveal who is there",
        {"[on|from] AREAS": partial(edits.plain_edit, "unfog")},
        ("clear fog",),
    ),
    Verb("extra turn WHO", "a turn right after this one", _edit("extra-turn"), ("extra",)),
    Verb(
        "apply EFFECT to WHO",
        "start an effect, or a condition that you make up",
        _edit("apply", f"WHOM EFFECT {_STRENGTH}", f"EFFECT {_STRENGTH} [to|on|for] WHOM {_STRENGTH}")
        | {f"new {_MADE_UP}": conditions.new_condition, _MADE_UP: conditions.unknown_effect},
    ),
    Verb(
        "clear EFFECT on WHO",
        "end an effect",
        dict.fromkeys(["WHOM ENDING", "ENDING [on|from|for|to] WHOM"], edits.end_effect)
        | {"": edits.end_what, "OUTCOME": edits.end_fight},
        ("end effect", "clear effect", "end"),
    ),
    Verb(
        "check WHO NAME [TARGET]",
        "call for a check",
        _edit(
            "check", f"WHOM CHECK {_DIFFICULTY}", f"CHECK {_DIFFICULTY} [for|on|from|to] WHOM {_DIFFICULTY}"
        ),
    ),
    Verb("clue N|TEXT", "hand out a clue, or write a new one", {"TEXT": clues.give_clue}),
    Verb("keep clue N", "carry it into the campaign's later fights", {"N": partial(clues.keep_clue, True)}),
    Verb("drop clue N", "leave it behind", {"N": partial(clues.keep_clue, False)}),
    Verb("overrule [N]", "list the program's last rolls, or open one again", {"[COUNT]": _overrule}),
    Verb(
        "end fight [OUTCOME]",
        "end it: party, enemies or draw",
        {"[as|with|in] [a] [OUTCOME] [win|wins]": edits.end_fight},
        ("end the fight",),
    ),
)
CONTROLLING = (
    Verb(
        "bot WHO [TACTICS|off]",
        "let a bot play; `bot` shows who answers",
        {NO_BOT: partial(controls.bots, tactics=NO_BOT)}
        | {"SCOPES [TACTICS]": controls.bots, "TACTICS [for] SCOPES": controls.bots, **_WHO_ANSWERS},
        ("bots",),
    ),
    Verb(
        "dice WHO real|program",
        "whose dice are real",
        {"[SCOPES] KIND": controls.dice, "KIND [for] SCOPES": controls.dice} | _WHO_ANSWERS,
    ),
    Verb(
        "ask [WHO] TOPIC",
        "be asked a routine question; `ask` lists topics",
        {"[SCOPES [about|for|on]] TOPIC": partial(controls.order, ASK)} | _WHO_ANSWERS,
        ("orders",),
    ),
    Verb(
        "auto [WHO] TOPIC [ACTION]",
        "let it answer itself",
        {"[SCOPES [about|for|on]] TOPIC [NAME]": partial(controls.order, AUTO)} | _WHO_ANSWERS,
    ),
)
STEERING = (
    Verb("note TEXT", "a line in the log for the GM alone", {"TEXT": lambda _, text: AddNote(text, False)}),
    Verb("say TEXT", "a line in the log for everyone", {"TEXT": lambda _, text: AddNote(text, True)}),
    Verb(
        "roll DICE [# WHY]",
        "roll into the log; the GM's `roll tn 7` changes an open roll",
        {"[TEXT]": read_roll},
    ),
    Verb(
        "secret roll DICE",
        "the same, for the GM alone",
        {"[TEXT]": partial(free_roll, secret=True)},
        ("roll secret", "roll secretly"),
    ),
    Verb("undo [N]", "take back the last thing that a person did", _steer("undo", "[COUNT]")),
    Verb("redo [N]", "put it back", _steer("redo", "[COUNT]")),
    Verb("go", "let play go on, after an undo or a stop", _steer("go")),
    Verb("back", "drop an answer that is half given", _steer("back"), ("cancel",)),
    Verb("quit", "leave; everything is saved already", _steer("quit"), ("exit", "q")),
)

SECTIONS = {"Looking": LOOKING, "The GM's edits": EDITING, "Who answers": CONTROLLING, "The fight": STEERING}
COMMANDS = (*LOOKING, *EDITING, *CONTROLLING, *STEERING)
_BY_PHRASE = {phrase: command for command in COMMANDS for phrase in (command.name, *command.aliases)}

EXAMPLES = {
    "options": ["options attack"],
    "odds": ["odds attack", "odds 4d6kh3"],
    "why": ["why", "why P12", "why lock out"],
    "set": ["set mara pt 3", "set et 5"],
    "change": ["change crawler 2 health -1"],
    "add": ["add 2 crawlers at K5", "add lesser hidden as Lurker", "add {name: Ogre, type: normal} to party"],
    "place": ["place mara at K5", "place wick 1", "place kite at back in Rivals"],
    "apply": [
        "apply braced to mara",
        "apply lingering 2 to wick for 3 turns",
        "apply blessed to party with attack +1 for 2 turns of mara",
        "apply marked to rats until mara's turn",
    ],
    "damage": ["damage rat 1, rat 2 3", "damage rats 2", "damage enemies 1"],
    "unfog": ["unfog k1-t8", "unfog c4, d4 to d9", "unfog all"],
    "check": ["check mara agi", "check mara agi tn 7 with 3 dice"],
    "clue": ["clue 2", "clue The clock has a thirteenth hour."],
    "roll": ["roll 4d6kh3 # why", "roll tn 7", "roll idris dice 4", "roll result hit"],
    "bot": ["bot enemies", "bot crawler, timetable look-ahead", "bot all off"],
    "dice": ["dice party real", "dice mara program"],
    "ask": ["ask mara keep-initiative"],
    "auto": ["auto initiative", "auto mara reroll keep"],
}


def commands_for(viewer: Viewer) -> list[Verb]:
    return [command for command in COMMANDS if command.open_to(viewer)]


def find_command(words: list[str]) -> tuple[Verb | None, int]:
    """The command that the words start with, and how many of them name it."""
    for length in range(min(len(words), 3), 0, -1):
        phrase = " ".join(map(plain, words[:length])).replace("-", " ").replace("_", " ")
        if phrase in _BY_PHRASE:
            return _BY_PHRASE[phrase], length
    return None, 0
