"""A combatant's card in full."""

from rich.console import Group, RenderableType
from rich.padding import Padding

from roundkeeper.cli.output import table
from roundkeeper.cli.table.ink import DOT, QUIET, ink, joined, side_colour
from roundkeeper.cli.table.roster import draw_badges, track_words
from roundkeeper.engine.game import Explanation
from roundkeeper.engine.views import Card


def draw_sheet(card: Card, explanation: Explanation) -> RenderableType:
    tracks = [ink(f"{track.label} {track_words(track)}") for track in card.tracks]
    title = joined([ink(card.name, f"bold {side_colour(card.side)}"), *tracks, draw_badges(card)], DOT)
    # An explanation takes the place of the card's shorter fact, and reads one part to a line.
    explained = {fact.label for fact in explanation.facts}
    rows = [[ink(fact.label, QUIET), fact.text] for fact in card.sheet if fact.label not in explained]
    rows += [[ink(fact.label, QUIET), fact.text.replace("; ", "\n")] for fact in explanation.facts]
    return Group(title, Padding(table(["", ""], rows), (0, 0, 0, 2), expand=False)) if rows else title
