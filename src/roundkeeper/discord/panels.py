"""A question as a private message: first its actions, then the target and whatever else one takes."""

from dataclasses import dataclass, field, replace

from roundkeeper.discord.messages import Button, Choice, Menu, Message, Press, joined, on_its_page, paged, tag
from roundkeeper.discord.picture import draw_board
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.options import Allotment, Option
from roundkeeper.engine.scenes import ANY_TIME
from roundkeeper.engine.squares import read_square_name, square_name
from roundkeeper.live.errors import Stale
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.live.wording import amount_words, is_journey
from roundkeeper.service.library import Library
from roundkeeper.text.asking import amount_range, call_for_rest, least_cost, squares_in_reach
from roundkeeper.text.hints import reply_words
from roundkeeper.text.intents import Detail, Draft
from roundkeeper.text.lines import number
from roundkeeper.text.menu import available, by_action, full_label, menu
from roundkeeper.text.posts.markup import MARKDOWN
from roundkeeper.text.scene import AnswerScene
from roundkeeper.text.ways import Prospects

_MOST_SLOTS = 4
"""Each has a menu of its own, and the fifth row is for buttons. More share one menu."""
_MOST_SLOTS_PRESSED = 16
"""A press has room for the points of only so many."""
_MOST_TARGETS_LISTED = 6
_SWATCHES = {
    "free": "\N{LARGE GREEN SQUARE}",
    "paid": "\N{LARGE BLUE SQUARE}",
    "risky": "\N{LARGE ORANGE SQUARE}",
}


def draft_of(question: OpenQuestion, press: Press, narration: str) -> Draft:
    options = [
        one
        for one in question.options
        if tag(one.action) == press.action and press.target in ("", tag(one.target))
    ]
    if not options:
        raise Stale("That is no longer one of the options.")
    draft = Draft(question, options, number(press.amount), narration=narration)
    if options[0].allotment and press.detail:
        return replace(draft, shares=_shares(options[0].allotment, press.detail))
    return replace(draft, square=read_square_name(press.detail)) if press.detail else draft


def _shares(allotment: Allotment, detail: str) -> dict[str, int]:
    points = [number(one) or 0 for one in detail.split(".")]
    if len(points) != len(allotment.slots):
        raise Malformed("Those points no longer fit.")
    return {slot.key: count for slot, count in zip(allotment.slots, points, strict=True)}


