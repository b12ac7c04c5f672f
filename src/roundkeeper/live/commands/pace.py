"""How a fight goes on without its people: bots that play or are stopped, queued turns and deadlines."""

from dataclasses import dataclass, field, replace
from typing import Literal

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.limits import LONGEST_NAME
from roundkeeper.live.actor import AT_PLAY
from roundkeeper.live.change import (
    Change,
    FightCommand,
    Occasion,
    amended,
    cause_of,
    last_serial,
    let_bots_play,
    play_on,
)
from roundkeeper.live.errors import Stale
from roundkeeper.live.free_text import tidy_text
from roundkeeper.live.records import MOST_MOVES, Lateness, QueuedTurn, Reply
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.live.wishes import check_wishes

SHORTEST_DEADLINE = 60
LONGEST_DEADLINE = 90 * 24 * 3600
DOWNTIME = 300
"""A deadline that is noticed so many seconds late passed while nobody could have answered."""


@dataclass(frozen=True)
class Go(FightCommand):
    """GM: let players, bots and the deadline go on, after an undo or a stop has held them."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        return let_bots_play(amended(fight, mode="open", undone=0) if fight.held else fight, occasion)


@dataclass(frozen=True)
class Stop(FightCommand):
    """GM: stop the bots that are playing, until `go` or the next answer."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        return Change(amended(fight, mode="held") if fight.running else fight)


@dataclass(frozen=True)
class PlayOn(FightCommand):
    """The next slice of a run of bots, unless it has been stopped."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        return let_bots_play(fight, occasion) if fight.running else Change(fight)


@dataclass(frozen=True)
class SetPace(FightCommand):
    """GM: turn play by post on or off, or set its deadline. Turning it off ends the deadline."""

    by_post: bool | None = None
    deadline: int | None = None
    """How many seconds a question may stay open, counting from now; 0 for no limit. It implies by post."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        if self.deadline and not SHORTEST_DEADLINE <= self.deadline <= LONGEST_DEADLINE:
            raise Malformed("A deadline is from 1 minute to 90 days.")
        if self.deadline is not None:
            by_post = fight.header.by_post or bool(self.deadline)
            fight = amended(fight, by_post=by_post, deadline=self.deadline, deadline_from=occasion.now)
        if self.by_post is not None:
            deadline = fight.header.deadline if self.by_post else 0
            fight = amended(fight, by_post=self.by_post, deadline=deadline)
        return Change(fight) if fight.held else let_bots_play(fight, occasion)


@dataclass(frozen=True)
class SettleOverdue(FightCommand):
    """Have stand-ins answer whatever is overdue."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        due, clock = fight.due(), fight.position.step.clock
        overdue = sorted((question for question in due if due[question] <= occasion.now), key=due.__getitem__)
        if not overdue:
            return Change(fight)
        if occasion.now - due[overdue[0]] > DOWNTIME:
            overdue, fight = overdue[:1], amended(fight, deadline_from=occasion.now)
        missed = [fight.pending[question] for question in overdue]
        late = {
            one.who.id: Lateness(clock, fight.rounds, one.topic.turn, serial=last_serial(fight, one.who.id))
            for one in missed
            if one.who
        }
        return play_on(fight, fight.position, replace(cause_of("the deadline's answer"), late=late), occasion)


@dataclass(frozen=True)
class QueueTurn(FightCommand):
    """Leave the next turn of one of this seat's combatants to be played when it comes."""

    roles = AT_PLAY
    who: str
    moves: list[Reply] = field(default_factory=list)
    """None cancels the queued turn."""
    fallback: list[Reply] = field(default_factory=list)
    otherwise: Literal["ask", "bot"] = "ask"

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        if max(len(self.moves), len(self.fallback)) > MOST_MOVES:
            raise Malformed(f"A queued turn has at most {MOST_MOVES} moves, and so has its fallback.")
        if self.fallback and not self.moves:
            raise Malformed("A fallback needs a first choice. Give at least one move.")
        moves, fallback = list(map(_checked, self.moves)), list(map(_checked, self.fallback))
        who, turns = fight.held_by(self.who, occasion.viewer), fight.header.queued_turns
        if fight.outcome:
            raise Stale("The fight is over.")
        turn = QueuedTurn(moves, fallback, self.otherwise, last_serial(fight, who.id) + 1)
        fight = amended(fight, queued_turns=turns | {who.id: turn})
        if fight.held and not (moves and who.id in fight.waiting_for(occasion.viewer)):
            return Change(fight)
        return let_bots_play(fight, occasion, f"the queued turn ({who.name})")


def _checked(move: Reply) -> Reply:
    if not move.action or move.dice:
        raise Malformed("Each move of a queued turn names an action. The program rolls its dice.")
    keys = [move.action, move.target, move.topic, *move.shares, *(wish.key for wish in move.wishes)]
    if max(map(len, keys)) > 4 * LONGEST_NAME or len(keys) > 100:
        raise Malformed("That is no move of this game.")
    check_wishes(move)
    # In a move of the turn itself, 0 stands for the usual amount.
    amount = move.amount if move.topic else move.amount or None
    return replace(move, amount=amount, text=tidy_text(move.text), narration=tidy_text(move.narration))
