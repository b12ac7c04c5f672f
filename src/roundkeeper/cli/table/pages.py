"""What the commands that only look have to show."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from roundkeeper.bots.catalogue import TACTICS
from roundkeeper.cli.output import table
from roundkeeper.cli.parsing import edits
from roundkeeper.cli.parsing.choices import best_readings, readings
from roundkeeper.cli.parsing.commands import COMMANDS, EXAMPLES
from roundkeeper.cli.parsing.intents import Show
from roundkeeper.cli.parsing.menu import available, by_action, menu
from roundkeeper.cli.parsing.reading import find_command
from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.cli.rulebook import draw_rule, find_rules
from roundkeeper.cli.table.asking import amount_range
from roundkeeper.cli.table.cards import draw_sheet
from roundkeeper.cli.table.ink import CHANCE, KEY, QUIET, STRONG, ink, joined
from roundkeeper.cli.table.odds import OddsDesk
from roundkeeper.cli.table.printer import draw_line
from roundkeeper.cli.table.screen import UNLIMITED, draw_facts, draw_table
from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.options import Option
from roundkeeper.engine.squares import read_square_name
from roundkeeper.engine.views import SquareBoard
from roundkeeper.engine.words import hint, listed
from roundkeeper.live.controls import ASK, MANUAL, NO_BOT
from roundkeeper.live.past_rolls import past_rolls

Page = Iterator[RenderableType]

_LOG_LINES = 15
_ANSWERING = (
    (
        "1  or  attack crawler 2 with 3",
        "an option by number or in words; Tab completes, and names may be cut short",
    ),
    ("walk to K5  or  run to break", "to a square, or toward someone"),
    ("Enter", "take the suggestion, or let the program roll"),
    ("4 7 2  or  hit", "real dice: the faces or the result; `mara 7, idris 3` for several"),
    ('attack c2 "For the clock!"; end', "narration goes in quotes, and ; joins commands"),
    ("gm move ...", "the GM's command, where an option has the same name"),
)


class Pages:
    """One method for each kind of `Show`."""

    def __init__(self, scene: Scene, odds: OddsDesk, width: int) -> None:
        self._scene = scene
        self._odds = odds
        self._width = width

    def draw(self, show: Show) -> list[RenderableType]:
        return list(getattr(self, show.what)(show.about))

    def board(self, about: str) -> Page:
        scene, focus, board = self._scene, read_square_name(about), self._scene.view.board
        if about and focus is None and isinstance(board, SquareBoard):
            wanted = scene.tokens.one(about.split())
            focus = next((token.at for token in board.tokens if token.id == wanted), None)
        yield from draw_table(scene, self._width, UNLIMITED, [focus] if focus else [], focus)
        if isinstance(board, SquareBoard) and board.scale != 1:
            yield ink(f"A square is {board.scale} {board.unit}.", QUIET)
        yield from draw_facts(scene)

    def rolls(self, about: str) -> Page:
        rows = [
            [
                ink(place, KEY),
                ink(one.name),
                ink(one.label),
                ink(" ".join(map(str, one.faces))),
                ink(one.check, QUIET),
            ]
            for place, one in enumerate(past_rolls(self._scene.fight), 1)
        ]
        yield table(["", "Who", "Roll", "Faces", ""], rows[::-1], right=[0])
        yield ink("`overrule N` goes back to that roll, and takes back what followed it.", QUIET)

    def _groups(self, about: str) -> list[list[Option]]:
        question = self._scene.question
        if question is None or question.count:
            raise NotFound("No choice is open just now.")
        entries = menu(question)
        numbered = {str(at): entry[0].action for at, entry in enumerate(entries, 1)}
        found = best_readings(question, numbered.get(about, about).split())
        if about and not found:
            labels = dict.fromkeys(one.label for one in question.options)
            raise NotFound(f"There is no option '{about[:40]}'. {hint(about, labels)}")
        return [one.options for one in found] or by_action(question.options)

    def options(self, about: str) -> Page:
        groups = self._groups(about)
        entries = menu(self._scene.question) if self._scene.question else []
        numbers = {id(option): at for at, entry in enumerate(entries, 1) for option in entry}
        rows = []
        for group in sorted(groups, key=lambda group: not available(group)):
            alike: dict[tuple[int, str, str, str], list[str]] = {}
            for one in available(group):
                terms = ", ".join(filter(None, [one.cost, amount_range(one), one.note]))
                target = self._scene.short(one.target_label) or ("a square" if one.destinations else "")
                alike.setdefault((numbers[id(one)], one.label, terms, self._odds.brief(one)), []).append(
                    target
                )
            for (number, label, terms, chance), targets in alike.items():
                words = [
                    ink(label, STRONG),
                    ink(", ".join(filter(None, targets))),
                    ink(terms, QUIET),
                    ink(chance, CHANCE),
                ]
                rows.append([ink(number, KEY), joined(words, "  ")])
            if reasons := self._reasons(group):
                rows.append([Text(), ink(reasons if alike else f"{group[0].label}: {reasons}", QUIET)])
        yield table(["", ""], rows, right=[0])

    def _reasons(self, group: list[Option]) -> str:
        """A reason that differs only in whom it names is given once."""
        alike: dict[str, list[Option]] = {}
        for one in group:
            if one.refusal is not None:
                alike.setdefault(one.refusal.reason.replace(one.target_label, ""), []).append(one)
        sentences = []
        for first, *others in alike.values():
            if first.refusal is not None:
                names = [self._scene.short(one.target_label) for one in others]
                if not first.target_label or first.target_label not in first.refusal.reason:
                    some = (
                        [self._scene.short(first.target_label), *names]
                        if len(alike) > 1 or available(group)
                        else []
                    )
                    words = (
                        f"{', '.join(some)}: {first.refusal.reason}" if any(some) else first.refusal.reason
                    )
                else:
                    words = first.refusal.reason + f" Likewise {listed(names)}." * bool(names)
                sentences.append(f"{words} [{first.refusal.rule}]")
        return " ".join(sentences)

    def odds(self, about: str) -> Page:
        groups = self._groups(about)
        self._odds.start(self._scene)
        self._odds.wait(None)
        rows = [
            [
                ink(one.label, STRONG),
                self._scene.short(one.target_label),
                ink(self._odds.in_words(one), CHANCE),
            ]
            for group in groups
            for one in group
            if self._odds.of(one)
        ]
        if self._odds.trouble:
            yield ink(f"The odds could not be worked out ({self._odds.trouble}).", "red")
        else:
            yield table([""] * 3, rows) if rows else ink("There is nothing here to give odds for.")

    def log(self, about: str) -> Page:
        lines = self._scene.fight.log()
        yield from map(draw_line, lines if about == "all" else lines[-int(about or _LOG_LINES) :])

    def sheet(self, who: str) -> Page:
        scene = self._scene
        yield draw_sheet(scene.cards[who], scene.game.explain(scene.state, who))

    def values(self, who: str) -> Page:
        values = edits.values(self._scene, who)
        rows = [
            [ink(one.key, KEY), one.current, ink(f"{one.label}; {one.low} to {one.high}", QUIET)]
            for one in values
        ]
        yield (
            table([""] * 3, rows, right=[1])
            if rows
            else ink("The table has no values. `set WHO` lists someone's.")
        )

    def rule(self, about: str) -> Page:
        scene = self._scene
        if about:
            options = readings(scene.question, about.split()) if scene.question else []
            cited = (
                [(one.refusal or one).rule for one in options[0].options]
                if options and not options[0].how
                else []
            )
        else:
            steps = [entries for entries in scene.fight.entries_by_step() if entries][-1:]
            cited = [entry.line.rule for entries in steps for entry in entries][-6:]
            cited = cited or [question.rule for question in scene.questions[:1]]
        rules = [scene.game.rules[one] for one in dict.fromkeys(cited) if one in scene.game.rules]
        for rule in rules or find_rules(scene.game, about)[:6]:
            yield draw_rule(scene.game, rule, scene.fight.encounter)

    def controls(self, about: str) -> Page:
        scene, controls, rows = self._scene, self._scene.fight.controls, []
        everyone = [who for who in scene.state.combatants() if not who.removed]
        people = [who for who in everyone if controls.bot(who) == NO_BOT]
        played: dict[str, list[str]] = {}
        for who in everyone:
            dice = "real dice" if controls.dice(who) == MANUAL else "the program's dice"
            how = f"A person, with {dice}" if who in people else f"A bot ({controls.bot(who)})"
            played.setdefault(how, []).append(scene.short(who.name))
        yield table(["", ""], [[ink(how, STRONG), ", ".join(names)] for how, names in played.items()])
        for topic in scene.game.topics:
            orders: dict[str, list[str]] = {}
            for who in people:
                orders.setdefault(controls.order(who, topic), []).append(scene.short(who.name))
            usual = max(orders, key=lambda order: len(orders[order]), default=ASK)
            others = [f"{order}: {', '.join(names)}" for order, names in orders.items() if order != usual]
            rows.append([ink(topic.key, KEY), "; ".join([usual, *others]), ink(topic.label, QUIET)])
        yield table(["Topic", "Standing order", ""], rows)
        yield ink(f"Tactics for `bot`: {', '.join(TACTICS)}.", QUIET)

    def help(self, about: str) -> Page:
        if about:
            yield from self._help_on(about)
            return
        rows: list[list[Text]] = [[ink("Answering", STRONG), Text()]]
        rows += [[ink(f"  {example}", KEY), ink(meaning)] for example, meaning in _ANSWERING]
        for section in dict.fromkeys(command.section for command in COMMANDS):
            rows.append([ink(section, STRONG), Text()])
            rows += [
                [ink(f"  {one.usage}", KEY), ink(one.summary)] for one in COMMANDS if one.section == section
            ]
        yield table(["", ""], rows)

    def _help_on(self, about: str) -> Page:
        command = find_command(about.split())[0]
        if command is None:
            raise NotFound(
                f"There is no command '{about[:40]}'. {hint(about, [one.name for one in COMMANDS])}"
            )
        yield joined([ink(command.usage, KEY), ink(command.summary)], "  ")
        if command.name in EXAMPLES:
            yield ink(f"Such as: {'; '.join(EXAMPLES[command.name])}")
        names = {self._scene.short(card.name) for card in self._scene.view.cards}
        words = [word for word in dict.fromkeys(command.vocabulary(self._scene)) if word not in names]
        if words and command.name != "why":
            yield ink(f"In this fight: {', '.join(words)}", QUIET)
