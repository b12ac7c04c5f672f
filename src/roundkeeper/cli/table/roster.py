"""Drawing everyone's tracks, in the order of play."""

from rich.text import Text

from roundkeeper.cli.table.board import person_style
from roundkeeper.cli.table.cards import draw_badges, draw_track
from roundkeeper.cli.table.ink import KEY, QUIET, STRONG, cut, ink, joined, window
from roundkeeper.engine.views import Card, Place, SquareBoard
from roundkeeper.text.names import LONGEST_WHOLE_NAME
from roundkeeper.text.scene import Scene

_NOW, _DONE = "\u25b6", "\u2713"
_LONGEST_NAME = 24
_ROOM_FOR_BADGES = 10


class Roster:
    """A row for each combatant, under a row of headings."""

    def __init__(self, scene: Scene, width: int, height: int) -> None:
        self._scene = scene
        self._places: dict[str, Place] = {}
        for place in scene.view.order:
            if place.id not in self._places or place.progress == "now":
                self._places[place.id] = place
        rest = [card for card in scene.view.cards if card.id not in self._places]
        rest.sort(key=lambda card: not card.standing)
        everyone = [*(scene.cards[who] for who in self._places if who in scene.cards), *rest]
        size = max(1, height - 1 - (len(everyone) >= height))
        at = next((index for index, card in enumerate(everyone) if card.id == scene.actor), 0)
        self._cards = [everyone[index] for index in window(len(everyone), size, [], at + size // 2 - 1)]
        self._spilled: dict[str, list[Card]] = {}
        self.lines = self._draw(width)
        if len(self._cards) < len(everyone):
            self.lines.append(ink(f"  and {len(everyone) - len(self._cards)} more: `board`", QUIET))

    @property
    def spilled(self) -> list[Text]:
        """The badges that did not fit in their rows, once for all who have the same."""
        return [
            ink(f"{', '.join(self._scene.short(card.name) for card in cards)}: ", STRONG)
            + draw_badges(cards[0])
            for cards in self._spilled.values()
        ]

    def _draw(self, width: int) -> list[Text]:
        longest = max((draw_badges(card).cell_len for card in self._cards), default=0)
        for_badges = max(_ROOM_FOR_BADGES, min(2 * _ROOM_FOR_BADGES, longest))
        for roomy, whole_names in ((True, True), (True, False), (False, False)):
            rows = _aligned(self._cells(roomy, whole_names))
            if rows[0].cell_len + 2 + for_badges <= width:
                break
        for index, card in enumerate(self._cards, 1):
            badges = draw_badges(card)
            if rows[index].cell_len + 1 + badges.cell_len > width and badges.plain:
                self._spilled.setdefault(badges.plain, []).append(card)
            rows[index] = joined([rows[index], badges])
        return [cut(row, width) for row in rows]

    def _cells(self, roomy: bool, whole_names: bool) -> list[list[Text]]:
        tracks = [track for card in self._cards for track in card.tracks]
        # A modifier that is 0 for everyone needs no column.
        labels = {track.key: track.label for track in tracks if track.value or track.low >= 0}
        headings = [label if roomy or len(label) <= 6 else label[:3] for label in labels.values()]
        rows = [[Text(), Text(), *(ink(heading, QUIET) for heading in headings)]]
        for card in self._cards:
            drawn = {track.key: draw_track(track, roomy) for track in card.tracks}
            note = self._places[card.id].note if card.id in self._places else ""
            note = f"({note})" if note.isdigit() else note
            repeats = any(note.endswith(f" {label}") for label in labels.values())
            head = [self._name(card, whole_names), ink("" if repeats else note, QUIET)]
            rows.append([*head, *(drawn.get(key, Text()) for key in labels)])
        return rows

    def _name(self, card: Card, whole: bool) -> Text:
        scene, place = self._scene, self._places.get(card.id)
        progress = "now" if card.id == scene.actor else "" if place is None else place.progress
        arrow = ink(_NOW, KEY) if progress == "now" else ink(_DONE if progress == "done" else " ", QUIET)
        longest = _LONGEST_NAME if whole else LONGEST_WHOLE_NAME
        name = cut(ink(card.name if whole else scene.short(card.name)), longest)
        style = person_style(scene, card.id)
        if not isinstance(scene.view.board, SquareBoard):
            name.stylize(style)
            return joined([arrow, name])
        name.stylize(STRONG if progress == "now" else "" if card.standing else QUIET)
        return joined([arrow, ink(scene.marks[card.id], style), name])


def _aligned(rows: list[list[Text]]) -> list[Text]:
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    columns = [(at, width + (at > 1)) for at, width in enumerate(widths) if width]
    return [Text(" ").join(cut(row[at], width, pad=True) for at, width in columns) for row in rows]
