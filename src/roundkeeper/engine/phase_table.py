"""How the turns of `phases` are shown, edited and checked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from roundkeeper.engine.editor import Editor, Value, no_room, refuse
from roundkeeper.engine.errors import require
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.phases import Contender, Turns, next_go
from roundkeeper.engine.squares import Square
from roundkeeper.engine.table import Table
from roundkeeper.engine.views import Card, Place, SquareBoard, Token, Tone, Track, View, Viewer
from roundkeeper.engine.words import slug

S = TypeVar("S", bound=Turns)
C = TypeVar("C", bound=Contender)

_SHORTEST_SCALE = 3


def view_turn(
    fight: Turns, viewer: Viewer, card_of: Callable[[str], Card], things: Sequence[Token] = ()
) -> View:
    seen = [fight.contender(who.id) for who in fight.combatants() if viewer.sees(who)]
    grid, board = fight.grid, None
    if grid is not None:
        # Those who stand come last, to be drawn over anyone who lies in the same square.
        tokens = [
            Token(one.id, one.name, one.at, span=one.span) for one in sorted(seen, key=Contender.standing)
        ]
        board = SquareBoard(grid.width, grid.height, list(grid.walls.values()), [*things, *tokens])
    cards = [card_of(one.id) for one in seen]
    if fight.scene or not fight.round:
        cards = list(map(_at_rest, cards))
    return View(_phase(fight), cards, _order(fight, viewer), board)


def _at_rest(card: Card) -> Card:
    """Without turns, a counter at 0 says nothing."""
    return replace(card, tracks=[one for one in card.tracks if one.style != "counter" or one.value])


def _phase(fight: Turns) -> str:
    if not fight.round:
        return "The opening AP roll"
    if fight.awaiting_ap and not fight.outcome:
        return f"Turn {fight.round}, Reset Phase"
    return f"Turn {fight.round}, Round {max(1, fight.action_round)}"


def _order(fight: Turns, viewer: Viewer) -> list[Place]:
    def note(one: str) -> str:
        return f"{fight.contender(one).ap} AP" if viewer.knows(fight.contender(one)) else ""

    places = [
        *(Place(one, "done", note(one)) for one in fight.have_gone),
        *(Place(one, "now", note(one)) for one in [fight.current] if one),
        *(Place(one, "waiting", note(one)) for one in fight.yet_to_go),
    ]
    return [] if fight.outcome else [place for place in places if fight.contender(place.id).standing()]


def tone_of(amount: int) -> Tone:
    return "good" if amount > 0 else "bad" if amount < 0 else "plain"


def ap_track(who: Contender, usual_most: int) -> Track:
    green = who.free_steps_green
    text = f"{who.ap}, Free Steps {'green' if green else 'red'}"
    return Track(
        "ap", "AP", who.ap, "counter", 0, max(who.ap, usual_most, 1), text, "good" if green else "bad"
    )


def stat_track(who: Contender, stat: int, name: str) -> Track:
    value = who.track(stat)
    end, tone = max(_SHORTEST_SCALE, abs(value)), tone_of(who.until_reset[stat])
    return Track(name.lower(), name, value, "counter", -end, end, f"{value:+}" if value else "0", tone)


def flag(who: Contender, name: str, key: str, label: str) -> Value:
    return Value(
        key,
        label,
        int(getattr(who, name)),
        lambda number: setattr(who, name, bool(number)),
        high=1,
        fleeting=True,
    )


def turn_flags(who: Contender) -> list[Value]:
    free_steps = flag(who, "free_steps_green", "free-steps", "Free Steps (1 while unused)")
    return [free_steps, flag(who, "done", "done", "done for this turn (1 for yes)")]


def adjustment(who: Contender, stat: int, name: str) -> Value:
    def store(amount: int) -> None:
        who.until_reset[stat] = amount

    label = f"{name} adjustment until Reset"
    return Value(
        f"{slug(name)}-adjustment", label, who.until_reset[stat], store, -LARGEST_NUMBER, fleeting=True
    )


class TurnsEditor(Editor[S, C]):
    def roll_for_ap(self, state: S, table: Table, who: C) -> None:
        raise NotImplementedError

    def in_turn(self, state: S) -> list[str]:
        """A turn is everyone's, and ends with its Reset."""
        return [] if state.awaiting_ap else [who.id for who in state.combatants()]

    def leave(self, state: S, table: Table, who: C) -> None:
        if state.current == who.id:
            next_go(state)

    def place(self, state: S, token: str, square: Square) -> None:
        if state.grid is None:
            return super().place(state, token, square)
        mover = state.contender(token)
        if not state.grid.fits(square, state.taken_squares(mover), mover.span):
            raise no_room(square, mover)
        mover.at = square
        return None

    def grant_turn(self, state: S, table: Table, who: C) -> None:
        """An extra go in this Round, with a fresh AP roll for someone who has none left."""
        if state.awaiting_ap:
            raise refuse("Roll for AP first.")
        if not who.ap:
            self.roll_for_ap(state, table, who)
        who.done = False
        state.yet_to_go.insert(0, who.id)
        if not state.current:
            next_go(state)


def check_turn(fight: Turns) -> None:
    everyone = {who.id: fight.contender(who.id) for who in fight.combatants()}
    require(everyone.keys() >= {*fight.have_gone, *fight.yet_to_go}, "the order names only combatants")
    require(not (fight.awaiting_ap and fight.current), "nobody has a go in the Reset Phase")
    require(bool(fight.current) or not fight.yet_to_go, "a Round waits on somebody")
    require(all(who.ap >= 0 for who in everyone.values()), "AP never go below 0")
    require(not any(who.down and who.ap for who in everyone.values()), "the fallen have no AP")
    if fight.round and not fight.outcome:
        sides = {who.side for who in everyone.values() if who.standing()}
        require(len(sides) == 2, "both sides stand in an open fight")
    if fight.grid is not None:
        squares = fight.taken_squares(None)
        require(all(fight.grid.is_floor(square) for square in squares), "everyone is on the map")
        require(len(set(squares)) == len(squares), "no two stand on one square")
