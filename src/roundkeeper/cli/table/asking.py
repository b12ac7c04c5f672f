"""Drawing the open question: its numbered options, its dice, or the detail that is missing."""

from collections.abc import Collection
from functools import partial
from itertools import groupby

from rich.text import Text

from roundkeeper.cli.parsing.details import landmarks
from roundkeeper.cli.parsing.intents import Draft, MakeEdit, Unfinished
from roundkeeper.cli.parsing.menu import available, by_action, full_label, menu
from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.cli.table.ink import (
    CHANCE,
    DOT,
    KEY,
    QUIET,
    STRONG,
    as_many_as_fit,
    flow,
    in_columns,
    ink,
    joined,
)
from roundkeeper.cli.table.odds import OddsDesk
from roundkeeper.engine.options import Allotment, Option
from roundkeeper.engine.squares import Square
from roundkeeper.engine.words import counted, listed
from roundkeeper.live.controls import NO_BOT
from roundkeeper.live.prompts import OpenQuestion

_COLUMN = 26
_ROWS_FOR_NOTES = 3
"""Taken from the log, so that a note is not cut."""


def squares_in_reach(scene: Scene, unfinished: Unfinished | None) -> Collection[Square]:
    """The squares to choose among, when a square is what is being asked for."""
    if isinstance(unfinished, Draft):
        options = unfinished.options if unfinished.missing == "square" else []
    else:
        options = scene.question.options if scene.question and not scene.question.turn else []
    return next((one.destinations.squares for one in available(options) if one.destinations), [])


def amount_range(option: Option) -> str:
    amount = option.amount
    return f"{amount.low} to {amount.high} {amount.unit}" if amount and amount.low < amount.high else ""


def _words(text: str, style: str, width: int) -> list[Text]:
    return flow([ink(word, style) for word in text.split()], width, " ")


def _key(number: int) -> Text:
    return ink(f"{number:>2}", KEY)


def _dice(roll: OpenQuestion) -> str:
    """A re-roll or an added die is only a part of its check."""
    dice = f"{roll.count}d{roll.sides}"
    return roll.check if roll.check.startswith(dice) else f"{dice} (of {roll.check})" if roll.check else dice


def _cost(entry: list[Option]) -> str:
    """The least that the menu can say of it: nothing, if it takes a phrase."""
    cost = min((option.cost for option in entry), key=len)
    return cost if len(cost.split()) == 1 or any(map(str.isdigit, cost)) else ""


def _after(name: str, cost: str, style: str = "") -> Text:
    """In brackets after a number, or `Exchange 1` for 1 PT would read `Exchange 1 1 PT`."""
    return ink(f"({cost})" if name[-1:].isdigit() and cost[:1].isdigit() else cost, style)


def _terse(entries: list[list[Option]]) -> list[Text]:
    """Labels and costs alone, without the first word of a label where it repeats the one before."""
    labels = [
        full_label(entry[0]) if len(entry) == 1 and not entry[0].kind else entry[0].label for entry in entries
    ]
    items = []
    for at, (entry, label) in enumerate(zip(entries, labels, strict=True)):
        first, _, rest = label.partition(" ")
        repeats = at and rest and labels[at - 1].startswith(f"{first} ")
        shown = f"\u2026{rest}" if repeats else label
        items.append(joined([_key(at + 1), ink(shown, STRONG), _after(label, _cost(entry))]))
    return items


