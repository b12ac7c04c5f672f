"""The GM's last word: edits, changed rolls and notes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from roundkeeper.engine.errors import Ambiguous
from roundkeeper.engine.views import GM, SPECTATOR
from roundkeeper.files import read_member
from roundkeeper.live.change import Change, FightCommand, Occasion, amended, cause_of, come_to_rest, play_on
from roundkeeper.live.commands.answers import open_question
from roundkeeper.live.edits import recruits_of
from roundkeeper.live.errors import Stale
from roundkeeper.live.free_text import tidy_note
from roundkeeper.live.luck import Luck
from roundkeeper.live.opening import with_sheet_settings
from roundkeeper.live.past_rolls import position_before, roll_key
from roundkeeper.live.position import Position, Runner
from roundkeeper.live.records import Edit
from roundkeeper.live.replies import change_roll
from roundkeeper.live.snapshot import Snapshot

WHEN_TO_EDIT = "An action is under way. Make the edit now, or after it?"


@dataclass(frozen=True)
class MakeEdit(FightCommand):
    """GM: change the fight."""

    edit: Edit
    when: Literal["now", "after"] | None = None
    """Needed in mid-action: `after` it, or `now`, which restarts it with the answers that still fit."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        edit, position, label = self.edit, fight.position, f"the GM's edit ({self.edit.kind})"
        if position.mid_action and self.when is None and position.open.edit is None:
            raise Ambiguous(WHEN_TO_EDIT)
        if edit.kind == "add":
            edit = _with_luck(fight, edit)
            recruits = recruits_of(fight.encounter, edit, position.state)
            fight = replace(fight, header=with_sheet_settings(fight.header, recruits))
        if position.open.edit is not None or (position.mid_action and self.when == "after"):
            # Tried out first, so that a slip is reported while the GM is looking.
            fight.runner().run(position.with_edit(edit))
            position = position.with_queued(edit)
        else:
            position = position.with_edit(edit)
        quiet = _unnoticed(fight, fight.runner(), position, label)
        if _shown_to_players(quiet.fight) == _shown_to_players(fight):
            return quiet
        fight = amended(fight, epoch=fight.header.epoch + position.mid_action)
        return play_on(fight, position, cause_of(label), occasion)


def _with_luck(fight: Snapshot, edit: Edit) -> Edit:
    """Those who come in sight are rolled from what players can count, so that no secret changes them."""
    member = read_member(fight.encounter, edit.side, edit.sheet)
    if not member.unrolled():
        return edit
    moment = f"hidden {fight.steps}" if member.hidden else fight.position.step.clock
    twins = sum(one.sheet == edit.sheet for one in fight.queued_edits)
    return replace(edit, luck=Luck(fight.header.seed).generator(f"add {moment} {twins}").getrandbits(48))


def _unnoticed(fight: Snapshot, runner: Runner, position: Position, label: str) -> Change:
    """A secret moment, in which no bot plays, no hold ends and no clock starts again."""
    cause = replace(
        cause_of(label),
        at=fight.moment.at,
        progress=fight.moment.progress,
        late=fight.moment.late,
        secret=True,
    )
    cause = replace(cause, reopened=fight.moment.reopened, ordered=fight.moment.ordered)
    return come_to_rest(fight, runner, *runner.advance(position), cause)


def _shown_to_players(fight: Snapshot) -> object:
    return fight.position.step.clock, list(fight.pending), fight.view(SPECTATOR), fight.log(SPECTATOR)


def edit_again(fight: Snapshot, made: Sequence[Edit], queued: Sequence[Edit]) -> Change:
    """Make secret edits once more, when what lay under them has been taken back."""
    runner, position = fight.runner(), fight.position
    for edit in made:
        position, _ = runner.advance(position.with_edit(edit), waited=True)
    for edit in queued:
        position = position.with_queued(edit)
    return _unnoticed(fight, runner, position, "the GM's edits")


@dataclass(frozen=True)
class ChangeRoll(FightCommand):
    """GM: change the numbers of the check that a question is part of, or state its result."""

    question: str
    terms: dict[str, int] = field(default_factory=dict)
    result: str = ""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        given = fight.position.given
        changes = change_roll(open_question(fight, self.question, GM), given, self.terms, self.result)
        position = fight.position.with_answers(given | changes)
        fight = amended(fight, epoch=fight.header.epoch + 1)
        return play_on(fight, position, cause_of("the GM's change to a roll"), occasion)


@dataclass(frozen=True)
class ReopenRoll(FightCommand):
    """GM: go back to just before a past roll, which then waits for the GM. No faces bring the same."""

    roll: str
    """The id of one of the fight's past rolls."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        position = position_before(fight, self.roll)
        if position is None:
            raise Stale("That roll can no longer be reopened: the fight has moved on.")
        fight, runner = amended(fight, epoch=fight.header.epoch + 1, mode="open", undone=0), fight.runner()
        cause = replace(fight.moment, reopened=roll_key(self.roll))
        return come_to_rest(fight, runner, position, runner.run(position), cause, again=True)


@dataclass(frozen=True)
class AddNote(FightCommand):
    """GM: add a line to the log, for the GM alone unless it is public. Undo leaves notes alone."""

    text: str
    public: bool = False

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        note = fight.note(tidy_note(self.text), self.public)
        return Change(amended(fight, notes=[*fight.header.notes, note]))
