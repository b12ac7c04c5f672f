"""What a command does to a fight, and the ways of playing on that commands share."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from roundkeeper.engine.codec import clone
from roundkeeper.engine.views import GM, Viewer
from roundkeeper.live.actor import Command
from roundkeeper.live.controls import Controls
from roundkeeper.live.luck import Luck
from roundkeeper.live.position import FinishedStep, Position, Runner
from roundkeeper.live.pretence import has_turn_left
from roundkeeper.live.records import Lateness, Moment, OpenStep, QueuedTurn, TurnProgress
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.live.stand_ins import StandIns, is_under_way
from roundkeeper.live.table import LiveTable


@dataclass(frozen=True)
class Occasion:
    """All that a command is told of the world outside its fight."""

    viewer: Viewer = GM
    now: float = 0
    may_play: Callable[[str], bool] = lambda tactics: True
    """Whether these tactics may take one more turn. At the first no, the fight is left `running`."""
    luck: Luck | None = None
    """Stands in for the fight's seed."""


@dataclass(frozen=True)
class Change:
    fight: Snapshot
    """As it is to be."""
    steps: tuple[FinishedStep, ...] = ()
    """The new ones, of which the last is the fight's."""
    moved: bool = False
    """Its moment is new, and replaces that of its number and all that could have been redone."""
    label: str = ""
    """What was undone or redone, for the GM."""


class FightCommand(Command[str]):
    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        raise NotImplementedError


def decide(fight: Snapshot, command: FightCommand, occasion: Occasion) -> Change | None:
    """What the command does, with its questions' clocks set; None if that is nothing."""
    change = command.change(fight, occasion)
    after, header = change.fight, change.fight.header
    if not change.moved and header == fight.header:
        return None
    since = {one: fight.open_since(one) if one in fight.pending else occasion.now for one in after.pending}
    header = replace(header, open_since=since if header.by_post else {})
    if header.deadline and (fight.running or fight.held):
        header = replace(header, deadline_from=occasion.now)
    return replace(change, fight=replace(after, header=header, revision=fight.revision + 1))


def amended(fight: Snapshot, **fields: object) -> Snapshot:
    """With these fields of its header changed."""
    return replace(fight, header=replace(fight.header, **fields))  # type: ignore[arg-type]


def cause_of(label: str) -> Moment:
    """What led to a moment whose place is not known yet."""
    return Moment(0, OpenStep(), label=label)


def come_to_rest(
    fight: Snapshot, runner: Runner, position: Position, table: LiveTable, cause: Moment, again: bool = False
) -> Change:
    """Make where a run has ended the next moment; or with `again`, the present one."""
    header, kept = fight.header, position.head - len(runner.finished)
    cursor = header.cursor + (not again)
    branch = header.branch + (fight.can_redo or kept < fight.steps)
    after = replace(
        fight,
        header=replace(header, cursor=cursor, last=cursor, branch=branch),
        moment=replace(cause, head=position.head, open=position.open),
        position=position,
        table=table,
        told=fight.told[: kept + 1] + [step.entries for step in runner.finished],
    )
    return Change(after, tuple(runner.finished), moved=True)


def play_on(
    fight: Snapshot, position: Position, cause: Moment, occasion: Occasion, again: bool = False
) -> Change:
    """Run on from a changed position until a person is needed, or bots have had their time."""
    controls = Controls(fight.game, fight.header, occasion.may_play)
    runner = fight.runner(controls, occasion.luck)
    late = _still_away(fight, position) | cause.late
    stand_ins = StandIns(
        fight.header.queued_turns, fight.moment.progress, late, fight.moment.ordered | cause.ordered
    )
    position, table = runner.advance(position)
    while not controls.interrupted and (answers := stand_ins.answers(table, position.step.clock)):
        position, table = runner.advance(position.with_answers(position.given | answers))
    cause = replace(
        cause,
        at=occasion.now,
        showed_dice=cause.showed_dice or runner.rolled or stand_ins.rolled,
        progress=_with_ended_turns(fight, position, table, stand_ins.progress),
        ordered={who: one for who, one in stand_ins.ordered.items() if one.round == table.state.round},
        late=stand_ins.late if controls.interrupted else _with_goes_left(fight, position, stand_ins.late),
    )
    fight = amended(fight, mode="running" if controls.interrupted else "open", undone=0)
    return come_to_rest(fight, runner, position, table, cause, again)


def last_serial(fight: Snapshot, who: str) -> int:
    return fight.header.queued_turns.get(who, QueuedTurn()).serial


def _still_away(fight: Snapshot, position: Position) -> dict[str, Lateness]:
    """Others may act between the goes of an overdue turn, and each go would wait out the deadline again."""
    return {
        who: replace(missed, told=False)
        for who, missed in fight.moment.late.items()
        if fight.header.deadline
        and missed.turn
        and missed.clock <= position.step.clock
        and missed.serial == last_serial(fight, who)
    }


def _with_goes_left(fight: Snapshot, position: Position, late: dict[str, Lateness]) -> dict[str, Lateness]:
    state = position.state
    return {
        who: missed
        for who, missed in late.items()
        if missed.turn
        and missed.round == state.round
        and not state.scene
        and has_turn_left(fight, clone(state), who)
    }


def _with_ended_turns(
    fight: Snapshot, position: Position, table: LiveTable, progress: dict[str, TurnProgress]
) -> dict[str, TurnProgress]:
    """A turn can end before its moves do, as when a standing order keeps the last PT."""
    state, asked = position.state, {one.who.id for one in table.pending if one.who}
    return progress | {
        who: replace(progress[who], over=True)
        for who, turn in fight.header.queued_turns.items()
        if who in progress.keys() - asked
        and not state.scene
        and is_under_way(turn, progress[who], table.state.round)
        and not has_turn_left(fight, clone(state), who)
    }


def let_bots_play(fight: Snapshot, occasion: Occasion, label: str = "letting bots play on") -> Change:
    """Have bots, standing orders and queued turns answer whatever they now can."""
    # The slices of one run are one thing to undo, with whatever set it going.
    again = fight.running and not fight.moment.secret
    change = play_on(fight, fight.position, fight.moment if again else cause_of(label), occasion, again)
    after = change.fight
    is_same = after.position == fight.position and after.moment.progress == fight.moment.progress
    if is_same and not fight.moment.reopened:
        if fight.running:
            return Change(amended(fight, mode=after.header.mode))
        if not after.running:
            return Change(fight)
    return change
