"""Queueing a turn with the menus of a live one, or in words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from roundkeeper.discord.asking import STEPS, Asking
from roundkeeper.discord.desk import Call
from roundkeeper.discord.markdown import prose
from roundkeeper.discord.messages import Button, Choice, Menu, Message, Press, paged, saying, tag
from roundkeeper.discord.panels import Panel, draft_of
from roundkeeper.discord.playing import present, require_fight
from roundkeeper.engine.errors import Ambiguous, Malformed, RoundkeeperError
from roundkeeper.engine.options import Allotment, Slot
from roundkeeper.engine.state import Combatant
from roundkeeper.live.commands.pace import QueueTurn
from roundkeeper.live.errors import Forbidden, Stale
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import MOST_MOVES, QueuedTurn, Reply, Wish
from roundkeeper.live.rehearsal import Rehearsal
from roundkeeper.live.wishes import caps
from roundkeeper.service import jobs
from roundkeeper.service.channels.drafts import Drafting
from roundkeeper.text.intents import Answers, Draft
from roundkeeper.text.lines import number
from roundkeeper.text.menu import full_label
from roundkeeper.text.posts.markup import MARKDOWN
from roundkeeper.text.queued import move_lines, outlook, read_moves, read_turn, turn_lines, with_answer

MARK = "~"
"""Begins the `about` of a press in a draft, which goes on `WHO.PART.DRAFT`."""
_MOVES, _FALLBACK = "moves", "fallback"


def _wish_menu(prompt: str, slots: Sequence[Slot], here: Press) -> list[Menu]:
    choices = [
        Choice(
            f"{slot.label}: {f'up to {most}' if most else 'all that it takes'}",
            here._replace(verb="wish", detail=tag(slot.key), amount=str(most), page=""),
        )
        for slot in slots
        for most in (0, *caps(slot))
    ]
    return paged(prompt, choices, here, "w")


class _DraftPanel(Panel):
    def allotment(self, draft: Draft, allotment: Allotment, here: Press, buttons: list[Button]) -> Message:
        body = [MARKDOWN.bold(self.question.prompt), "Say where the points go first, however many there are."]
        nothing = Button("Spend none", here._replace(verb="anyway", page=""))
        return Message(
            body=body, menus=_wish_menu("First to", allotment.slots, here), buttons=[nothing, *buttons[1:]]
        )


class _Queueing(Asking):
    def __init__(self, call: Call, press: Press, who: Combatant, part: str = _MOVES) -> None:
        super().__init__(call, press)
        self.who, self.part, self.fight = who, part, call.scene.fight
        self.subject = f"turn {who.id}"
        status = self.fight.queued_turn(who.id)
        self.is_queued = status is not None and status.stage != "played"
        self.trouble = status.trouble if status else ""
        turn = status.turn if status and status.stage == "waiting" else QueuedTurn()
        queued = Drafting(self.fight.id, turn.moves, turn.fallback, turn.otherwise == "bot")
        self.draft = call.draft(self.subject, self.fight.id) or queued

    @property
    def moves(self) -> list[Reply]:
        return self.draft.fallback if self.part == _FALLBACK else self.draft.moves

    def about(self, part: str = "") -> str:
        return f"{MARK}{tag(self.who.id)}.{part or self.part}.{tag(self.draft)}"

    @cached_property
    def found(self) -> Rehearsal:
        return self.call.reckon(jobs.rehearsal, self.who.id, self.moves)

    def question(self) -> OpenQuestion:
        if self.found.question is None:
            raise Stale("That is no longer one of the options.")
        return replace(self.found.question, id=self.about())

    def panel(self, question: OpenQuestion) -> Panel:
        prospects = self.call.reckon(jobs.draft_prospects, self.who.id, self.moves)
        return _DraftPanel(self.call.venue.read, self.call.scene, self.fight, question, prospects)

    def _changed(self, draft: Drafting) -> Message:
        self.call.keep_draft(self.subject, draft)
        return _Queueing(self.call, self.press, self.who, self.part).overview()

    def _with_moves(self, moves: list[Reply]) -> Message:
        if len(moves) > MOST_MOVES:
            raise Malformed(f"A queued turn has at most {MOST_MOVES} moves.")
        draft = self.draft
        return self._changed(
            replace(draft, fallback=moves) if self.part == _FALLBACK else replace(draft, moves=moves)
        )

    def _add(self, *moves: Reply) -> Message:
        first = replace(moves[0], narration=self.call.narration, topic=self.found.follows)
        self.call.narration = ""
        return self._with_moves([*self.moves, first, *moves[1:]])

    def take(self, answers: Answers, then: Reply | None = None) -> Message:
        moves = with_answer(self.call.scene, self.who.id, self.moves, answers, self.found.follows)
        self.call.narration = ""
        return self._with_moves([*moves, *filter(None, [then])])

    def anyway(self, _: str) -> Message:
        """An option with no details, though it be refused; or the end of a turn that would end by itself."""
        ending = self.found.ending
        option = ending or draft_of(self.question(), self.press, "").options[0]
        return self._add(Reply(option.action, option.target))

    def wish(self, _: str) -> Message:
        """With an action it begins a move, and without one it adds to the last."""
        option = (
            draft_of(self.question(), self.press._replace(detail=""), "").options[0]
            if self.press.action
            else None
        )
        slots = option.allotment.slots if option and option.allotment else self.found.more_slots
        for slot in slots:
            if tag(slot.key) == self.press.detail:
                wish = Wish(slot.key, max(0, number(self.press.amount) or 0) or None)
                if option:
                    return self._add(Reply(option.action, option.target, wishes=[wish]))
                *earlier, last = self.moves
                return self._with_moves([*earlier, replace(last, wishes=[*last.wishes, wish])])
        raise Stale("The points can no longer go there.")

    def drop(self, _: str) -> Message:
        if self.moves and self.moves[-1].wishes[1:]:
            return self._with_moves(
                [*self.moves[:-1], replace(self.moves[-1], wishes=self.moves[-1].wishes[:-1])]
            )
        return self._with_moves(self.moves[:-1])

    def leave_to_bot(self, _: str) -> Message:
        return self._changed(replace(self.draft, bot=not self.draft.bot))

    def type_moves(self, words: str) -> Message:
        return self._with_moves(read_moves(self.call.scene, self.who.id, self.moves, words))

    def send(self, _: str) -> Message:
        if not self.draft.moves:
            raise Malformed("Choose at least one move.")
        moves, fallback = list(self.draft.moves), list(self.draft.fallback)
        shown = fallback if self.part == _FALLBACK and fallback else moves
        # Words that were given after the last move belong to it.
        shown[-1] = replace(shown[-1], narration=f"{shown[-1].narration} {self.call.narration}".strip())
        self.call.narration = ""
        return _queue(self.call, QueueTurn(self.who.id, moves, fallback, "bot" if self.draft.bot else "ask"))

    def unqueue(self, _: str) -> Message:
        return _queue(self.call, QueueTurn(self.who.id))

    def overview(self, _: str = "") -> Message:
        page = self.press.page if self.press.verb in ("act", "draft") else ""
        return self.present(self.question() if self.found.question else None, page)

    def present(self, question: OpenQuestion | None, page: str = "") -> Message:
        found, here = self.found, Press("draft", self.fight.id, self.about(), page=page)
        title = f"{self.who.name}'s {'fallback' if self.part == _FALLBACK else 'next turn'}"
        hint = outlook(self.call.scene, self.who.id, found, self.part == _FALLBACK)
        body = [f"### {MARKDOWN.escape(title)}", f"-# {hint}"]
        body += [MARKDOWN.escape(f"Last time: {self.trouble}")] if self.trouble and not self.moves else []
        body += map(MARKDOWN.escape, move_lines(found.moves))
        body += [f"> {MARKDOWN.escape(one.narration)}" for one in self.moves if one.narration]
        menus = _wish_menu("Then what is left to", found.more_slots, here)
        if question is None:
            whole = "That is the whole turn. It counts once you press **Queue the turn**."
            asked = Message(body=[whole if found.in_sight else "No turn is in sight."])
        else:
            asked = self._asked(question, here)
        buttons = self._buttons(here)
        buttons[1:1] = asked.buttons
        return Message(
            body=[*body, "", *asked.body],
            menus=[*menus, *asked.menus],
            buttons=buttons,
            picture=asked.picture,
            narration=self.call.narration,
        )

    def _asked(self, question: OpenQuestion, here: Press) -> Message:
        panel = self.panel(question)
        refused = [
            Choice(full_label(one), panel.press("anyway", one), one.refusal.reason)
            for one in question.options
            if one.refusal and question.turn
        ]
        opening = panel.opening(here.page)
        return replace(
            opening, menus=[*opening.menus, *paged("Not now, but queue it anyway", refused, here, "r")]
        )

    def _buttons(self, here: Press) -> list[Button]:
        def button(label: str, verb: str) -> list[Button]:
            return [Button(label, here._replace(verb=verb, page=""))]

        ending, other = self.found.ending, _MOVES if self.part == _FALLBACK else _FALLBACK
        return [
            Button("Queue the turn", here._replace(verb="send", page=""), "primary"),
            *(button(f"{ending.label}, if there is more to spend", "anyway") if ending else []),
            *(button("Remove the last", "drop") if self.moves else []),
            Button(
                "Back to the moves" if other == _MOVES else "Fallback",
                Press("draft", here.fight, self.about(other)),
            ),
            *button(f"The rest: {'a bot answers' if self.draft.bot else 'ask me'}", "bot"),
            *button("Type\u2026", "type"),
            *(button("Unqueue", "unqueue") if self.is_queued else []),
        ]


_STEPS: dict[str, Callable[[_Queueing, str], Message]] = STEPS | {
    "act": _Queueing.overview,
    "draft": _Queueing.overview,
    "anyway": _Queueing.anyway,
    "wish": _Queueing.wish,
    "drop": _Queueing.drop,
    "bot": _Queueing.leave_to_bot,
    "type": _Queueing.type_moves,
    "send": _Queueing.send,
    "unqueue": _Queueing.unqueue,
}


def pressed(call: Call, press: Press, words: str) -> Message:
    require_fight(call, press)
    whose, _, rest = press.about.removeprefix(MARK).partition(".")
    who = next((one for one in call.own if tag(one.id) == whose), None)
    if who is None or press.verb not in _STEPS:
        raise Forbidden("That turn is not yours to queue.")
    queueing = _Queueing(call, press, who, _FALLBACK if rest.startswith(_FALLBACK) else _MOVES)
    try:
        if press.about != queueing.about() and press.verb not in ("act", "draft"):
            raise Stale("That was done already, or the draft has changed. This is how it stands.")
        return _STEPS[press.verb](queueing, words)
    except RoundkeeperError as error:
        return saying(queueing.overview(), prose(str(error)))


def begin(call: Call, press: Press, _: str = "") -> Message:
    own = [one for one in call.own if one.standing()]
    if len(own) == 1:
        return _Queueing(call, press, own[0]).overview()
    choices = [Choice(one.name, Press("draft", call.actor.fight, MARK + tag(one.id))) for one in own]
    return Message(
        ["Whose turn?" if own else "Nobody of yours has a turn to come."],
        menus=paged("Choose", choices, press),
    )


def queuer(call: Call, character: str) -> str:
    """The name of whoever a queued turn is for."""
    if not character and len(call.own) > 1:
        raise Ambiguous("Say whose turn it is, with `character`.")
    return character or call.own[0].name


def queue(call: Call, moves: str, fallback: str, character: str, bot: bool) -> Message:
    """With no words, it opens the menus."""
    if moves or fallback:
        return _queue(call, read_turn(call.scene, queuer(call, character), moves, fallback, bot))
    if not character:
        return begin(call, Press("queue"))
    who = call.scene.fight.held_by(call.scene.people.one(character.split()), call.scene.viewer)
    return _Queueing(call, Press("queue"), who).overview()


def _queue(call: Call, command: QueueTurn) -> Message:
    told = list(map(MARKDOWN.escape, turn_lines(call.scene, command)))
    call.play(command)
    call.keep_draft(f"turn {command.who}", None)
    name, status = call.scene.cards[command.who].name, call.scene.fight.queued_turn(command.who)
    stands = f"'s queued turn is {status.stage}. {status.trouble}" if status else " has no queued turn."
    return saying(present(call), prose(name + stands), *told)
