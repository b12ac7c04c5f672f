"""Drawing the open question: its numbered options, its dice, or the detail that is missing."""

from dataclasses import dataclass
from functools import partial
from itertools import groupby

from rich.text import Text

from roundkeeper.cli.table.board import zone_mark
from roundkeeper.cli.table.ink import CHANCE, DOT, KEY, QUIET, STRONG, as_many_as_fit, cut, flow, ink, joined
from roundkeeper.engine.options import Allotment, Option
from roundkeeper.engine.words import counted
from roundkeeper.live.commands.rulings import MakeEdit
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.text import asking
from roundkeeper.text.asking import amount_range, least_cost, target_words
from roundkeeper.text.details import landmarks
from roundkeeper.text.intents import Draft, Unfinished
from roundkeeper.text.menu import available, by_action, full_label, menu
from roundkeeper.text.odds import Odds
from roundkeeper.text.scene import Scene

_COLUMN = 26
_ROWS_FOR_NOTES = 3
"""Taken from the log, so that a note is not cut."""


def _in_columns(items: list[Text], width: int, stop: int) -> list[Text]:
    """Like `flow`, with each item starting at a multiple of `stop`."""
    lines: list[Text] = []
    for item in items:
        start = -(-(lines[-1].cell_len + 1) // stop) * stop if lines else width
        if start + item.cell_len <= width:
            lines[-1] = cut(lines[-1], start, pad=True) + item
        else:
            lines.append(cut(item, width))
    return lines


def _words(text: str, style: str, width: int) -> list[Text]:
    return flow([ink(word, style) for word in text.split()], width, " ")


def _key(number: int) -> Text:
    return ink(f"{number:>2}", KEY)


def _after(name: str, cost: str, style: str = "") -> Text:
    """In brackets after a number, or `Exchange 1` for 1 PT would read `Exchange 1 1 PT`."""
    return ink(f"({cost})" if name[-1:].isdigit() and cost[:1].isdigit() else cost, style)


def _terse(entries: list[list[Option]]) -> list[Text]:
    """Labels and costs alone, without the first word of a label where it repeats the one before."""
    labels = [first.label if others or first.kind else full_label(first) for first, *others in entries]
    items = []
    for at, (entry, label) in enumerate(zip(entries, labels, strict=True)):
        first, _, rest = label.partition(" ")
        repeats = at and rest and labels[at - 1].startswith(f"{first} ")
        shown = f"\u2026{rest}" if repeats else label
        items.append(joined([_key(at + 1), ink(shown, STRONG), _after(label, least_cost(entry))]))
    return items


@dataclass(frozen=True)
class QuestionBlock:
    scene: Scene
    odds: Odds
    width: int
    height: int

    def draw(self, unfinished: Unfinished | None) -> list[Text]:
        scene, question = self.scene, self.scene.question
        if isinstance(unfinished, MakeEdit):
            times = enumerate(asking.NOW_OR_AFTER.items(), 1)
            rows = [joined([_key(at), ink(time), ink(note, QUIET)]) for at, (time, note) in times]
            return [ink(asking.call_for_rest(scene, unfinished), STRONG), *rows]
        if unfinished is not None:
            return self._detail(unfinished)
        if question is None:
            return [] if scene.fight.finished else [ink(asking.hold_up(scene), STRONG)]
        lines = [ink(asking.hold_up(scene), "yellow")] if scene.fight.stalled else []
        lines += self._rolls() if question.count else self._choice(question)
        others = [one for one in scene.questions[1:] if not (question.count and one.count)]
        if names := [ink(scene.short(one.name), QUIET) for one in others]:
            also = (
                "Can act too, by name"
                if scene.is_open_floor
                else "Also waiting, and can answer first by name"
            )
            head = ink(f"{also}: ", QUIET)
            lines.append(head + as_many_as_fit(names, self.width - head.cell_len, ", "))
        return lines

    def _rolls(self) -> list[Text]:
        call, rollers = asking.call_for_dice(self.scene)
        if not rollers:
            return _words(call, STRONG, self.width)
        first, *others = [joined([ink(name), ink(dice, QUIET)]) for name, dice in rollers]
        return flow([ink(f"{call} ", STRONG) + first, *others], self.width, DOT, indent=2)[: self.height]

    def _choice(self, question: OpenQuestion) -> list[Text]:
        lines = _words(question.prompt, STRONG, self.width)
        if faces := [ink(f" {face} ", "reverse") for face in question.faces]:
            lines.append(joined([ink("  dice", QUIET), *faces]))
        options = available(question.options)
        if len(options) == 1 and options[0].allotment:
            return lines + self._slots(options[0].allotment)
        refused = [ink(one[0].label, QUIET) for one in by_action(question.options) if not available(one)]
        head, tail = ink("   not now: ", QUIET), ink("  (`options` says why)", QUIET)
        names = as_many_as_fit(refused, self.width - head.cell_len - tail.cell_len, ", ")
        not_now = [head + names + tail] if refused else []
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
        aligned = partial(_in_columns, width=self.width, stop=self.width // max(1, self.width // _COLUMN))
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

    def _brief(self, number: int, entry: list[Option]) -> Text:
        first, question = entry[0], self.scene.question
        parts = [_key(number), ink(first.label, STRONG)]
        if len(entry) > 1:
            chances = {self.odds.brief(option) for option in entry}
            chance = chances.pop() if len(chances) == 1 else ""
            return joined([*parts, _after(first.label, least_cost(entry)), ink(chance, CHANCE)])
        extras = [] if question is not None and question.turn else [amount_range(first), first.note]
        target, remarks = target_words(self.scene, first), ", ".join(filter(None, extras))
        parts += [ink(target), _after(target or first.label, least_cost(entry))]
        return joined([*parts, ink(remarks and f"({remarks})", QUIET), ink(self.odds.brief(first), CHANCE)])

    def _with_targets(self, number: int, entry: list[Option]) -> Text:
        first, alike = entry[0], len({option.cost for option in entry}) == 1
        cost = _after(first.label, first.cost if alike else "")
        head = joined([_key(number), ink(first.label, STRONG), cost])
        targets = [self._target(option, "" if alike else option.cost) for option in entry]
        return head + ink("  ") + as_many_as_fit(targets, self.width - head.cell_len - 2)

    def _target(self, option: Option, cost: str = "") -> Text:
        name = target_words(self.scene, option)
        return joined([ink(name), _after(name, cost, QUIET), ink(self.odds.brief(option), CHANCE)])

    def _numbered_targets(self, options: list[Option]) -> list[Text]:
        targets = [joined([_key(at), self._target(one)]) for at, one in enumerate(options, 1)]
        return flow(targets, self.width, "  ")

    def _slots(self, allotment: Allotment) -> list[Text]:
        slots = [joined([ink(slot.label), ink(f"up to {slot.most}", QUIET)]) for slot in allotment.slots]
        head = ink(f"  {counted(allotment.points, 'point')} for ", QUIET)
        return flow([head + slots[0], *slots[1:]] if slots else [head], self.width, DOT, indent=2)

    def _detail(self, draft: Draft) -> list[Text]:
        option, call = draft.options[0], ink(asking.call_for_rest(self.scene, draft), STRONG)
        if draft.missing == "target":
            rows = [self._target_row(number, one) for number, one in enumerate(draft.options, 1)]
            rows = rows if len(rows) < self.height else self._numbered_targets(draft.options)
            return [call, *rows[: max(2, self.height)]]
        if draft.missing == "square":
            toward = self._numbered_targets(landmarks(draft))[: self.height]
            zones = option.destinations.zones if option.destinations else []
            key = [
                joined([ink(*zone_mark(one)), ink(f"{one.label} {one.note}".strip(), QUIET)]) for one in zones
            ]
            advice = " Those in reach are marked" + (":" if zones else " +.")
            or_toward = ink(" Or toward:" * bool(toward), QUIET)
            if not zones:
                return [call + ink(advice, QUIET) + or_toward, *toward]
            return [*flow([call + ink(advice, QUIET), *key, or_toward], self.width, "  "), *toward]
        if draft.missing == "shares" and option.allotment:
            return [call, *self._slots(option.allotment)]
        return [joined([call, ink(amount_range(option) if draft.missing == "amount" else "", QUIET)])]

    def _target_row(self, number: int, option: Option) -> Text:
        parts = [_key(number), ink(option.target_label or option.label), ink(option.cost, QUIET)]
        odds = self.odds.at(option)
        return joined([*parts, ink(odds.text if odds else "", CHANCE), ink(option.note, QUIET)], "  ")