@dataclass(frozen=True)
class Panel:
    """A press of `pick` shows what an answer still takes, and one of `give` sends it if it is whole."""

    read: Library
    scene: AnswerScene
    fight: Snapshot | None
    question: OpenQuestion
    prospects: Prospects = field(default_factory=Prospects)

    def press(self, verb: str, option: Option | None = None, aimed: bool = True) -> Press:
        action, target = (tag(option.action), tag(option.target) if aimed else "") if option else ("", "")
        return Press(verb, self.fight.id if self.fight else "", self.question.id, action, target)

    def opening(self, page: str = "") -> Message:
        question = self.question
        body = [MARKDOWN.bold(question.prompt)]
        if question.faces:
            body.append(f"The dice: {' '.join(f'`{face}`' for face in question.faces)}")
        body += [MARKDOWN.escape(question.check)] if question.check else []
        if question.count:
            return self._call_for_dice(body)
        entries, here = menu(question), self.press("act")._replace(page=page)
        buttons = []
        # In a scene the suggestion is a bot's, which would end it or spring its ambush.
        if question.suggestion is not None and question.topic != ANY_TIME.key:
            words = reply_words(self.scene, question, question.suggestion)
            buttons.append(Button(f"Suggested: {words}", self.press("usual"), "primary"))
        if self._has_only_details():
            sole = self.details(Draft(question, entries[0]), page)
            return replace(sole, body=[*body, *sole.body[1:]], buttons=[*buttons, *sole.buttons])
        body += on_its_page([f"`{at}` {self._entry_line(one)}" for at, one in enumerate(entries, 1)], here)
        if refused := [group[0].label for group in by_action(question.options) if not available(group)]:
            why = " `/do options` says why." if self.fight and question.id in self.fight.pending else ""
            body.append(f"-# Not now: {MARKDOWN.escape(', '.join(refused))}.{why}")
        buttons.append(Button("Narrate", self.press("narrate")))
        return Message(
            body=body, menus=paged("Choose", list(map(self._entry, entries)), here), buttons=buttons
        )

    def _has_only_details(self) -> bool:
        """A menu of one choice would only cost a press."""
        options = available(self.question.options)
        return len(options) == 1 and options[0].takes_details() and not self.question.turn

    def _call_for_dice(self, body: list[str]) -> Message:
        buttons = [
            Button("Enter my dice", self.press("dice"), "primary"),
            Button("Roll for me", self.press("usual")),
        ]
        buttons += [Button("Roll for all", self.press("rolls"))] if self.scene.rolls[1:] else []
        return Message(body=body, buttons=[*buttons, Button("Narrate", self.press("narrate"))])

    def _terms(self, option: Option, amount: int | None = None) -> str:
        chance = self.prospects.odds.at(option, amount)
        cost = (
            amount_words(amount, option.amount.unit) if option.amount and amount is not None else option.cost
        )
        return joined(cost, chance.text if chance else "", option.note)

    def _about(self, entry: list[Option]) -> tuple[str, str]:
        """Its label, and its costs and odds."""
        if len(entry) == 1 and not self.prospects.ways_of(entry[0]):
            return full_label(entry[0]), self._terms(entry[0])
        chances = [
            f"{self.scene.short(one.target_label)} {brief}"
            for one in entry
            if (brief := self.prospects.brief(one))
        ]
        more = "\u2026" * (len(chances) > _MOST_TARGETS_LISTED)
        return entry[0].label, joined(least_cost(entry), *chances[:_MOST_TARGETS_LISTED], more)

    def _entry_line(self, entry: list[Option]) -> str:
        label, terms = self._about(entry)
        return f"{MARKDOWN.bold(label)} {MARKDOWN.escape(terms)}".rstrip()

    def _entry(self, entry: list[Option]) -> Choice:
        label, terms = self._about(entry)
        is_whole = len(entry) == 1 and not (entry[0].takes_details() or self.prospects.ways_of(entry[0]))
        return Choice(label, self.press("give" if is_whole else "pick", entry[0], len(entry) == 1), terms)

    def details(self, draft: Draft, page: str = "") -> Message:
        """For a draft that may yet be given as it is, or lacks something."""
        options = available(draft.options)
        first, is_aimed = options[0], len(options) == 1
        amount = "" if draft.amount is None else str(draft.amount)
        here = self.press("pick", first, is_aimed)._replace(amount=amount, page=page)
        back = [] if self._has_only_details() else [Button("Back", self.press("act"))]
        buttons = [Button("Type it", here._replace(verb="detail", page="")), *back]
        missing: Detail
        if not is_aimed or self.prospects.ways_of(first):
            missing, menus = "target", [*self._amounts(draft, here, "pick"), *self._targets(draft, here)]
        elif first.destinations and len(first.destinations.squares) > 1:
            return self._squares(draft, here, buttons)
        elif first.allotment:
            return self.allotment(draft, first.allotment, here, buttons)
        elif first.text_prompt:
            missing, menus = "text", self._amounts(draft, here, "pick")
        else:
            missing, menus = "amount", self._amounts(draft, here, "give")
        body = [MARKDOWN.bold(call_for_rest(self.scene, replace(draft, options=options, missing=missing)))]
        lines = []
        for one in options:
            words = joined(
                amount_range(one) or one.cost, self.prospects.odds.in_words(one, draft.amount), one.note
            )
            ways = [joined(way.label, way.note) for way in self._ways(one)]
            lines += ways or [joined(self._target_label(one), words)]
        body += on_its_page([f"\u2022 {MARKDOWN.escape(line)}" for line in lines], here, "t")
        refused = {one.refusal.reason: None for one in draft.options if one.refusal}
        body += [f"-# {MARKDOWN.escape(reason)}" for reason in refused]
        return Message(body=body, menus=menus, buttons=buttons)

    def _target_label(self, option: Option) -> str:
        if is_journey(option, self.question.options):
            return f"Toward {option.target_label}"
        return option.target_label or ("A square" if option.destinations else option.label)

    def _ways(self, option: Option) -> list[Choice]:
        return [
            Choice(
                f"{self.scene.short(option.target_label)}: {way.label}",
                self.press("way", option)._replace(detail=tag(way.action, way.cost)),
                joined(way.cost, odds.text if odds else "", way.note),
            )
            for way, _, odds in self.prospects.ways_of(option)
        ]

    def _targets(self, draft: Draft, here: Press) -> list[Menu]:
        def choice(option: Option) -> Choice:
            spent = option.amount
            fits = spent is not None and draft.amount is not None and spent.low <= draft.amount <= spent.high
            press = self.press("give", option)._replace(amount=here.amount if fits else "")
            return Choice(
                self._target_label(option), press, self._terms(option, draft.amount if fits else None)
            )

        choices = [
            one for option in available(draft.options) for one in self._ways(option) or [choice(option)]
        ]
        return paged("The target", choices, here, "t")

    def _amounts(self, draft: Draft, here: Press, verb: str) -> list[Menu]:
        options = available(draft.options)
        spans = [one.amount for one in options if one.amount and one.amount.low < one.amount.high]
        if not spans:
            return []

        def choice(amount: int) -> Choice:
            note = self._terms(options[0], amount).partition(" \u00b7 ")[2] if len(options) == 1 else ""
            press = here._replace(verb=verb, amount=str(amount), page="")
            return Choice(
                amount_words(amount, spans[0].unit), press, note, verb == "pick" and amount == draft.amount
            )

        every = range(min(one.low for one in spans), max(one.high for one in spans) + 1)
        usual = f", if not the usual {spans[0].default}" if verb == "pick" else ""
        return paged(f"How many{usual}", list(map(choice, every[:1000])), here, "a")

    def _squares(self, draft: Draft, here: Press, buttons: list[Button]) -> Message:
        (option,) = available(draft.options)
        reach = squares_in_reach(self.scene, replace(draft, options=[option], missing="square"))
        choices = [
            Choice(
                name,
                here._replace(verb="give", detail=name, page=""),
                joined(zone.label, zone.note) if zone else "",
            )
            for name, zone in ((square_name(square), reach[square]) for square in sorted(reach))
        ]
        body = [MARKDOWN.bold(call_for_rest(self.scene, replace(draft, options=[option], missing="square")))]
        kinds = {zone.style: zone.label for zone in reach.values() if zone}
        key = [f"{_SWATCHES[style]} {MARKDOWN.escape(kinds[style])}" for style in _SWATCHES if style in kinds]
        body += [joined(*key)] if key else []
        picture = draw_board(self.read, self.fight, reach) if self.fight else b""
        return Message(
            body=body, menus=paged("The square", choices, here, "s"), buttons=buttons, picture=picture
        )

    def allotment(self, draft: Draft, allotment: Allotment, here: Press, buttons: list[Button]) -> Message:
        slots, given = allotment.slots, [(draft.shares or {}).get(slot.key, 0) for slot in allotment.slots]
        left = allotment.points - sum(given)
        body = [MARKDOWN.bold(self.question.prompt), f"{left} of {allotment.points} left to share out."]
        body += [
            f"\u2022 {MARKDOWN.escape(one.label)}: {n} of {one.most}"
            for one, n in zip(slots, given, strict=True)
        ]
        if len(slots) > _MOST_SLOTS_PRESSED:
            return Message(body=body, buttons=buttons)

        def press(verb: str, points: list[int]) -> Press:
            return here._replace(verb=verb, detail=".".join(map(str, points)), page="")

        def counts(at: int) -> list[Choice]:
            return [
                Choice(
                    f"{slots[at].label}: {n}",
                    press("pick", [*given[:at], n, *given[at + 1 :]]),
                    "",
                    n == given[at],
                )
                for n in range(min(slots[at].most, given[at] + left) + 1)
            ]

        again = press("pick", given)._replace(page=here.page)
        if len(slots) <= _MOST_SLOTS:
            menus = [
                one
                for at, slot in enumerate(slots)
                for one in paged(slot.label, counts(at), again, "wxyz"[at])
            ]
        else:
            changes = [one for at in range(len(slots)) for one in counts(at) if not one.chosen]
            menus = paged("Change one", changes, again, "w")
        return Message(
            body=body, menus=menus, buttons=[Button("Done", press("give", given), "primary"), *buttons]
        )
