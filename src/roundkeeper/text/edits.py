"""The GM's edits. Each function takes what the slots of its form were given."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from roundkeeper.engine.editor import Value, refuse
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.scenery import EVERYWHERE, read_area
from roundkeeper.engine.squares import Square
from roundkeeper.engine.state import DRAW, Combatant
from roundkeeper.engine.views import Card, LineBoard
from roundkeeper.files import read_member
from roundkeeper.live.records import Edit, EditKind
from roundkeeper.text.groups import Named, ids_meant
from roundkeeper.text.lines import Usage, number, plain
from roundkeeper.text.names import Names, folded
from roundkeeper.text.scene import Scene

Side = Literal["party", "enemies"]
Newcomer = tuple[Side, dict[str, Any]]
SIDES: dict[str, Side] = {"party": "party", "ally": "party", "enemies": "enemies", "enemy": "enemies"}
_POOL_STYLES = ("bar", "boxes", "dice")
_OF_ONE_ARRIVAL = ("count", "hidden", "arrives")
_FIELDS = dict.fromkeys(["effect", "check", "barename", "areas"], "name") | dict.fromkeys(
    ["level", "target"], "value"
)


def plain_edit(kind: EditKind, scene: Scene, **said: Any) -> Edit:
    """Each slot fills the field of its own name, or else the one in `_FIELDS`."""
    return Edit(kind, **{_FIELDS.get(slot, slot): value for slot, value in said.items()})


def several(kind: EditKind, scene: Scene, whom: list[Named], **said: Any) -> Edit:
    who, *others = ids_meant(kind, whom)
    return plain_edit(kind, scene, who=who, others=tuple(others), **said)


def values(scene: Scene, who: str) -> list[Value]:
    owner = next((one for one in scene.in_sight if one.id == who), None)
    return list(scene.game.editor.keyed_values(scene.state, owner).values())


def value_names(known: Iterable[Value]) -> Names[Value]:
    return Names("value", [(value, value.key, [value.label]) for value in known])


def find_value(scene: Scene, who: str, words: list[str]) -> Value:
    known = values(scene, who)
    settable = {folded(name) for value in known for name in (value.key, value.label)}
    # For someone whose PT cannot be changed, `pt` must not be taken as short for `starting-pt`.
    for track in scene.cards[who].tracks if who else []:
        names = {folded(track.key), folded(track.label)}
        if folded(" ".join(words)) in names and names.isdisjoint(settable):
            raise refuse(f"{scene.cards[who].name}'s {track.label} cannot be changed just now.")
    return value_names(known).one(words)


def edit_value(kind: EditKind, scene: Scene, value: list[str], n: int, owner: str = "") -> Edit:
    return Edit(kind, owner, find_value(scene, owner, value).key, n)


def is_pool(value: Value, card: Card | None) -> bool:
    """Whether a sign means more or less of it. Health is a pool even in a game where it goes below 0."""
    tracks = card.tracks if card else []
    return value.low >= 0 or any(one.key == value.key and one.style in _POOL_STYLES for one in tracks)


def set_signed(scene: Scene, value: list[str], signed: int, owner: str = "") -> Edit:
    """`set Mara pt -2` means two fewer, but `set Bo attack -2` puts that track on -2."""
    found = find_value(scene, owner, value)
    return Edit("change" if is_pool(found, scene.cards.get(owner)) else "set", owner, found.key, signed)


def set_equal(scene: Scene, value: list[str], equals: int, owner: str = "") -> Edit:
    return edit_value("set", scene, value, equals, owner)


def read_health(units: Mapping[str, int], text: str) -> int | None:
    """A number, or the game's own words: `hvy`, `1 mod + 1 lgt`."""
    if (amount := number(text)) is not None:
        return abs(amount)
    total = 0
    for part in plain(text).split("+"):
        found = re.fullmatch(r"\s*([0-9]{0,4})\s*([a-z]+)\s*", part)
        if found is None or found[2] not in units:
            return None
        total += int(found[1] or 1) * units[found[2]]
    return total


def change_health(kind: EditKind, scene: Scene, whom: list[Named], health: int) -> Edit:
    return several(kind, scene, whom, value=health)


def end_effect(scene: Scene, whom: list[Named], ending: str) -> Edit:
    """Of a group, only those whose cards show it, if any do."""

    def bearers(people: list[Combatant]) -> list[Combatant]:
        return [who for who in people if any(badge.effect == ending for badge in scene.cards[who.id].badges)]

    whom = [named._replace(people=bearers(named.people) or named.people) for named in whom]
    return several("end-effect", scene, whom, name=ending)


def place(scene: Scene, token: str, place: Square | int, name: str = "") -> Edit:
    """`name` is a line's, which may be a new one."""
    if not isinstance(place, int):
        if name:
            raise Usage("This fight has no lines.")
        return Edit("move", token, square=place)
    lines = scene.view.board.lines if isinstance(scene.view.board, LineBoard) else []
    named = Names.of("line", [line.name for line in lines]).matching(name.split())
    name = named[0] if len(named) == 1 else name
    joined = next((one for one in lines if (one.name == name if name else token in one.members)), None)
    return Edit("move", token, name, min(place, len({token, *(joined.members if joined else ())})))


def areas(text: str) -> str | None:
    """`c4 to h9, k1 k2` as an edit takes it."""
    named = re.findall(r"[^\s,]+", re.sub(r"(?i)\s+to\s+|\s*-\s*", "-", text))
    return ",".join(named) if all(one.lower() == EVERYWHERE or read_area(one) for one in named) else None


def newcomers(scene: Scene) -> Names[Newcomer]:
    """Whom `add` knows by name: those in the encounter or added since, and the ready-made enemies."""
    sheet = scene.fight.encounter.sheet
    known: dict[str, Newcomer] = {name: ("enemies", profile) for name, profile in sheet.profiles().items()}
    entries = [(SIDES[side], member.as_written()) for side, _, member in sheet.members()]
    entries += [(edit.side, edit.sheet) for edit in scene.fight.additions]
    for side, written in entries:
        known[written["name"]] = (side, {key: written[key] for key in written if key not in _OF_ONE_ARRIVAL})
    return Names("combatant or profile", [(entry, name, ()) for name, entry in known.items()])


def add(
    scene: Scene, newcomer: Newcomer, side: Side | None = None, square: Square | None = None, **changes: Any
) -> Edit:
    usual_side, sheet = newcomer
    if "copies" in changes:
        changes["count"] = changes.pop("copies")
    return Edit("add", square=square, side=side or usual_side, sheet=sheet | changes)


def add_written(scene: Scene, sheet: str, side: Side = "enemies", **rest: Any) -> Edit:
    return add(scene, (side, read_member(scene.fight.encounter, side, sheet).as_written()), **rest)


def end_what(scene: Scene) -> Edit:
    first = "Answer the open question before ending the turn. " if scene.question and scene.actor else ""
    raise Malformed(f"{first}`end fight` ends the fight, and `clear EFFECT on WHO` an effect.")


def end_fight(scene: Scene, outcome: str = DRAW) -> Edit:
    return Edit("end", name=outcome)
