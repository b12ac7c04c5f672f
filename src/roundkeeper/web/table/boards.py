"""Where everything stands: tokens on a map, or figures in lines on a stage."""

from collections.abc import Iterator
from dataclasses import dataclass

from roundkeeper.engine.squares import Square
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.views import Badge, Card, Line, LineBoard, SquareBoard, Token, Track, View
from roundkeeper.text.cast import Cast, Face


@dataclass(frozen=True)
class Figure:
    face: Face
    classes: str
    health: int | None
    """In hundredths, if the seat knows it."""
    counter: Track | None
    badges: list[Badge]


@dataclass(frozen=True)
class Piece:
    token: Token
    figure: Figure | None


def _figure(card: Card, face: Face, now: set[str], aloft: bool = False) -> Figure:
    states = {"now": card.id in now, "unseen": card.hidden, "aloft": aloft}
    states["fallen"] = not (card.standing or card.hidden)
    gauge = next((one for one in card.tracks if one.style in ("bar", "boxes") and one.high > 0), None)
    counter = next((one for one in card.tracks if one.style in ("counter", "dice")), None)
    return Figure(
        face,
        " ".join(state for state, holds in states.items() if holds),
        None if gauge is None else filled(gauge),
        counter if card.standing else None,
        card.badges,
    )


def filled(track: Track) -> int:
    """How full a track is, in hundredths."""
    span = track.high - track.low
    return max(0, min(100, round(100 * (track.value - track.low) / span))) if span > 0 else 0


def pieces(board: SquareBoard, view: View, cast: Cast, now: set[str]) -> list[Piece]:
    """In the order of painting: whoever stands covers what lies on the same square."""
    cards = {card.id: card for card in view.cards}

    def piece(token: Token) -> Piece:
        card = cards.get(token.id) if token.kind == "combatant" else None
        return Piece(token, _figure(card, cast[card.id], now) if card else None)

    def height(one: Piece) -> int:
        return 0 if one.figure is None else 1 if "fallen" in one.figure.classes else 2

    return sorted(map(piece, board.tokens), key=height)


def ranks(view: View, cast: Cast, now: set[str]) -> Iterator[tuple[Line, list[Figure]]]:
    """The game's formation lines; or, for a fight with no board, the two sides. Each is front to back."""
    cards = {card.id: card for card in view.cards}
    if isinstance(view.board, LineBoard):
        lines = view.board.lines
    else:
        lines = [
            Line("", side, [card.id for card in view.cards if card.side == side]) for side in (PARTY, ENEMIES)
        ]
    for line in lines:
        if seen := [one for one in dict.fromkeys([*line.members, *line.aloft]) if one in cards]:
            yield line, [_figure(cards[one], cast[one], now, one in line.aloft) for one in seen]


def outline(squares: list[Square]) -> str:
    """An SVG path that covers these squares, at 10 units each."""
    runs: list[list[int]] = []
    for x, y in sorted(squares):
        if runs and runs[-1][0] == x and runs[-1][2] == y:
            runs[-1][2] += 1
        else:
            runs.append([x, y, y + 1])
    return "".join(f"M{x * 10} {top * 10}h10V{end * 10}h-10z" for x, top, end in runs)
