"""A fight in progress. Every command is on the disk before it returns, or else has changed nothing."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from time import time
from typing import Literal, Self

from roundkeeper.engine.errors import Ambiguous, NotFound
from roundkeeper.engine.roster import Recruit, recruit, roll_call
from roundkeeper.engine.state import State
from roundkeeper.engine.views import GM, Viewer
from roundkeeper.files import Encounter, read_member
from roundkeeper.live.campaigns.write_back import reversal_refusal
from roundkeeper.live.controls import (
    MANUAL,
    WIDE_SCOPES,
    Control,
    Controls,
    with_control,
)
from roundkeeper.live.edits import find_combatant
from roundkeeper.live.errors import Forbidden, Stale
from roundkeeper.live.journal import Journal
from roundkeeper.live.luck import Luck
from roundkeeper.live.past_rolls import PastRoll, past_rolls, position_before
from roundkeeper.live.position import Position, Runner
from roundkeeper.live.post.commands import PostCommands
from roundkeeper.live.prompts import may_answer
from roundkeeper.live.records import Answer, Edit, Header, Moment, Note, OpenStep, Reply, Step
from roundkeeper.live.replies import change_roll, read_reply, tidy_text
from roundkeeper.live.table import Pending
from roundkeeper.live.writer import cause_of
from roundkeeper.store.database import Database


def _with_sheet_settings(header: Header, recruits: Sequence[Recruit]) -> Header:
    """Take on what the recruits' sheets say of bots, real dice and notes."""
    controls, notes = dict(header.controls), list(header.notes)
    for one in recruits:
        wishes = ({"bot": "default"} if one.sheet.bot else {}) | (
            {"dice": MANUAL} if one.sheet.dice == MANUAL else {}
        )
        if wishes:
            controls[one.id] = wishes
        note = Note(0, f"{one.sheet.name}: {one.sheet.notes}")
        if one.sheet.notes and note not in notes:
            notes.append(note)
    return replace(header, controls=controls, notes=notes)


