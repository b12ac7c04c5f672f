"""Taking pictures in, and giving each out as a seat may have it. All are given as WebP."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.scenery import PICTURE, Frame
from roundkeeper.engine.squares import Square
from roundkeeper.engine.views import GM, SquareBoard, Viewer
from roundkeeper.files import Encounter
from roundkeeper.files.pictures import reference_to
from roundkeeper.live.actor import AT_PLAY, Actor, Role
from roundkeeper.live.scenery import PLAYERS_MAP
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand, Plan
from roundkeeper.store import pictures

MOST_UNUSED = 20
"""Of one player's."""


@dataclass(frozen=True)
class Uploaded:
    picture: str
    """The reference to put in a sheet or an edit."""
    width: int
    height: int


@dataclass(frozen=True)
class UploadPicture(Errand[Uploaded]):
    """Store a PNG, JPEG or WebP file. Unless something comes to refer to it, it is kept for a day."""

    roles = AT_PLAY
    gives = Uploaded
    data: bytes = field(repr=False)

    def plan(self, read: Library, actor: Actor, now: float) -> Plan[Uploaded]:
        database, reference = read.database, reference_to(self.data)
        seat = "" if actor.role is Role.GM else actor.seat
        ready = pictures.prepared(database, {reference: self.data})

        def commit() -> Uploaded:
            pictures.save_pictures(database, ready, now, seat)
            if seat and sum(pictures.sent_by(database, seat).values()) > MOST_UNUSED:
                raise Malformed(
                    f"You have sent {MOST_UNUSED} pictures that are not in use. Try again tomorrow."
                )
            return Uploaded(reference, *(pictures.size_of(database, reference) or (0, 0)))

        return Plan(commit)


@dataclass(frozen=True)
class SweepPictures(Errand[str]):
    """Clear away the pictures that nothing has referred to for a day. Each upload does so too."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        pictures.sweep(read.database, now)
        return ""


def with_pictures(read: Library, source: Encounter, plan: Plan[str], now: float) -> Plan[str]:
    """The plan, storing too the pictures that came with a file."""
    ready = pictures.prepared(read.database, {key: one.data for key, one in source.pictures.items()})

    def commit() -> str:
        result = plan.commit()
        pictures.save_pictures(read.database, ready, now)
        return result

    return replace(plan, commit=commit, writes=True) if ready else plan


def picture_in_fight(
    read: Library, fight: Snapshot, viewer: Viewer, name: str, portrait: bool = False
) -> bytes:
    """What a view names: a card's `portrait`, the board's `picture` or the `backdrop`.

    A player's map covers the board exactly, and is transparent under fog. A `portrait` is a small square.
    It raises `NotFound` for whatever is not in the viewer's sight, and may take a second.
    """
    if name.startswith(PLAYERS_MAP):
        board = fight.view(GM).board
        if not isinstance(board, SquareBoard) or not board.picture or board.frame is None:
            raise pictures.no_such_picture()
        whole = pictures.load_picture(read.database, board.picture)
        return _under_fog(whole, board.frame, board.width, board.height, tuple(board.fog))
    if not viewer.gm:
        view = fight.view(viewer)
        if name not in (view.backdrop, *(card.portrait for card in view.cards)):
            raise pictures.no_such_picture()
        portrait |= name != view.backdrop
    return pictures.load_picture(read.database, name, portrait)


@lru_cache(maxsize=8)
def _under_fog(whole: bytes, frame: Frame, width: int, height: int, fog: tuple[Square, ...]) -> bytes:
    from roundkeeper.files.imaging import under_fog

    return under_fog(whole, frame, width, height, fog)


def picture_outside_fights(read: Library, actor: Actor, name: str, portrait: bool = False) -> bytes:
    """The GM has any. A campaign's players have its characters' portraits, and those that they have sent."""
    if actor.role is Role.GM:
        return pictures.load_picture(read.database, name, portrait)
    known = set(pictures.sent_by(read.database, actor.seat))
    if actor.campaign and actor.role in (Role.PLAYER, Role.SPECTATOR):
        known |= {one.sheet.get("portrait", "") for one in read.campaign(actor.campaign).roster.characters}
        waiting = [one.command for one in read.requests(actor.campaign) if one.seat == actor.seat]
        known.update(PICTURE.findall(" ".join(waiting)))
    if name not in known:
        raise pictures.no_such_picture()
    return pictures.load_picture(read.database, name, as_portrait=True)


def pictures_in_text(read: Library, text: str) -> Mapping[str, bytes]:
    """For the GM: those that a file's text refers to, by reference."""
    found = [one for one in dict.fromkeys(PICTURE.findall(text)) if pictures.size_of(read.database, one)]
    return {one: pictures.load_picture(read.database, one) for one in found}