class QuestionBlock:
    def __init__(self, scene: Scene, odds: OddsDesk, width: int, height: int) -> None:
        self.scene = scene
        self.odds = odds
        self.width = width
        self.height = height

    def draw(self, unfinished: Unfinished | None) -> list[Text]:
        scene, question = self.scene, self.scene.question
        if isinstance(unfinished, MakeEdit):
            now = joined(
                [
                    _key(1),
                    ink("now"),
                    ink("(the action starts again, with the answers that still fit)", QUIET),
                ]
            )
            return [
                ink("An action is under way. Make the edit now, or after it?", STRONG),
                now,
                joined([_key(2), ink("after")]),
            ]
        if unfinished is not None:
            return self._detail(unfinished)
        if question is None:
            return [] if scene.fight.finished else [ink("The bots are waiting.", STRONG)]
        lines = self._rolls() if question.count else self._choice(question)
        if scene.fight.can_redo and scene.fight.controls.bot(scene.combatant(question.who)) != NO_BOT:
            lines.insert(
                0,
                ink("This is a bot's to answer, but bots wait after an undo: `go` lets them play.", "yellow"),
            )
        others = [one for one in scene.questions[1:] if not (question.count and one.count)]
        if others:
            names = [ink(scene.short(one.name), QUIET) for one in others]
            lines.append(
                ink("Also waiting, and can answer first by name: ", QUIET)
                + as_many_as_fit(names, self.width - 44, ", ")
            )
        return lines

    def _rolls(self) -> list[Text]:
        rolls = self.scene.rolls
        if len(rolls) == 1:
            return _words(f"{rolls[0].label}: {rolls[0].name} rolls {_dice(rolls[0])}.", STRONG, self.width)
        alike = len({_dice(roll) for roll in rolls}) == 1
        labels = listed(dict.fromkeys(roll.label for roll in rolls))
        each = f": {_dice(rolls[0])} each, for" if alike else ":"
        names = [
            joined([ink(self.scene.short(roll.name)), ink("" if alike else _dice(roll), QUIET)])
            for roll in rolls
        ]
        lines = flow([ink(f"{labels}{each} ", STRONG) + names[0], *names[1:]], self.width, DOT, indent=2)
        return lines[: self.height]

    def _choice(self, question: OpenQuestion) -> list[Text]:
        lines = _words(question.prompt, STRONG, self.width)
        if question.faces:
            lines.append(
                joined([ink("  dice", QUIET), *(ink(f" {face} ", "reverse") for face in question.faces)])
            )
        options = available(question.options)
        if len(options) == 1 and options[0].allotment:
            return lines + self._slots(options[0].allotment)
        refused = [
            ink(group[0].label, QUIET) for group in by_action(question.options) if not available(group)
        ]
        not_now = []
        if refused:
            tail = ink("  (`options` says why)", QUIET)
            not_now = [
                ink("   not now: ", QUIET)
                + as_many_as_fit(refused, self.width - 12 - tail.cell_len, ", ")
                + tail
            ]
        entries, room = menu(question), self.height - len(lines) - len(not_now)
        listing = self._in_full(question, entries, room) or self._menu(entries, room, len(not_now))
        return [*lines, *listing, *not_now][: max(self.height, len(lines) + len(listing))]

    def _in_full(self, question: OpenQuestion, entries: list[list[Option]], height: int) -> list[Text]:
        """Where a choice is made by its long notes, they wrap if there is room: the usual menu cuts them."""
        briefs = [] if question.turn else [self._brief(at, entry) for at, entry in enumerate(entries, 1)]
        if all(brief.cell_len <= self.width for brief in briefs):
            return []
        lines = [row for brief in briefs for row in flow(list(brief.split(" ")), self.width, " ", indent=3)]
        return lines if len(lines) <= height + _ROWS_FOR_NOTES else []

    def _menu(self, entries: list[list[Option]], height: int, spare: int) -> list[Text]:
        """The roomiest layout that fits. An action that needs a target has a line of its own if it can."""
        long = [at for at, entry in enumerate(entries) if len(entry) > 1 and all(one.target for one in entry)]
        briefs = [self._brief(at + 1, entry) for at, entry in enumerate(entries)]
        aligned = partial(in_columns, width=self.width, stop=self.width // max(1, self.width // _COLUMN))
        packed = partial(flow, width=self.width, gap="  ")
        # The first keeps its line whatever the room: it is the usual attack.
        first = long[:1] if 0 in long else []
        layouts = [(long[:kept], briefs, aligned) for kept in range(min(len(long), height), len(first), -1)]
        layouts += [(first, briefs, aligned), (first, briefs, packed), (first, _terse(entries), packed)]
        for with_lines, items, arrange in layouts:
            lines: list[Text] = []
            for has_line, run in groupby(range(len(entries)), with_lines.__contains__):
                if has_line:
                    lines += [self._with_targets(at + 1, entries[at]) for at in run]
                else:
                    lines += arrange([items[at] for at in run])
            # Targets and odds are worth more than the line that sums up what is not allowed.
            if len(lines) <= height + (arrange is packed) * spare:
                return lines
        if len(lines) > max(3, height) + 3:
            return [*lines[: max(3, height) + 2], ink(f"   and more, up to {len(entries)}: `options`", QUIET)]
        return lines

    def _target(self, option: Option) -> str:
        question = self.scene.question
        if question is not None and question.turn and option.target == question.who:
            return "self"
        return "" if option.target_label in option.label else self.scene.short(option.target_label)

    def _brief(self, number: int, entry: list[Option]) -> Text:
        first, question = entry[0], self.scene.question
        parts = [_key(number), ink(first.label, STRONG)]
        if len(entry) > 1:
            chances = {self.odds.brief(option) for option in entry}
            chance = chances.pop() if len(chances) == 1 else ""
            return joined([*parts, _after(first.label, _cost(entry)), ink(chance, CHANCE)])
        extras = [] if question is not None and question.turn else [amount_range(first), first.note]
        target, remarks = self._target(first), ", ".join(filter(None, extras))
        parts += [
            ink(target),
            _after(target or first.label, _cost(entry)),
            ink(f"({remarks})" if remarks else "", QUIET),
        ]
        return joined([*parts, ink(self.odds.brief(first), CHANCE)])

    def _with_targets(self, number: int, entry: list[Option]) -> Text:
        first, costs = entry[0], {option.cost for option in entry}
        head = joined(
            [
                _key(number),
                ink(first.label, STRONG),
                _after(first.label, first.cost if len(costs) == 1 else ""),
            ]
        )
        targets = [
            joined(
                [
                    ink(self._target(one)),
                    _after(self._target(one), one.cost if len(costs) > 1 else "", QUIET),
                    ink(self.odds.brief(one), CHANCE),
                ]
            )
            for one in entry
        ]
        return head + ink("  ") + as_many_as_fit(targets, self.width - head.cell_len - 2)

    def _slots(self, allotment: Allotment) -> list[Text]:
        slots = [joined([ink(slot.label), ink(f"up to {slot.most}", QUIET)]) for slot in allotment.slots]
        head = ink(f"  {counted(allotment.points, 'point')} for ", QUIET)
        return flow([head + slots[0], *slots[1:]] if slots else [head], self.width, DOT, indent=2)

    def _detail(self, draft: Draft) -> list[Text]:
        option = draft.options[0]
        about = " ".join(filter(None, [option.label, self._target(option)]))
        if draft.missing == "target":
            rows = [self._target_row(number, one) for number, one in enumerate(draft.options, 1)]
            if len(rows) >= self.height:
                short = [
                    joined([_key(at), ink(self._target(one)), ink(self.odds.brief(one), CHANCE)])
                    for at, one in enumerate(draft.options, 1)
                ]
                rows = flow(short, self.width, "  ")
            return [ink(f"{option.label}: which target?", STRONG), *rows[: max(2, self.height)]]
        if draft.missing == "square":
            toward = [
                joined([_key(at), ink(self._target(one))]) for at, one in enumerate(landmarks(draft), 1)
            ]
            ask = ink(f"{about}: to which square?", STRONG) + ink(
                " Those in reach are marked +." + " Or toward:" * bool(toward), QUIET
            )
            return [ask, *flow(toward, self.width, "  ")[: self.height]]
        if draft.missing == "shares" and option.allotment:
            return [ink(f"{about}: how are they shared out?", STRONG), *self._slots(option.allotment)]
        if draft.missing == "amount":
            return [ink(f"{about}: how many? ", STRONG) + ink(amount_range(option), QUIET)]
        return [ink(option.text_prompt, STRONG)]

    def _target_row(self, number: int, option: Option) -> Text:
        parts = [_key(number), ink(option.target_label or option.label), ink(option.cost, QUIET)]
        odds = self.odds.at(option)
        return joined([*parts, ink(odds.text if odds else "", CHANCE), ink(option.note, QUIET)], "  ")
