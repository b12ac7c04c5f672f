"""The GM's edits. Each function takes the words after its command."""

from dataclasses import replace
from typing import Any, Literal

from roundkeeper.cli.parsing.intents import Intent, MakeEdit, Show
from roundkeeper.cli.parsing.lines import Usage, number, plain, quoted, skip, take_number
from roundkeeper.cli.parsing.names import Names, folded
from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.engine.editor import Value, refuse
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.squares import Square, read_square_name
from roundkeeper.engine.state import DRAW
from roundkeeper.engine.views import LineBoard
from roundkeeper.files import read_member
from roundkeeper.live.edits import outcomes
from roundkeeper.live.records import Edit, EditKind

Side = Literal["party", "enemies"]
_SIDES: dict[str, Side] = {"party": "party", "ally": "party", "enemies": "enemies", "enemy": "enemies"}


def values(scene: Scene, who: str) -> list[Value]:
    return scene.game.editor.values(scene.state, scene.combatant(who) if who else None)


def _value_names(scene: Scene, who: str) -> Names[Value]:
    return Names("value", [(value, value.key, [value.label]) for value in values(scene, who)])


def _last_number(words: list[str]) -> tuple[list[str], int]:
    value = number(words[-1]) if words else None
    if value is None:
        raise Usage("That needs a number at its end.")
    joined = len(words) > 1 and plain(words[-2]) in ("to", "by", "=", "for")
    return words[: -2 if joined else -1], value


def _owner_and_value(scene: Scene, words: list[str]) -> tuple[str, Value]:
    if not words:
        raise Usage("Say which value.")
    words = [word.removesuffix("'s").removesuffix("\u2019s") for word in words]
    table = _value_names(scene, "")
    if not scene.people.leading(words, spare=1) or table.matching(words):
        if len(words) > 1 and not table.matching(words):
            raise scene.people.unknown(words[:-1])
        if table.matching(words) or not scene.people.matching(words):
            return "", table.one(words)
    who, rest = scene.people.first(words, spare=int(len(words) > 1))
    _refuse_fixed_track(scene, who, " ".join(rest))
    return who, _value_names(scene, who).one(rest)


def _refuse_fixed_track(scene: Scene, who: str, typed: str) -> None:
    """For someone whose PT cannot be changed, `pt` must not be taken as short for `starting-pt`."""
    card = scene.cards[who]
    settable = {folded(name) for value in values(scene, who) for name in (value.key, value.label)}
    for track in card.tracks:
        names = {folded(track.key), folded(track.label)}
        if folded(typed) in names and names.isdisjoint(settable):
            raise refuse(f"{card.name}'s {track.label} cannot be changed just now.")


def set_value(scene: Scene, words: list[str]) -> Intent:
    if not words or scene.people.matching(words):
        return Show("values", scene.people.one(words) if words else "")
    named, amount = _last_number(words)
    who, value = _owner_and_value(scene, named)
    # `set Mara pt -2` can only mean two fewer, as PT are never negative.
    relative = value.low >= 0 and not words[-1][0].isdigit()
    return MakeEdit(Edit("change" if relative else "set", who, value.key, amount))


def change_value(scene: Scene, words: list[str]) -> Intent:
    named, amount = _last_number(words)
    who, value = _owner_and_value(scene, named)
    absolute = len(words) - len(named) == 2 and plain(words[-2]) == "to"
    return MakeEdit(Edit("set" if absolute else "change", who, value.key, amount))


def change_health(sign: int, scene: Scene, words: list[str]) -> Intent:
    """Health is whichever track is drawn first as a bar or as boxes."""
    named, amount = _last_number(words)
    who = scene.people.one(named)
    keys = {value.key for value in values(scene, who)}
    tracks = [track for track in scene.cards[who].tracks if track.style in ("bar", "boxes")]
    if not tracks or tracks[0].key not in keys:
        raise Malformed(f"{scene.cards[who].name} has no health to change. `set` changes any value.")
    return MakeEdit(Edit("change", who, tracks[0].key, sign * abs(amount)))


