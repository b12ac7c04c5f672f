"""Where everything stands: tokens on a map, or figures in lines on a stage."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from roundkeeper.engine.squares import Square
from roundkeeper.engine.views import Badge, Card, Line, SquareBoard, Token, Track, View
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
    nook: str = ""
    """An SVG transform that draws it smaller and to one side, where it shares its squares."""


_ASIDE = "translate(1.2 -1.2) scale(.8)"
_CORNERS = [f"translate({x} {y}) scale(.56)" for x, y in ((-2.7, 2.6), (-2.7, -2.6), (2.7, 2.9), (2.7, -2.6))]


def _figure(card: Card, face: Face, now: set[str], aloft: bool = False) -> Figure:
    states = {"now": card.id in now, "unseen": card.hidden, "aloft": aloft}
    states["fallen"] = not (card.standing or card.hidden)
    gauge = card.gauge()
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
    return round(100 * track.share())


def pieces(board: SquareBoard, view: View, cast: Cast, now: set[str]) -> list[Piece]:
    """In the order of painting: things, the fallen, those who stand, and those tucked in beside them."""
    cards = {card.id: card for card in view.cards}

    def piece(token: Token) -> Piece:
        card = cards.get(token.id) if token.kind == "combatant" else None
        return Piece(token, _figure(card, cast[card.id], now) if card else None)

    def height(one: Piece) -> int:
        return 0 if one.figure is None else 1 if "fallen" in one.figure.classes else 2

    return _making_room(sorted(map(piece, board.tokens), key=height))


def _making_room(painted: list[Piece]) -> list[Piece]:
    """A combatant who would be wholly covered goes to a corner, on top, and so can be seen and picked."""
    tops: dict[Square, Token] = {}
    tucked: dict[str, list[Piece]] = {}
    for one in reversed(painted):
        squares = one.token.squares() if one.figure else []
        if squares and all(square in tops for square in squares):
            beside = tucked.setdefault(tops[one.token.at].id, [])
            beside.append(replace(one, nook=_CORNERS[len(beside) % len(_CORNERS)]))
        else:
            tops |= {square: one.token for square in squares if square not in tops}
    if not tucked:
        return painted
    small = {one.token.id: one for beside in tucked.values() for one in beside}
    whole = [one for one in painted if one.token.id not in small]
    aside = [
        replace(one, nook=_ASIDE) if one.token.id in tucked and one.token.span == 1 else one for one in whole
    ]
    return [*aside, *small.values()]


def ranks(view: View, cast: Cast, now: set[str]) -> Iterator[tuple[Line, list[Figure]]]:
    """Each is front to back."""
    cards = {card.id: card for card in view.cards}
    for line in view.lines():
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
