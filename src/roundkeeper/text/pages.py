"""What the commands that only look have to show."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from roundkeeper.analysis import check_odds
from roundkeeper.bots.catalogue import tactics_of
from roundkeeper.engine.dice import SumCheck, parse_dice
from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.game import Explanation
from roundkeeper.engine.log import LogLine, seen_by
from roundkeeper.engine.options import Option
from roundkeeper.engine.squares import Square, read_square_name
from roundkeeper.engine.views import Card, SquareBoard
from roundkeeper.engine.words import hint, listed, plain_digits
from roundkeeper.live.controls import ASK, MANUAL, NO_BOT
from roundkeeper.live.errors import Forbidden
from roundkeeper.live.past_rolls import past_rolls
from roundkeeper.text import edits
from roundkeeper.text.asking import amount_range
from roundkeeper.text.chances import chances_heading, chances_table
from roundkeeper.text.choices import LABEL, best_readings, namings, readings
from roundkeeper.text.clues import clue_table
from roundkeeper.text.commands import EXAMPLES, SECTIONS, commands_for, find_command
from roundkeeper.text.free_rolls import begins_as_dice
from roundkeeper.text.intents import Show
from roundkeeper.text.menu import available, by_action, menu
from roundkeeper.text.odds import Odds
from roundkeeper.text.phrases import Chance, Key, Line, Quiet, Strong, Table, Verbatim
from roundkeeper.text.posts.summary import summary
from roundkeeper.text.rulebook import Entry, find_rules, switches
from roundkeeper.text.scene import Scene


class Board(NamedTuple):
    """The scene's whole view."""

    focus: Square | None


class Sheet(NamedTuple):
    card: Card
    explanation: Explanation


Block = Line | Table | LogLine | Board | Sheet | Entry
Page = Iterator[Block]

_LOG_LINES = 15
_MOST_RULES = 6
_BAR_WIDTH = 8
"""As fits on a phone."""
_ANSWERING = {
    "1  or  attack crawler 2 with 3": "by number or in words; Tab completes, and names may be cut short",
    "walk to K5  or  run to break": "to a square, or toward someone",
    "Enter": "take the suggestion, or let the program roll",
    "4 7 2  or  hit": "real dice: the faces or the result; `mara 7, idris 3` for several",
    'attack c2 "For the clock!"; end': "narration goes in quotes, and ; joins commands",
}
_IN_A_SCENE = {
    "1  or  describe It is dark.": "by number or in words; Tab completes, and names may be cut short",
    "mara  or  mara odds": "turn to a character's options; Enter turns back",
    "mara walk to K5; idris try agi": "act for a character; ; joins commands",
    "4 7 2  or  hit": _ANSWERING["4 7 2  or  hit"],
}
_FORCING = {
    "rats attack mara": "one order for all the copies of whoever has the turn",
    "gm move ...": "the GM's command, where an option has the same name",
}


def page(scene: Scene, show: Show, odds: Callable[[], Odds]) -> list[Block]:
    """`odds` is called only by the pages that give them."""
    if show.what in ("rolls", "values") and not scene.viewer.gm:
        raise Forbidden("That is for the GM.")
    return list(getattr(_Pages(scene, odds), show.what)(show.about))