def to_someone(kind: EditKind, scene: Scene, words: list[str]) -> Intent:
    named = words if scene.people.matching(words) else skip(words, "to", "of", "for")
    return MakeEdit(Edit(kind, scene.people.one(named)))


def rename(scene: Scene, words: list[str]) -> Intent:
    joint = next((at for at, word in enumerate(words[:-1]) if at and plain(word) in ("to", "as")), None)
    if len(words) < 2:
        raise Usage("That needs a new name.")
    who, name = (
        scene.people.first(words, 1)
        if joint is None
        else (scene.people.one(words[:joint]), words[joint + 1 :])
    )
    return MakeEdit(Edit("rename", who, " ".join(name)))


def _take_square(words: list[str]) -> Square | None:
    for at in range(len(words) - 1, 0, -1):
        marked = plain(words[at - 1]) in ("at", "to", "on")
        square = read_square_name(plain(words[at]))
        if square is not None and (marked or at == len(words) - 1):
            del words[at - marked : at + 1]
            return square
    return None


def place(scene: Scene, words: list[str]) -> Intent:
    board = scene.view.board
    if not isinstance(board, LineBoard):
        square = _take_square(words)
        if square is None:
            raise Usage("That needs a square." if board else "This fight has no map.")
        return MakeEdit(Edit("move", scene.tokens.one(words), square=square))
    line = ""
    if joint := next((at for at, word in enumerate(words[:-1]) if plain(word) == "in"), 0):
        known = Names.of("line", [one.name for one in board.lines]).matching(words[joint + 1 :])
        line, words = known[0] if len(known) == 1 else " ".join(words[joint + 1 :]), words[:joint]
    ends = {"front": "1", "back": str(len(scene.cards))}
    named, position = _last_number([*words[:-1], *(ends.get(plain(word), word) for word in words[-1:])])
    who = scene.people.one(named[:-1] if named and plain(named[-1]) == "at" else named)
    own = next((one for one in board.lines if one.name == line or (not line and who in one.members)), None)
    last = 1 if own is None else len(own.members) + (who not in own.members)
    return MakeEdit(Edit("move", who, line, min(position, last)))


def newcomers(scene: Scene) -> Names[tuple[Side, dict[str, Any]]]:
    """Whom `add` knows by name: those in the encounter, and the game's ready-made enemies."""
    sheet = scene.fight.encounter.sheet
    known: dict[str, tuple[Side, dict[str, Any]]] = {
        name: ("enemies", profile) for name, profile in sheet.profiles().items()
    }
    for side, _, member in sheet.members():
        written = {key: value for key, value in member.as_written().items() if key not in ("count", "hidden")}
        known[member.name] = (_SIDES[side], written)
    return Names("combatant or profile", [(entry, name, ()) for name, entry in known.items()])


def add(scene: Scene, words: list[str], written: str = "") -> Intent:
    """`written` is a sheet in YAML, which the caller has taken out of the words."""
    words = ["", *words]
    square, changes, side = _take_square(words), dict[str, Any](), None
    words = words[1:] if words[:1] == [""] else words
    if joint := next((at + 1 for at, word in enumerate(words[:-1]) if plain(word) in ("as", "named")), 0):
        changes["name"], words = " ".join(words[joint:]), words[: joint - 1]
    while words and plain(words[-1]) in ("hidden", "to", "the", *_SIDES) and (written or len(words) > 1):
        word = plain(words.pop())
        side = _SIDES.get(word, side)
        changes |= {"hidden": True} if word == "hidden" else {}
    if words and (count := number(words[0])) is not None and (written or len(words) > 1):
        changes["count"], words = count, words[1:]
    if written and words:
        raise Usage(f"There is no use for {quoted(words)} beside a sheet.")
    if written:
        usual, sheet = (
            side or "enemies",
            read_member(scene.fight.encounter, side or "enemies", written).as_written(),
        )
    else:
        known, words = newcomers(scene), skip(words, "a", "an", "another") or words
        plural = words and not known.matching(words)
        singular = [*words[:-1], words[-1].removesuffix("s")] if plural else words
        usual, sheet = known.one(singular if known.matching(singular) else words)
    return MakeEdit(Edit("add", square=square, side=side or usual, sheet=sheet | changes))


