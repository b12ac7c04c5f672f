"""Undo and redo. Moving over a secret moment changes nothing that a player can tell."""

from dataclasses import dataclass, replace

from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.views import Viewer
from roundkeeper.live.actor import AT_PLAY
from roundkeeper.live.change import Change, FightCommand, Occasion, amended
from roundkeeper.live.commands.rulings import edit_again
from roundkeeper.live.errors import Forbidden, Stale
from roundkeeper.live.records import Moment
from roundkeeper.live.snapshot import Snapshot, position_at


@dataclass(frozen=True)
class Undo(FightCommand):
    """Go back to just before the last thing that a person did. A player may take back only their own."""

    roles = AT_PLAY
    moment: str = ""
    """The fight's `moment` when it was last seen. If it has moved on since, this is stale."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        viewer, header = occasion.viewer, fight.header
        _require_moment(fight, self.moment, viewer)
        if refusal := undo_refusal(fight, viewer):
            raise NotFound(refusal) if viewer.gm else Forbidden(refusal)
        if not viewer.gm:
            return _take_back(fight)
        after = _go_to(fight, header.cursor - 1)
        if not fight.moment.secret:
            mode = "rewound" if header.undone else "held"
            after = amended(after, epoch=header.epoch + 1, undone=header.undone + 1, mode=mode)
        return Change(after, label=fight.moment.label)


@dataclass(frozen=True)
class Redo(FightCommand):
    """GM: bring back what was undone."""

    moment: str = ""
    """As for an undo."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        _require_moment(fight, self.moment, occasion.viewer)
        if not fight.can_redo:
            raise NotFound("There is nothing to redo.")
        header, after = fight.header, _go_to(fight, fight.header.cursor + 1)
        if not after.moment.secret:
            undone = max(0, header.undone - 1)
            mode = header.mode if undone > 1 else "held" if undone else "open"
            after = amended(after, epoch=header.epoch + 1, undone=undone, mode=mode)
        return Change(after, label=after.moment.label)


def moment_name(fight: Snapshot, viewer: Viewer) -> str:
    """What an undo or a redo gives as its `moment`. For a player, the question that they could take back."""
    if viewer.gm:
        return f"{fight.header.branch}.{fight.header.cursor}"
    return "" if undo_refusal(fight, viewer) else _last_public(fight)[1].question


def undo_refusal(fight: Snapshot, viewer: Viewer) -> str:
    """Why this seat cannot undo now; empty if it can."""
    if viewer.gm and fight.moment.fixed:
        return f"That was done in the campaign, and can be undone only there: {fight.moment.label}."
    if viewer.gm:
        return "" if fight.header.cursor else "There is nothing to undo."
    number, moment = _last_public(fight)
    if moment.player in viewer.holds:
        if moment.showed_dice:
            return "Dice have been rolled since then, so only the GM can undo it."
        if moment.player in fight.waiting_for(viewer) or _only_passed_the_turn(fight, number, moment):
            return ""
    return "A player can take back only their own last answer, until somebody else has acted. Ask the GM."


def _only_passed_the_turn(fight: Snapshot, number: int, moment: Moment) -> bool:
    """An answer in mid-action is not one: what followed may have shown how that action came out."""
    if fight.outcome or fight.running or fight.rewound or fight.header.undone:
        return False
    before = fight.past.moment(number - 1)
    steps = (fight.past.step(step).answers for step in range(before.head + 1, moment.head + 1))
    answers = (answer for given in (*steps, moment.open.answers) for answer in given.values())
    # Such as keeping the line, which answers itself as the next turn opens.
    formalities = {topic.key for topic in fight.game.topics if topic.routine and not topic.turn}
    is_alone = all(answer.who == moment.player or answer.topic in formalities for answer in answers)
    return is_alone and not before.open.answers


def _require_moment(fight: Snapshot, named: str, viewer: Viewer) -> None:
    if named and named != moment_name(fight, viewer):
        raise Stale(
            "The fight has moved on since you last saw it, so that was not done. Look, and try again."
        )


def _last_public(fight: Snapshot) -> tuple[int, Moment]:
    number, moment = fight.header.cursor, fight.moment
    while moment.secret:
        number -= 1
        moment = fight.past.moment(number)
    return number, moment


def _take_back(fight: Snapshot) -> Change:
    """The GM's secret edits since the player's answer stay."""
    header, (number, answer) = fight.header, _last_public(fight)
    after = amended(_go_to(fight, number - 1), epoch=header.epoch + 1, undone=header.undone + 1, mode="held")
    if number == header.cursor:
        return Change(after)
    made = [fight.past.step(step).edit for step in range(answer.head + 1, fight.steps + 1)]
    return edit_again(after, [edit for edit in made if edit], fight.queued_edits[len(answer.open.queued) :])


def _go_to(fight: Snapshot, number: int) -> Snapshot:
    moment = fight.past.moment(number)
    position = position_at(fight.past, moment.head, moment.open)
    told = fight.told[: moment.head + 1] + fight.past.entries(fight.steps + 1, moment.head)
    table = fight.runner().run(position)
    return replace(amended(fight, cursor=number), moment=moment, position=position, table=table, told=told)