class _Pages:
    """One method for each kind of `Show`."""

    def __init__(self, scene: Scene, odds: Callable[[], Odds]) -> None:
        self._scene = scene
        self._odds = odds

    def board(self, about: str) -> Page:
        focus, board = read_square_name(about), self._scene.view.board
        if about and focus is None and isinstance(board, SquareBoard):
            wanted = self._scene.tokens.one(about.split())
            focus = next((token.at for token in board.tokens if token.id == wanted), None)
        yield Board(focus)
        if isinstance(board, SquareBoard) and board.scale != 1:
            yield Quiet(f"A square is {board.scale} {board.unit}.")

    def clues(self, about: str) -> Page:
        board = self._scene.view.clues
        yield clue_table(board) if board and board.cards else "There are no clues so far."

    def rolls(self, about: str) -> Page:
        rows = [
            [Key(place), one.name, one.label, " ".join(map(str, one.faces)), Quiet(one.check)]
            for place, one in enumerate(past_rolls(self._scene.fight), 1)
        ]
        yield Table(rows[::-1], ["", "Who", "Roll", "Faces", ""], numbers=[0])
        yield Quiet("`overrule N` goes back to that roll, and takes back what followed it.")

    def _groups(self, about: str) -> list[list[Option]]:
        question = self._scene.question
        if question is None or question.count:
            raise NotFound("No choice is open just now.")
        numbered = {str(at): entry[0].action for at, entry in enumerate(menu(question), 1)}
        found = best_readings(question, numbered.get(about, about).split())
        if about and not found:
            labels = dict.fromkeys(one.label for one in question.options)
            raise NotFound(f"There is no option '{about[:40]}'. {hint(about, labels)}")
        return [one.options for one in found] or by_action(question.options)

    def options(self, about: str) -> Page:
        scene, groups, odds = self._scene, self._groups(about), self._odds()
        entries = menu(scene.question) if scene.question else []
        numbers = {id(option): at for at, entry in enumerate(entries, 1) for option in entry}
        rows: list[list[Line]] = []
        for group in sorted(groups, key=lambda group: not available(group)):
            alike = defaultdict(list)
            for one in available(group):
                terms = ", ".join(filter(None, [one.cost, amount_range(one), one.note]))
                target = scene.short(one.target_label) or ("a square" if one.destinations else "")
                alike[numbers[id(one)], one.label, terms, odds.brief(one)].append(target)
            for (number, label, terms, chance), targets in alike.items():
                names = ", ".join(filter(None, targets))
                rows.append([Key(number), [Strong(label), names, Quiet(terms), Chance(chance)]])
            if reasons := " ".join(self._reasons(group)):
                rows.append(["", Quiet(reasons if alike else f"{group[0].label}: {reasons}")])
        yield Table(rows, numbers=[0])

    def _reasons(self, group: list[Option]) -> Iterator[str]:
        """A reason that differs only in whom it names is given once."""
        alike = defaultdict(list)
        for one in group:
            if refusal := one.refusal:
                alike[refusal.reason.replace(one.target_label, "")].append((refusal, one.target_label))
        for refused in alike.values():
            refusal, first = refused[0]
            names, words = [self._scene.short(name) for _, name in refused], refusal.reason
            if first and first in words:
                words += f" Likewise {listed(names[1:])}." if names[1:] else ""
            elif any(names) and len(refused) < len(group):
                words = f"{', '.join(names)}: {words}"
            yield f"{words} [{refusal.rule}]"

    def odds(self, about: str) -> Page:
        question = self._scene.question
        is_option = question is not None and namings(question, about.split())
        return (
            self._odds_of_dice(about)
            if begins_as_dice(about) and not is_option
            else self._odds_of_options(about)
        )

    def _odds_of_dice(self, dice: str) -> Page:
        check = SumCheck(parse_dice(plain_digits(dice)))
        distribution = check_odds(check)
        yield Strong(chances_heading(check, distribution))
        yield chances_table(check, distribution, _BAR_WIDTH)

    def _odds_of_options(self, about: str) -> Page:
        options, odds = [one for group in self._groups(about) for one in group], self._odds()
        rows = [
            [Strong(one.label), self._scene.short(one.target_label), Chance(words)]
            for one in options
            if (words := odds.in_words(one))
        ]
        yield Table(rows) if rows else "There is nothing here to give odds for."

    def log(self, about: str) -> Page:
        lines = self._scene.fight.log(self._scene.viewer)
        yield from lines if about == "all" else lines[-int(about or _LOG_LINES) :]

    def post(self, style: str) -> Page:
        yield Verbatim(summary(self._scene.fight, style or "markdown"))

    def sheet(self, who: str) -> Page:
        scene = self._scene
        known = any(one.id == who for one in scene.controlled)
        yield Sheet(scene.cards[who], scene.game.explain(scene.state, who) if known else Explanation())

    def values(self, who: str) -> Page:
        rows = [
            [Key(one.key), str(one.current), Quiet(f"{one.label}; {one.low} to {one.high}")]
            for one in edits.values(self._scene, who)
        ]
        yield Table(rows, numbers=[1]) if rows else "The table has no values. `set WHO` lists someone's."

    def rule(self, about: str) -> Page:
        scene, game = self._scene, self._scene.game
        cited = self._rules_of_option(about) if about else self._rules_just_applied()
        rules = [scene.rules[one] for one in dict.fromkeys(cited) if one in scene.rules]
        for rule in rules or find_rules(game, about, scene.state.edition_name())[:_MOST_RULES]:
            # House rules can hold a catalogue of what the players have yet to meet.
            yield Entry(rule, switches(game, rule, scene.fight.encounter) if scene.viewer.gm else [])

    def _rules_of_option(self, label: str) -> list[str]:
        found = readings(self._scene.question, label.split()) if self._scene.question else []
        return [(one.refusal or one).rule for best in found[:1] if best.how <= LABEL for one in best.options]

    def _rules_just_applied(self) -> list[str]:
        for entries in reversed(self._scene.fight.entries_by_step()):
            if lines := seen_by(self._scene.viewer, entries):
                return [line.rule for line in lines[-_MOST_RULES:]]
        return [question.rule for question in self._scene.questions[:1]]

    def controls(self, about: str) -> Page:
        scene, controls, rows = self._scene, self._scene.fight.controls, []
        people = [who for who in scene.controlled if controls.bot(who) == NO_BOT]
        played = defaultdict(list)
        for who in scene.controlled:
            dice = "real dice" if controls.dice(who) == MANUAL else "the program's dice"
            how = f"A person, with {dice}" if who in people else f"A bot ({controls.bot(who)})"
            played[how].append(scene.short(who.name))
        yield Table([[Strong(how), ", ".join(names)] for how, names in played.items()])
        for topic in scene.game.topics_in(scene.state):
            orders = defaultdict(list)
            for who in people:
                orders[controls.order(who, topic)].append(scene.short(who.name))
            usual = max(orders, key=lambda order: len(orders[order]), default=ASK)
            others = [f"{order}: {', '.join(names)}" for order, names in orders.items() if order != usual]
            rows.append([Key(topic.key), "; ".join([usual, *others]), Quiet(topic.label)])
        yield Table(rows, ["Topic", "Standing order", ""])
        yield Quiet(f"Tactics for `bot`: {', '.join(tactics_of(scene.game))}.")

    def help(self, about: str) -> Page:
        return self._help_on(about) if about else self._help_on_all()

    def _help_on_all(self) -> Page:
        viewer, rows = self._scene.viewer, []
        sections = {"Answering": _ANSWERING | _FORCING if viewer.gm else _ANSWERING if viewer.holds else {}}
        if self._scene.fight.is_scene and (viewer.gm or viewer.holds):
            sections["Answering"] = _IN_A_SCENE | _FORCING if viewer.gm else _IN_A_SCENE
        for title, commands in SECTIONS.items():
            sections[title] = {one.usage: one.summary for one in commands if one.open_to(viewer)}
        for title, meanings in sections.items():
            if meanings:
                rows += [[Strong(title), ""], *([Key(f"  {key}"), does] for key, does in meanings.items())]
        yield Table(rows)

    def _help_on(self, about: str) -> Page:
        scene, command = self._scene, find_command(about.split())[0]
        if command is None or not command.open_to(scene.viewer):
            known = [one.name for one in commands_for(scene.viewer)]
            raise NotFound(f"There is no command '{about[:40]}'. {hint(about, known)}")
        yield [Key(command.usage), command.summary]
        if command.name in EXAMPLES:
            yield f"Such as: {'; '.join(EXAMPLES[command.name])}"
        names = {scene.short(card.name) for card in scene.view.cards}
        words = [word for word in dict.fromkeys(command.vocabulary(scene)) if word not in names]
        if words and command.name != "why":
            yield Quiet(f"In this fight: {', '.join(words)}")