def _both(scene: Scene, words: list[str], things: Names[str]) -> tuple[str, str, list[str]]:
    """Someone and something, as `WHO THING ...` or `THING ... to WHO`; and the words left over."""
    joint = next(
        (at for at, word in enumerate(words) if at and plain(word) in ("to", "on", "from", "for")), 0
    )
    if joint and things.leading(words[:joint]) and scene.people.leading(words[joint + 1 :]):
        thing, rest = things.first(words[:joint])
        who, after = scene.people.first(words[joint + 1 :])
        return who, thing, rest + after
    if len(words) < 2:
        raise Usage(f"Say who, and which {things.what}. {things.unknown([]).args[0].partition('? ')[2]}")
    length = scene.people.leading(words, spare=1)
    if length and (things.leading(words[length:]) or not things.leading(words)):
        who, rest = scene.people.first(words, spare=1)
        thing, rest = things.first(rest)
    elif things.leading(words) or joint:
        thing, rest = things.first(words[:joint] if joint else words)
        who, rest = scene.people.first(words[joint + 1 :] if joint else rest)
    else:
        raise scene.people.unknown(words[:1])
    return who, thing, rest


def _numbers(words: list[str], named: list[int | None]) -> list[int]:
    """Bare numbers fill, in order, the places that no keyword has filled."""
    bare = [value for word in words if (value := number(word)) is not None]
    if len(bare) < len(words) or len(bare) > named.count(None):
        raise Usage(f"There is no use for {quoted(words)}.")
    return [(bare.pop(0) if bare else 0) if value is None else value for value in named]


def effects(scene: Scene) -> Names[str]:
    return Names.of("effect", scene.game.editor.effects(scene.state))


def checks(scene: Scene) -> Names[str]:
    return Names.of("check", scene.game.editor.checks(scene.state))


def apply(scene: Scene, words: list[str]) -> Intent:
    turns = take_number(words, ("for", "turns"), ("turn", "turns", "round", "rounds"))
    level = take_number(words, ("level",))
    who, name, rest = _both(scene, words, effects(scene))
    level, turns = _numbers(rest, [level, turns])
    return MakeEdit(Edit("apply", who, name, level, turns))


def end_effect(scene: Scene, words: list[str]) -> Intent:
    who, name, rest = _both(scene, words, effects(scene))
    _numbers(rest, [])
    return MakeEdit(Edit("end-effect", who, name))


def call_check(scene: Scene, words: list[str]) -> Intent:
    target = take_number(words, ("tn", "target", "against", "vs"))
    dice = take_number(words, ("with", "dice"), ("dice", "die"))
    who, name, rest = _both(scene, words, checks(scene))
    target, dice = _numbers(rest, [target, dice])
    return MakeEdit(Edit("check", who, name, target, dice=dice))


def endings(scene: Scene) -> Names[str]:
    return Names.of("outcome", outcomes(scene.game, scene.state))


def end_fight(scene: Scene, words: list[str]) -> Intent:
    words = [word for word in skip(words, "as", "with", "in", "a") if plain(word) not in ("win", "wins")]
    return MakeEdit(Edit("end", name=endings(scene).one(words) if words else DRAW))


def timed(intent: Intent, when: str) -> Intent:
    return (
        replace(intent, when="now" if when == "now" else "after") if isinstance(intent, MakeEdit) else intent
    )
