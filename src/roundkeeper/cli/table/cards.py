"""Drawing a combatant's card: its tracks and badges, or all of it."""

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from roundkeeper.cli.output import table
from roundkeeper.cli.table.ink import DOT, KEY, QUIET, STRONG, TONES, ink, joined, side_colour
from roundkeeper.engine.game import Explanation
from roundkeeper.engine.views import Card, Track
from roundkeeper.text.rulebook import Entry
from roundkeeper.text.tracks import crossed_boxes, track_words

_BOXES, _BAR, _DIE = "■◪□", "━", "●"
_BAR_LENGTH = 8
_MOST_DRAWN = 8
"""More dice or boxes than this are only counted."""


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
    boxes = Text()
    for mark, gone in crossed_boxes(track):
        colour = TONES[track.tone] or ("yellow" if mark.startswith("-") else "green")
        boxes.append(_BOXES[gone], QUIET if gone == 2 else colour)
    return boxes


def draw_badges(card: Card) -> Text:
    badges = [ink("hidden", "italic")] if card.hidden else []
    return joined([*badges, *(ink(badge.text, TONES[badge.tone]) for badge in card.badges)], "; ")


def draw_sheet(card: Card, explanation: Explanation) -> RenderableType:
    tracks = [ink(track_words(track)) for track in card.tracks]
    title = joined([ink(card.name, f"bold {side_colour(card.side)}"), *tracks, draw_badges(card)], DOT)
    # An explanation takes the place of the card's shorter fact, and reads one part to a line.
    explained = {fact.label for fact in explanation.facts}
    rows = [[ink(fact.label, QUIET), fact.text] for fact in card.sheet if fact.label not in explained]
    rows += [[ink(fact.label, QUIET), fact.text.replace("; ", "\n")] for fact in explanation.facts]
    return Group(title, Padding(table(["", ""], rows), (0, 0, 0, 2), expand=False)) if rows else title


def draw_rule(entry: Entry) -> RenderableType:
    rule = entry.rule
    title = joined([ink(rule.id, KEY), ink(rule.title, STRONG), ink(f" {DOT.join(entry.standing)}", QUIET)])
    body = [ink(rule.text), *(ink(f"{label}: ", "yellow") + ink(words) for label, words in entry.asides)]
    for one in entry.switches:
        body.append(joined([ink("Switch", QUIET), ink(one.setting(), "cyan"), ink(f" {one.meaning}", QUIET)]))
    return Group(title, Padding(Group(*body), (0, 0, 0, 4)))
