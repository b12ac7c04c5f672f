"""The latest of the log and the present state as text, made only of what every player may see."""

from bisect import bisect_left
from string import ascii_lowercase, ascii_uppercase

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.log import LogLine, outcome_in_words
from roundkeeper.engine.squares import column_name, square_name
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.views import SPECTATOR, LineBoard, SquareBoard, View
from roundkeeper.engine.words import listed, look_up
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.text.clues import clue_lines
from roundkeeper.text.posts.markup import STYLES, Markup
from roundkeeper.text.tracks import state_words, track_words

_FALLEN = "%"
_LARGEST_MAP = 26
"""In squares each way. A larger one would wrap on a phone, and overflow a Discord message."""


def recent_log(fight: Snapshot, rounds: int = 1) -> list[LogLine]:
    """The public log of the last so many rounds, the present one among them; with 0, all of it."""
    if rounds < 0:
        raise Malformed("The number of rounds cannot be negative.")
    lines, first_round = fight.log(SPECTATOR), fight.rounds - rounds + 1
    if not rounds or first_round <= 1:
        return lines
    first_step = bisect_left(range(fight.steps + 1), first_round, key=lambda step: fight.state(step).round)
    return lines[len(fight.log(SPECTATOR, first_step - 1)) :]


def summary_lines(
    fight: Snapshot, style: str = "markdown", rounds: int = 1, after: int | None = None
) -> list[str]:
    """With `after`, the log is all that follows so many lines of it, whatever their rounds."""
    markup = STYLES[look_up(style, STYLES, "style of text called")]
    view = fight.view(SPECTATOR)
    parts = [
        [markup.bold(f"{fight.title}: {view.phase}")],
        markup.log(recent_log(fight, rounds) if after is None else fight.log(SPECTATOR)[after:]),
        _board(view, markup),
        _cards(view, PARTY, "The party", markup),
        _cards(view, ENEMIES, "The enemies", markup),
        _table(view, markup),
        [markup.bold(_standing(fight))],
    ]
    return [line for part in parts if part for line in ["", *part]][1:]


def summary(fight: Snapshot, style: str = "markdown", rounds: int = 1) -> str:
    """`style` is `markdown`, `bbcode` or `plain`; `rounds` is as for `recent_log`."""
    return "\n".join(summary_lines(fight, style, rounds))


def _standing(fight: Snapshot) -> str:
    if fight.is_scene and fight.outcome:
        return f"{outcome_in_words(fight.outcome)}."
    names = [one.name for one in fight.awaited(SPECTATOR)]
    over = fight.outcome and f"The fight is over: {outcome_in_words(fight.outcome, mid_sentence=True)}."
    return " ".join(filter(None, [over, f"Waiting for {listed(names)}." if names else ""]))


def _cards(view: View, side: str, title: str, markup: Markup) -> list[str]:
    cards = [": ".join(filter(None, [one.name, state_words(one)])) for one in view.cards if one.side == side]
    return [markup.bold(title), *(f"\u2022 {markup.escape(card)}" for card in cards)] if cards else []


def _table(view: View, markup: Markup) -> list[str]:
    names = {card.id: card.name for card in view.cards}
    to_act = [names[place.id] for place in view.order if place.progress != "done" and place.id in names]
    lines = [*map(track_words, view.pools), *(f"{fact.label}: {fact.text}" for fact in view.facts)]
    lines += clue_lines(view.clues)
    lines += [f"Still to act: {', '.join(to_act)}"] if to_act else []
    return list(map(markup.escape, lines))


def _board(view: View, markup: Markup) -> list[str]:
    if isinstance(view.board, SquareBoard):
        return _squares(view, view.board, markup)
    names, rows = {card.id: card.name for card in view.cards}, []
    for line in view.board.lines if isinstance(view.board, LineBoard) else []:
        if members := [names[one] + (" (aloft)" if one in line.aloft else "") for one in line.members]:
            rows.append(markup.escape(f"{line.name}, front to back: {', '.join(members)}"))
    return rows


def _squares(view: View, board: SquareBoard, markup: Markup) -> list[str]:
    """A small map with the party in capitals, and a key that says where everything is."""
    party = {card.id for card in view.cards if card.side == PARTY}
    fallen = {card.id for card in view.cards if not card.standing}
    tokens = sorted((one for one in board.tokens if min(one.at) >= 0), key=lambda one: one.id not in party)
    if max(board.width, board.height, len(tokens)) > _LARGEST_MAP:
        lie = dict.fromkeys(fallen, "has fallen")
        return [
            markup.escape(f"{one.name} {lie.get(one.id, 'is')} at {square_name(one.at)}") for one in tokens
        ]
    letters: dict[str, str] = {}
    for token in tokens:
        alphabet = ascii_uppercase if token.id in party else ascii_lowercase
        initials = [word[0].upper() if token.id in party else word[0].lower() for word in token.name.split()]
        free = [letter for letter in alphabet if letter not in letters.values()]
        letters[token.id] = next((letter for letter in initials if letter in free), free[0])
    # The fallen have had their letters, so that nobody else's changes when one falls.
    letters |= dict.fromkeys(fallen, _FALLEN)
    marks = dict.fromkeys(board.walls, "#") | dict.fromkeys(board.fog, "~")
    for token in sorted(tokens, key=lambda one: one.kind == "combatant" and one.id not in fallen):
        marks |= dict.fromkeys(token.squares(), letters[token.id])
    rows = ["   " + " ".join(column_name(column) for column in range(board.width))]
    for row in range(board.height):
        rows.append(f"{row + 1:2} " + " ".join(marks.get((x, row), ".") for x in range(board.width)))
    key = ", ".join(
        f"{letters[one.id]} = {one.name} ({'fallen, ' * (one.id in fallen)}{square_name(one.at)})"
        for one in tokens
    )
    return [markup.block(rows), markup.escape(key + ", ~ = fog" * bool(board.fog))]
