"""Drawing everyone's tracks, in the order of play."""

from rich.text import Text

from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.cli.table.board import person_style
from roundkeeper.cli.table.ink import QUIET, STRONG, TONES, cut, ink, joined, window
from roundkeeper.engine.views import Card, Place, SquareBoard, Track

_NOW, _DONE = "\u25b6", "\u2713"
_FULL_BOX, _HALF_BOX, _EMPTY_BOX = "\u25a0", "\u25ea", "\u25a1"
_BAR, _DIE = "\u2501", "\u25cf"
_BAR_LENGTH = 8
_MOST_DRAWN = 8
"""More dice or boxes than this are only counted."""
_LONGEST_NAME = 24
_ROOM_FOR_BADGES = 10


def track_words(track: Track) -> str:
    """A track's value, with nothing drawn."""
    amount = f"{track.value}/{track.high}" if track.style in ("bar", "boxes") else str(track.value)
    if track.style == "counter" or not track.text or amount in track.text:
        return track.text or amount
    return f"{amount} ({track.text})"


def draw_track(track: Track, roomy: bool) -> Text:
    tone = TONES[track.tone]
    if track.style == "boxes" and len(track.marks) <= _MOST_DRAWN + roomy * _MOST_DRAWN:
        return _boxes(track)
    if track.style in ("bar", "boxes"):
        amount = ink(f"{track.value:>2}/{track.high}", tone)
        return joined([_bar(track), amount]) if roomy else amount
    if track.style == "dice" and roomy and track.value <= _MOST_DRAWN:
        return joined([ink(track.value, tone or STRONG), ink(_DIE * track.value, "yellow")])
    if track.low < 0:
        return ink(f"{track.value:+}", tone) if track.value else ink("0", QUIET)
    return ink(track.text if track.style == "number" and track.text else track.value, tone or STRONG)


def _bar(track: Track) -> Text:
    # Rounded up, so that whoever has anything left shows something.
    filled = min(_BAR_LENGTH, max(0, -(-track.value * _BAR_LENGTH // max(1, track.high))))
    return ink(_BAR * filled, TONES[track.tone] or "green") + ink("\u254c" * (_BAR_LENGTH - filled), QUIET)


def _boxes(track: Track) -> Text:
    boxes, lost = Text(), track.high - track.value
    for index, mark in enumerate(track.marks):
        gone = min(2, max(0, lost - 2 * index))
        colour = "yellow" if mark.startswith("-") else "green"
        boxes.append(
            (_FULL_BOX, _HALF_BOX, _EMPTY_BOX)[gone], QUIET if gone == 2 else TONES[track.tone] or colour
        )
    return boxes


def draw_badges(card: Card) -> Text:
    badges = [ink("hidden", "italic")] if card.hidden else []
    return joined([*badges, *(ink(badge.text, TONES[badge.tone]) for badge in card.badges)], "; ")


class Roster:
    """A row for each combatant, under a row of headings."""

    def __init__(self, scene: Scene, width: int, height: int) -> None:
        self._scene = scene
        self._places: dict[str, Place] = {}
        for place in scene.view.order:
            if place.id not in self._places or place.progress == "now":
                self._places[place.id] = place
        rest = sorted(
            (card for card in scene.view.cards if card.id not in self._places),
            key=lambda card: not card.standing,
        )
        everyone = [*(scene.cards[who] for who in self._places if who in scene.cards), *rest]
        size = max(1, height - 1 - (len(everyone) >= height))
        at = next((index for index, card in enumerate(everyone) if card.id == scene.actor), 0)
        self._cards = [everyone[index] for index in window(len(everyone), size, [], at + size // 2 - 1)]
        self.spilled: list[Text] = []
        """The badges that did not fit in their rows."""
        self.lines = self._draw(width)
        if len(self._cards) < len(everyone):
            self.lines.append(ink(f"  and {len(everyone) - len(self._cards)} more: `board`", QUIET))

    def _draw(self, width: int) -> list[Text]:
        wanted = min(
            2 * _ROOM_FOR_BADGES, max((draw_badges(card).cell_len for card in self._cards), default=0)
        )
        for roomy, whole_names in ((True, True), (True, False), (False, False)):
            rows = _aligned(self._cells(roomy, whole_names))
            if rows[0].cell_len + 2 + max(wanted, _ROOM_FOR_BADGES) <= width:
                break
        for index, card in enumerate(self._cards, 1):
            badges = draw_badges(card)
            if rows[index].cell_len + 1 + badges.cell_len > width and badges.plain:
                self.spilled.append(ink(f"{self._scene.short(card.name)}: ", STRONG) + badges)
            rows[index] = joined([rows[index], badges])
        return [cut(row, width) for row in rows]

    def _cells(self, roomy: bool, whole_names: bool) -> list[list[Text]]:
        tracks = [track for card in self._cards for track in card.tracks]
        # A modifier that is 0 for everyone needs no column.
        labels = {track.key: track.label for track in tracks if track.value or track.low >= 0}
        rows = [
            [Text(), Text(), *(ink(label if roomy else _brief(label), QUIET) for label in labels.values())]
        ]
        for card in self._cards:
            drawn = {track.key: draw_track(track, roomy) for track in card.tracks}
            note = self._places[card.id].note if card.id in self._places else ""
            note = f"({note})" if note.isdigit() else note
            repeats = any(note.endswith(f" {label}") for label in labels.values())
            name = self._name(card, whole_names)
            rows.append(
                [name, ink("" if repeats else note, QUIET), *(drawn.get(key, Text()) for key in labels)]
            )
        return rows

    def _name(self, card: Card, whole: bool) -> Text:
        scene, place = self._scene, self._places.get(card.id)
        progress = "now" if card.id == scene.actor else "" if place is None else place.progress
        arrow = (
            ink(_NOW, "bold yellow")
            if progress == "now"
            else ink(_DONE if progress == "done" else " ", QUIET)
        )
        name = cut(ink(card.name if whole else scene.short(card.name)), _LONGEST_NAME if whole else 14)
        style = person_style(scene, card.id)
        if not isinstance(scene.view.board, SquareBoard):
            name.stylize(style)
            return joined([arrow, name])
        name.stylize(STRONG if progress == "now" else "" if card.standing else QUIET)
        return joined([arrow, ink(scene.marks[card.id], style), name])


def _brief(label: str) -> str:
    return label if len(label) <= 6 else label[:3]


def _aligned(rows: list[list[Text]]) -> list[Text]:
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    return [
        Text(" ").join(
            cut(cell, width + (at > 1), pad=True)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
            if width
        )
        for row in rows
    ]
