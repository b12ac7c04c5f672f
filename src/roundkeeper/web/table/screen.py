"""What one seat's page shows of a fight, as named parts of HTML. All of it comes from that seat's view."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from markupsafe import Markup

from roundkeeper.engine.state import DRAW, ENEMIES, PARTY, Combatant
from roundkeeper.engine.views import Card, SquareBoard, View, Viewer
from roundkeeper.live.controls import MANUAL, NO_BOT, Controls
from roundkeeper.live.fight import Fight
from roundkeeper.web.table.boards import pieces, ranks
from roundkeeper.web.table.cast import Cast, Face, cast_of
from roundkeeper.web.table.choices import Ask, arrange
from roundkeeper.web.table.drawing import Drawings
from roundkeeper.web.table.story import Story

_VERDICTS = {"": "", PARTY: "The party wins", ENEMIES: "The enemies win", DRAW: "The fight is a draw"}

MORE_PARTS: list[Callable[[Fight, Viewer], Mapping[str, str]]] = []
"""Each gives further parts: HTML by the id of the element that it replaces."""


@dataclass(frozen=True)
class Dock:
    """The panel where the seat answers, or learns who is awaited."""

    gm: bool
    asks: list[Ask]
    awaited: list[Face | None]
    verdict: str
    finished: bool
    held: bool
    """Bots wait for the GM's word to play on."""


@dataclass
class _Memory:
    drawings: Drawings = field(default_factory=Drawings)
    gm_story: Story = field(default_factory=Story)
    public_story: Story = field(default_factory=Story)


_MEMORIES: WeakKeyDictionary[Fight, _Memory] = WeakKeyDictionary()


def verdict(outcome: str) -> str:
    return _VERDICTS.get(outcome, f"{outcome} wins")


def live_parts(fight: Fight, viewer: Viewer) -> dict[str, Any]:
    """The fight as it stands."""
    if fight not in _MEMORIES:
        _MEMORIES[fight] = _Memory()
    memory, view, awaited = _MEMORIES[fight], fight.view(viewer), fight.waiting_for(viewer)
    cast, controls = cast_of(view.cards), fight.controls
    controlled = [card for card in view.cards if viewer.gm or card.id in viewer.holds]
    marks = {card.id: _mark(controls, card) for card in controlled}
    parts = _scene(memory.drawings, view, viewer, cast, awaited, marks)
    parts["log"] = (memory.gm_story if viewer.gm else memory.public_story).told(fight, viewer, cast)

    asks = [arrange(question, cast) for question in fight.questions(viewer)]
    is_stalled = not asks or any(marks.get(one) == "bot" for one in awaited)
    dock = Dock(
        viewer.gm,
        asks,
        [] if asks else [cast.get(one) for one in awaited],
        verdict(fight.outcome),
        fight.finished,
        held=viewer.gm and is_stalled and not fight.finished,
    )
    parts["dock"] = memory.drawings.draw("dock.dock", dock)
    if viewer.gm:
        undoes = "" if fight.undo_refusal() else fight.moment.label
        parts["history"] = memory.drawings.draw(
            "bar.history", undoes, fight.can_redo, len(fight.queued_edits)
        )
    for render in MORE_PARTS:
        parts |= render(fight, viewer)
    return parts


def past_parts(fight: Fight, viewer: Viewer, step: int) -> dict[str, Any]:
    """The fight as it stood after a step."""
    view = fight.view(viewer, step)
    cast = cast_of(view.cards)
    return _scene(Drawings(), view, viewer, cast, [], {}) | {"log": Story().told(fight, viewer, cast, step)}


def _mark(controls: Controls, card: Card) -> str:
    who = Combatant(id=card.id, side=card.side)
    return "bot" if controls.bot(who) != NO_BOT else "real dice" if controls.dice(who) == MANUAL else ""


def _scene(
    drawings: Drawings, view: View, viewer: Viewer, cast: Cast, awaited: list[str], marks: dict[str, str]
) -> dict[str, Any]:
    now = {place.id for place in view.order if place.progress == "now"} or set(awaited)
    groups: dict[str, list[Markup]] = {"mine": [], PARTY: [], ENEMIES: []}
    for card in view.cards:
        group = "mine" if card.id in viewer.holds else PARTY if card.side == PARTY else ENEMIES
        facts = card, cast[card.id], card.id in now, marks.get(card.id, "")
        groups[group].append(drawings.draw("cards.card", *facts, of=card.id))
    order = [(place, cast[place.id]) for place in view.order if place.id in cast]
    return {
        "phase": drawings.draw("bar.phase", view.phase),
        "order": drawings.draw("cards.order", order),
        "pools": drawings.draw("cards.pools", view.pools, view.facts),
        "board": _board(drawings, view, cast, now),
        **{name: drawings.draw("cards.roster", name, cards, of=name) for name, cards in groups.items()},
    }


def _board(drawings: Drawings, view: View, cast: Cast, now: set[str]) -> Markup:
    board = view.board
    if not isinstance(board, SquareBoard):
        return drawings.draw("board.stage", ranks(view, cast, now))
    ground = drawings.draw("board.ground", board.width, board.height, board.walls, board.scale, board.unit)
    tokens = [drawings.draw("board.token", one, of=one.token.id) for one in pieces(board, view, cast, now)]
    return drawings.draw("board.map", board.width, board.height, ground, tokens)
