"""The GM's fog, and those who stand in it: an enemy there is hidden, and a character clears their square."""

from collections import defaultdict
from collections.abc import Set as AbstractSet

from roundkeeper.engine.editor import appear
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.events import Event
from roundkeeper.engine.fog import fog_of, grid_of, lay_fog
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.options import Option
from roundkeeper.engine.scenery import squares_in
from roundkeeper.engine.squares import Square
from roundkeeper.engine.state import PARTY, State
from roundkeeper.engine.table import Table
from roundkeeper.engine.views import GM
from roundkeeper.live.entrances import note_entrances

_VANISHES = Event("GM", "{0} is lost in the fog.")


def footprints(game: AnyGame, state: State) -> dict[str, list[Square]]:
    return defaultdict(list, {token.id: token.squares() for token in game.view(state, GM).tokens()})


def paint(game: AnyGame, state: State, table: Table, areas: str, covers: bool) -> None:
    grid, named = grid_of(state), [area for area in areas.split(",") if area.strip()]
    if not named:
        raise Malformed("Say where: a square like C4, a rectangle like C4-H9, or all.")
    squares, fog = squares_in(named, grid.width, grid.height), fog_of(state)
    _settle(game, state, table, fog | squares if covers else fog - squares)


def place(game: AnyGame, state: State, table: Table, token: str, square: Square) -> None:
    """The GM's hand is not stopped by fog."""
    fog = fog_of(state)
    lay_fog(state, frozenset())
    game.editor.place(state, token, square)
    if fog:
        _settle(game, state, table, fog)


def _settle(game: AnyGame, state: State, table: Table, fog: AbstractSet[Square]) -> None:
    covers, everyone = footprints(game, state), [who for who in state.combatants() if not who.removed]
    buried = {who.id for who in everyone if covers[who.id] and all(one in fog for one in covers[who.id])}
    vanishing = [who for who in everyone if who.id in buried and who.side != PARTY and not who.hidden]
    appearing = [who for who in everyone if who.id not in buried and who.hidden and who.fogged]
    if vanishing:
        note_entrances(state)
    for who in vanishing:
        table.say(_VANISHES, who)
        who.hidden, who.fogged, who.arrives = True, True, 0
    in_sight = [*appearing, *(who for who in everyone if not who.hidden)]
    lay_fog(state, fog - {square for who in in_sight for square in covers[who.id]})
    for who in vanishing:
        game.editor.leave(state, table, who)
    table.introduce(appearing)
    for who in appearing:
        who.fogged = False
        appear(game.editor, state, table, who)


def clear_of_fog(game: AnyGame, state: State, options: list[Option]) -> list[Option]:
    """Without those aimed at a thing under fog, for a game that does not leave them out itself."""
    fog = fog_of(state)
    unseen = {token.id for token in game.view(state, GM).tokens() if token.at in fog} if fog else ()
    return [option for option in options if option.target not in unseen] if unseen else options
