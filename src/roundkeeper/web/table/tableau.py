"""The board, the cards and the order of play, drawn from one view."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from roundkeeper.engine.state import ENEMIES, PARTY, Combatant
from roundkeeper.engine.views import SquareBoard, View
from roundkeeper.text.cast import Cast, cast_of
from roundkeeper.web.table.boards import pieces, ranks
from roundkeeper.web.table.drawing import Drawings, draw_common

Parts = dict[str, Any]
"""HTML by the id of the element that it replaces; `log` is a list of lines.

A name with a colon is a piece, which stands in a part as a comment such as `<!--card:mara-->`. So one
card can change without the others being sent again. Users' text is escaped, and cannot make a comment.
"""

_PIECE = re.compile(r"<!--(.+?)-->")


def assembled(parts: Mapping[str, Any]) -> Parts:
    """The parts with their pieces in place."""
    return {
        name: part if isinstance(part, list) else Markup(_PIECE.sub(lambda piece: parts[piece[1]], part))
        for name, part in parts.items()
        if ":" not in name
    }


def _put(parts: Parts, kind: str, identity: str, piece: Markup) -> str:
    name = f"{kind}:{Markup.escape(identity)}"
    parts[name] = piece
    return f"<!--{name}-->"


@dataclass(frozen=True)
class Tableau:
    """What is the same for every seat that has this view."""

    view: View
    cast: Cast
    now: set[str]
    """Whoever has the turn, or else those who are awaited."""
    parts: Parts
    cards: dict[str, str]
    """What stands for each card in a part."""

    def seen_by(self, drawings: Drawings, holds: tuple[str, ...], marks: Mapping[str, str]) -> Parts:
        """With the seat's own cards first, and marks on those that it controls."""
        parts = dict(self.parts)
        groups = {"mine": "", PARTY: "", ENEMIES: ""}
        for card in self.view.cards:
            group = "mine" if card.id in holds else PARTY if card.side == PARTY else ENEMIES
            groups[group] += self.cards[card.id]
            if marks.get(card.id):
                facts = card, self.cast[card.id], card.id in self.now, marks[card.id]
                _put(parts, "card", card.id, drawings.draw("cards.card", *facts, of=card.id))
        return parts | {name: draw_common("cards.roster", name, cards) for name, cards in groups.items()}


def draw_tableau(drawings: Drawings, view: View, everyone: list[Combatant], awaited: list[str]) -> Tableau:
    cast = cast_of(view.cards, everyone)
    now = {place.id for place in view.order if place.progress == "now"} or set(awaited)
    order = [(place, cast[place.id]) for place in view.order if place.id in cast]
    parts: Parts = {
        "phase": draw_common("bar.phase", view.phase),
        "order": drawings.draw("cards.order", order),
        "pools": drawings.draw("cards.pools", view.pools, view.facts),
        "clues": drawings.draw("cards.clues", view.clues),
    }
    parts["board"] = _board(drawings, parts, view, cast, now)
    cards = {}
    for card in view.cards:
        drawn = drawings.draw("cards.card", card, cast[card.id], card.id in now, "", of=card.id)
        cards[card.id] = _put(parts, "card", card.id, drawn)
    return Tableau(view, cast, now, parts, cards)


def _board(drawings: Drawings, parts: Parts, view: View, cast: Cast, now: set[str]) -> Markup:
    def token(macro: str, identity: str, thing: object) -> str:
        return _put(parts, "token", identity, drawings.draw(macro, thing, of=identity))

    board = view.board
    if isinstance(board, SquareBoard):
        floor = board.width, board.height, board.walls, board.scale, board.unit
        ground = drawings.draw("board.ground", *floor, board.picture, board.frame, board.fog)
        tokens = "".join(token("board.token", one.token.id, one) for one in pieces(board, view, cast, now))
        return draw_common(
            "board.map", board.width, board.height, _put(parts, "board", "ground", ground), tokens
        )
    lines = tuple(
        (line.name, line.side == PARTY, "".join(token("board.figure", one.face.id, one) for one in figures))
        for line, figures in ranks(view, cast, now)
    )
    return draw_common("board.stage", lines, view.backdrop)
