"""What a draft comes to: its problems, and the cards and board of as much of it as is sound."""

from dataclasses import dataclass
from typing import Any

from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.roster import roll_call
from roundkeeper.engine.sheets import Path
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.views import GM, Card, Fact, LineBoard, SquareBoard
from roundkeeper.files import Encounter, FileProblem, InvalidFile, encounter_from_data
from roundkeeper.text.cast import distinct_initials
from roundkeeper.web import drafts
from roundkeeper.web.builder.inheritance import inherited
from roundkeeper.web.examples import blank_member, game_called

_MOST_CUTS = 4
_STAND_IN = -1

Places = dict[str, list[int]]
"""For each side, where in the draft the entries that are left came from."""


@dataclass(frozen=True)
class Entry:
    """One entry under `party` or `enemies`."""

    side: str
    index: int
    ids: list[str]
    """Of its copies."""
    initials: list[str]
    """Of the same."""
    card: Card
    facts: list[Fact]


Shown = tuple[list[Entry], SquareBoard | LineBoard | None]


@dataclass(frozen=True)
class Preview:
    playable: bool
    problems: list[FileProblem]
    initials: dict[str, list[str]]
    """For each side, of every entry in the draft, sound or not."""
    entries: list[Entry]
    board: SquareBoard | LineBoard | None
    inherited: list[tuple[Path, Any]]
    """What keys come to when they are left out, where that is not their default."""


def preview(data: dict[str, Any], party_only: bool = False) -> Preview:
    game = game_called(data.get("game"))
    names = {side: [_name(entry) for entry in drafts.entries(data, side)] for side in (PARTY, ENEMIES)}
    marks = distinct_initials([*names[PARTY], *names[ENEMIES]])
    faces = {side: [marks[name] for name in names[side]] for side in names}
    try:
        encounter = encounter_from_data(data, party_only=party_only)
    except InvalidFile as error:
        return Preview(
            False, error.problems, faces, *_sound_part(game, data, error.problems), inherited(game, data)
        )
    places = {side: list(range(len(getattr(encounter.sheet, side)))) for side in (PARTY, ENEMIES)}
    return Preview(
        True, encounter.warnings, faces, *_shown(encounter, places), list(encounter.sheet.inherited())
    )


def _name(entry: Any) -> str:
    return str(entry["name"]) if isinstance(entry, dict) and entry.get("name") else "?"


def _sound_part(game: AnyGame, data: dict[str, Any], problems: list[FileProblem]) -> Shown:
    """The draft without its faulty entries, so that one slip does not blank every card."""
    data = dict(data)
    kept = {side: dict(enumerate(drafts.entries(data, side))) for side in (PARTY, ENEMIES)}
    for _ in range(_MOST_CUTS):
        places = {side: list(entries) for side, entries in kept.items()}
        for key, *within in (problem.path for problem in problems if problem.path):
            if key not in kept:
                data.pop(str(key), None)
            elif within and isinstance(within[0], int) and within[0] < len(places[str(key)]):
                kept[str(key)].pop(places[str(key)][within[0]], None)
        if not kept[PARTY]:
            kept[PARTY] = {_STAND_IN: blank_member(game, PARTY)}
        data |= {side: list(entries.values()) for side, entries in kept.items()}
        try:
            encounter = encounter_from_data(data, party_only=True)
        except InvalidFile as error:
            problems = error.problems
            continue
        return _shown(encounter, {side: list(entries) for side, entries in kept.items()})
    return [], None


def _shown(encounter: Encounter, places: Places) -> Shown:
    game, sheet = encounter.game, encounter.sheet
    state = game.start(sheet)
    view, recruits = game.view(state, GM), roll_call(sheet)
    cards, entries = {card.id: card for card in view.cards}, []
    marks = distinct_initials([recruit.name for recruit in recruits])
    for side, position, member in sheet.members():
        ids = [recruit.id for recruit in recruits if recruit.sheet is member]
        if places[side][position] != _STAND_IN and ids[0] in cards:
            facts = game.explain(state, ids[0]).facts
            faces = [marks[recruit.name] for recruit in recruits if recruit.sheet is member]
            entries.append(Entry(side, places[side][position], ids, faces, cards[ids[0]], facts))
    return entries, view.board
