"""Pictures and fog in any game's fight: putting them up, and what of them a seat's view has."""

from dataclasses import replace
from hashlib import blake2s
from typing import TYPE_CHECKING

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.fog import fog_of, grid_field, lay_fog
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.scenery import FARTHEST_FRAME, PICTURE, SMALLEST_FRAME, Frame, Scenery
from roundkeeper.engine.state import PARTY, State
from roundkeeper.engine.views import SquareBoard, View, Viewer
from roundkeeper.live.fog import footprints

if TYPE_CHECKING:
    from roundkeeper.engine.encounter_sheets import AnyEncounter

PLAYERS_MAP = "map:"
"""Begins the name of the map's picture as players have it: cut to the board, without what is under fog."""


def set_scenery(game: AnyGame, state: State, sheet: "AnyEncounter") -> None:
    """At the opening of a fight that people play. Simulations have neither pictures nor fog."""
    put_up(game, state, sheet.scenery())
    foes = [who for who in state.combatants() if who.side != PARTY]
    if sheet.needs_enemies and any(who.fogged for who in foes) and not any(who.present() for who in foes):
        state.scene = True


def put_up(game: AnyGame, state: State, scenery: Scenery) -> None:
    """On a state that has no fog yet. None goes on those who are in sight."""
    state.scenery = Scenery(scenery.picture, scenery.frame) if scenery.picture else None
    if scenery.fog and grid_field(state):
        covers, in_sight = footprints(game, state), [who for who in state.combatants() if who.present()]
        lay_fog(state, set(scenery.fog).difference(*(covers[who.id] for who in in_sight)))


def checked_picture(reference: str) -> str:
    if reference and not PICTURE.fullmatch(reference):
        raise Malformed("That is no picture's reference. Upload the picture, and give what comes back.")
    return reference


def hang(state: State, reference: str, frame: Frame | None) -> None:
    if frame and not (all(abs(one) <= FARTHEST_FRAME for one in frame) and min(frame[2:]) >= SMALLEST_FRAME):
        raise Malformed(f"A picture is {SMALLEST_FRAME} to {FARTHEST_FRAME} squares across, and as near.")
    old = state.scenery or Scenery()
    hung = old.hung + (reference != old.picture)
    state.scenery = replace(old, picture=checked_picture(reference), frame=frame, hung=hung)


def with_scenery(view: View, state: State, viewer: Viewer, epoch: int) -> View:
    """`epoch` tells apart two pictures of which one was undone."""
    scenery, board = state.scenery, view.board
    if scenery is None:
        return view
    if not isinstance(board, SquareBoard):
        return replace(view, backdrop=scenery.picture)
    fog, whole = fog_of(state), (0.0, 0.0, float(board.width), float(board.height))
    board = replace(board, fog=list(scenery.fog), walls=[wall for wall in board.walls if wall not in fog])
    if viewer.gm:
        walls, frame = [*board.walls, *scenery.buried], scenery.frame or whole
        return replace(view, board=replace(board, walls=walls, picture=scenery.picture, frame=frame))
    # Nothing of the picture itself goes into this name, for some of it may be a secret.
    looks = scenery.fog, scenery.frame, scenery.hung, scenery.hung and epoch
    name = scenery.picture and PLAYERS_MAP + blake2s(repr(looks).encode(), digest_size=8).hexdigest()
    tokens = [token for token in board.tokens if token.at not in fog]
    return replace(view, board=replace(board, tokens=tokens, picture=name, frame=whole))


def as_it_looks_now(past: View, now: View) -> View:
    """A player's view of an earlier step, with today's pictures and without what has since gone under fog."""
    portraits = {card.id: card.portrait for card in now.cards}
    cards = [replace(card, portrait=portraits.get(card.id, "")) for card in past.cards]
    board = past.board
    if isinstance(board, SquareBoard) and isinstance(now.board, SquareBoard):
        fog, party = {*board.fog, *now.board.fog}, {card.id for card in cards if card.side == PARTY}
        board = replace(
            board,
            walls=[wall for wall in board.walls if wall not in fog],
            tokens=[token for token in board.tokens if token.at not in fog or token.id in party],
            fog=sorted(fog),
            picture=now.board.picture,
            frame=now.board.frame,
        )
    return replace(past, cards=cards, board=board, backdrop=now.backdrop)