class Fight(PostCommands):
    """`Fight(database, fight_id)` opens a saved fight, and `Fight.start` begins a new one."""

    @classmethod
    def start(
        cls,
        encounter: Encounter,
        database: Database | None = None,
        *,
        seed: int | str | None = None,
        controls: Mapping[str, Control] | None = None,
        by_post: bool = False,
        state: State | None = None,
        luck: Luck | None = None,
    ) -> Self:
        """Begin, and play on until a person is needed. With no database the fight lives in memory.

        `controls` is by scope, as for `control`. `state` starts from somewhere other than the opening, and
        `luck` stands in for the seed until the first person is needed.
        """
        database = database or Database()
        game, sheet = encounter.game, encounter.sheet
        opening = state or game.start(sheet)
        header = Header(secrets.token_hex(16) if seed is None else str(seed), by_post=by_post)
        header = replace(header, notes=[Note(0, sheet.notes)] if sheet.notes else [])
        header = _with_sheet_settings(header, roll_call(sheet))
        for scope, control in (controls or {}).items():
            header = _with_control(header, opening, scope, control.as_settings(game))
        with database.transaction():
            journal = Journal.create(database, game.name, sheet.title, sheet.as_written(), header)
            journal.add_step(0, Step(), [], opening)
            runner = Runner(journal, luck or Luck(header.seed), Controls(game, header))
            position, _ = runner.advance(Position(0, Step(), opening, OpenStep()))
            journal.add_moment(0, Moment(position.head, position.open, time(), "the start"))
            journal.save_header(header, position.state)
            return cls(database, journal.rows.id)

    def _open_question(self, question: str, viewer: Viewer) -> Pending:
        pending = self._pending().get(question)
        if pending is None:
            raise Stale("That question is no longer open: the fight has moved on, or something was undone.")
        if not may_answer(viewer, pending):
            raise Forbidden("That question is for somebody else.")
        return pending

    def answer(self, question: str, reply: Reply | None = None, viewer: Viewer = GM) -> None:
        """Answer the open question with this id. The same answer sent again changes nothing."""
        reply = reply or Reply()
        with self._command():
            earlier = (
                None
                if question in self._pending()
                else self.journal.moment_answering(question, self.header.cursor)
            )
            if earlier is not None and earlier.reply == reply:
                return
            if earlier is not None:
                raise Stale(
                    f"That has been answered already, by {'its player' if earlier.player else 'the GM'}."
                )
            self._answer({question: reply}, viewer)

    def answer_together(self, replies: Mapping[str, Reply], viewer: Viewer = GM) -> None:
        """Answer several open questions by id, all or none, as one thing to undo."""
        with self._command():
            if replies:
                self._answer(replies, viewer)

    def _answer(self, replies: Mapping[str, Reply], viewer: Viewer) -> None:
        given = dict(self._table.answers)
        answered = [self._open_question(question, viewer) for question in replies]
        for pending, reply in zip(answered, replies.values(), strict=True):
            given[pending.key] = read_reply(self._table, pending, reply)
        last = answered[-1]
        names = ", ".join(dict.fromkeys(one.who.name if one.who else "the GM" for one in answered))
        cause = replace(
            cause_of(f"{_what_was_done(last, given[last.key])} ({names})"),
            question=list(replies)[-1],
            reply=list(replies.values())[-1],
            player="" if viewer.gm or last.who is None else last.who.id,
            showed_dice=any(one.question is None for one in answered),
        )
        self._play_on(self._position.with_answers(given, checked=True), cause)

    def change_roll(self, question: str, terms: Mapping[str, int] | None = None, result: str = "") -> None:
        """As the GM, change the numbers of the check that a question is part of, or state its result."""
        with self._command():
            given = self._position.given
            changes = change_roll(self._open_question(question, GM), given, terms or {}, result)
            self.header = replace(self.header, epoch=self.header.epoch + 1)
            self._play_on(self._position.with_answers(given | changes), cause_of("the GM's change to a roll"))

    def past_rolls(self) -> list[PastRoll]:
        """For the GM: what the program has rolled since a person last acted, the latest first."""
        return past_rolls(self)

    def reopen_roll(self, roll: str) -> None:
        """Go back to just before one of `past_rolls`, which is then open for other faces or `change_roll`.

        An empty answer to it brings the same dice again, and all that followed them.
        """
        with self._command():
            position = position_before(self, roll)
            if position is None:
                raise Stale("That roll can no longer be reopened: the fight has moved on.")
            if self.finished and (refusal := reversal_refusal(self)):
                raise Forbidden(refusal)
            cursor = self.header.cursor
            self.journal.rows.drop_after(cursor - 1, position.head)
            self.journal.add_moment(cursor, replace(self.moment, head=position.head, open=position.open))
            self.header = replace(self.header, last=cursor)
            self._go_to(cursor)

    def edit(self, edit: Edit, when: Literal["now", "after"] | None = None) -> None:
        """Change the fight as the GM.

        In `mid_action` say `when`: `after` it, or `now`, which restarts it with the answers that fit.
        """
        with self._command():
            position = self._position
            if position.mid_action and when is None and position.open.edit is None:
                raise Ambiguous("An action is under way. Make the edit now, or after it?")
            if edit.kind == "add":
                member = read_member(self.encounter, edit.side, edit.sheet)
                self.header = _with_sheet_settings(
                    self.header, recruit([(edit.side, member)], position.state.combatants())
                )
            if position.open.edit is not None or (position.mid_action and when == "after"):
                # Tried out first, so that a slip is reported while the GM is looking.
                Runner(self.journal, Luck(self.header.seed), None).run(position.with_edit(edit))
                position = position.with_queued(edit)
            else:
                self.header = replace(self.header, epoch=self.header.epoch + position.mid_action)
                position = position.with_edit(edit)
            self._play_on(position, cause_of(f"the GM's edit ({edit.kind})"))

    def note(self, text: str, public: bool = False) -> None:
        """Add a line to the log, for the GM alone unless it is public. Undo leaves notes alone."""
        with self._command():
            note = Note(sum(map(len, self.entries_by_step())), tidy_text(text), public)
            self.header = replace(self.header, notes=[*self.header.notes, note])

    def control(self, scope: str, control: Control, viewer: Viewer = GM) -> None:
        """Change who answers for a combatant, or for `@party`, `@enemies`, `@gm` or `@all`."""
        if not viewer.gm and scope not in viewer.holds:
            raise Forbidden("A player can give orders only for their own characters.")
        with self._command():
            scope = scope if viewer.gm else self.held_by(scope, viewer).id
            self.header = _with_control(
                self.header, self._position.state, scope, control.as_settings(self.game)
            )
            if viewer.gm or not self.can_redo:
                self._let_bots_play()

    def go(self) -> None:
        """Let bots, standing orders, queued turns and the deadline go on, after an undo has held them."""
        with self._command():
            self._let_bots_play()
            if self.can_redo and self.header.deadline:
                self._play_on(self._position, cause_of("letting the deadline run"))

    def undo_refusal(self, viewer: Viewer = GM) -> str:
        """Why this seat cannot undo now; empty if it can."""
        if viewer.gm and not self.header.cursor:
            return "There is nothing to undo."
        if viewer.gm:
            return reversal_refusal(self) if self.finished else ""
        if self.moment.player not in viewer.holds or self.moment.player not in self.waiting_for(viewer):
            return "A player can take back only their own last answer, on their own turn. Ask the GM."
        return (
            "Dice have been rolled since then, so only the GM can undo it." if self.moment.showed_dice else ""
        )

    def undo(self, viewer: Viewer = GM) -> str:
        """Go back to just before the last thing that a person did, and say what that was."""
        with self._command():
            refusal = self.undo_refusal(viewer)
            if refusal:
                raise Forbidden(refusal) if self.header.cursor or not viewer.gm else NotFound(refusal)
            label = self.moment.label
            self._go_to(self.header.cursor - 1)
            return label

    def redo(self) -> str:
        with self._command():
            if not self.can_redo:
                raise NotFound("There is nothing to redo.")
            self._go_to(self.header.cursor + 1)
            return self.moment.label

    def _go_to(self, moment: int) -> None:
        self._load(replace(self.header, cursor=moment, epoch=self.header.epoch + 1))

    def delete(self) -> None:
        self.journal.rows.delete()


def _what_was_done(pending: Pending, answer: Answer) -> str:
    """Every action has the same topic, which would not tell a GM who undoes several where they are."""
    if pending.question is None:
        return f"the dice for {pending.topic.label}"
    if answer.move is None or not pending.topic.turn:
        return pending.topic.label
    option = pending.question.option(answer.move.action, answer.move.target)
    return ", ".join(filter(None, [option.label, option.target_label]))


def _with_control(header: Header, state: State, scope: str, changes: dict[str, str]) -> Header:
    scope = scope if scope in WIDE_SCOPES else find_combatant(state, scope).id
    return replace(header, controls=with_control(header.controls, state, scope, changes))
