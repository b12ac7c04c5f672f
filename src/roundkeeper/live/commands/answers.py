"""Answering questions, and saying who answers them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.scenes import ANY_TIME
from roundkeeper.engine.views import Viewer
from roundkeeper.live.actor import AT_PLAY
from roundkeeper.live.change import Change, FightCommand, Occasion, amended, cause_of, let_bots_play, play_on
from roundkeeper.live.controls import WIDE_SCOPES, Control, scopes_of, with_control
from roundkeeper.live.errors import Forbidden, Stale
from roundkeeper.live.prompts import may_answer
from roundkeeper.live.records import Answer, Reply
from roundkeeper.live.replies import read_reply
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.live.table import Pending
from roundkeeper.live.wording import answer_words


@dataclass(frozen=True)
class GiveAnswer(FightCommand):
    """Answer an open question. The same answer sent again changes nothing, and a late one is stale."""

    roles = AT_PLAY
    question: str
    """The id of an open question."""
    reply: Reply = field(default_factory=Reply)

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        is_open = self.question in fight.pending
        earlier = None if is_open else fight.past.moment_answering(self.question, fight.header.cursor)
        if earlier is None:
            return _answer(fight, {self.question: self.reply}, occasion)
        if earlier.reply != self.reply:
            raise Stale(f"That has been answered already, by {'its player' if earlier.player else 'the GM'}.")
        return Change(fight)


@dataclass(frozen=True)
class GiveAnswers(FightCommand):
    """Answer several open questions, all or none, as one thing to undo."""

    roles = AT_PLAY
    replies: dict[str, Reply]
    """By question id."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        return _answer(fight, self.replies, occasion) if self.replies else Change(fight)


@dataclass(frozen=True)
class SetControl(FightCommand):
    """Set bots, real dice and standing orders. A player may for their own characters."""

    roles = AT_PLAY
    scope: str
    """A combatant's id, `@party`, `@enemies`, `@gm` or `@all`."""
    control: Control

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        viewer, settings = occasion.viewer, self.control.as_settings(fight.game)
        is_wide = viewer.gm and self.scope in WIDE_SCOPES
        scope = self.scope if is_wide else fight.held_by(self.scope, viewer).lasting_id()
        controls = with_control(fight.header.controls, fight.position.state, scope, settings)
        fight = amended(fight, controls=controls)
        is_awaited = any(scope in scopes_of(pending.who) for pending in fight.table.pending)
        stays_held = fight.held and not (viewer.gm and is_awaited)
        return Change(fight) if stays_held else let_bots_play(fight, occasion)


def open_question(fight: Snapshot, question: str, viewer: Viewer) -> Pending:
    if fight.rewound and not viewer.gm:
        raise Stale("The GM has gone back in the fight. Wait until they let play go on.")
    pending = fight.pending.get(question)
    if pending is None:
        raise Stale("That question is no longer open: the fight has moved on, or something was undone.")
    if not may_answer(viewer, pending):
        raise Forbidden("That question is for somebody else.")
    return pending


def _answer(fight: Snapshot, replies: Mapping[str, Reply], occasion: Occasion) -> Change:
    viewer, given = occasion.viewer, dict(fight.table.answers)
    answered = [open_question(fight, question, viewer) for question in replies]
    if answered[1:] and answered[0].topic is ANY_TIME:
        raise Malformed("In a scene one acts at a time. Give one answer.")
    for pending, reply in zip(answered, replies.values(), strict=True):
        answer = read_reply(fight.table, pending, reply)
        overrules = fight.moment.reopened == pending.key and bool(reply.dice.strip())
        given[pending.key] = replace(answer, ruled=overrules)
    last = answered[-1]
    names = ", ".join(dict.fromkeys(one.who.name if one.who else "the GM" for one in answered))
    cause = replace(
        cause_of(f"{_what_was_done(last, given[last.key])} ({names})"),
        question=list(replies)[-1],
        reply=list(replies.values())[-1],
        player="" if viewer.gm or last.who is None else last.who.id,
        showed_dice=any(one.question is None for one in answered),
    )
    return play_on(fight, fight.position.with_answers(given, checked=True), cause, occasion)


def _what_was_done(pending: Pending, answer: Answer) -> str:
    """Every action has the same topic, which would not tell a GM who undoes several where they are."""
    if pending.question is None:
        return f"the dice for {pending.topic.label}"
    if answer.move is None or not pending.topic.turn:
        return pending.topic.label
    return answer_words([pending.question.option(answer.move.action, answer.move.target)], answer.move)
