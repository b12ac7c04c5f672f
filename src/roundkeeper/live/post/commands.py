"""The commands that let a fight go on while its players are away."""

from dataclasses import dataclass, replace
from time import time
from typing import Literal

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.limits import LONGEST_NAME
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.views import GM, Viewer
from roundkeeper.live.edits import find_combatant
from roundkeeper.live.errors import Forbidden, Stale
from roundkeeper.live.post.stand_ins import moves_left
from roundkeeper.live.records import QueuedTurn, Reply
from roundkeeper.live.replies import tidy_text
from roundkeeper.live.writer import FightWriter, cause_of

MOST_MOVES = 20
SHORTEST_DEADLINE = 60
LONGEST_DEADLINE = 90 * 24 * 3600
DOWNTIME = 300
"""A deadline that is noticed so many seconds late passed while nobody could have answered."""


@dataclass(frozen=True)
class TurnStatus:
    turn: QueuedTurn
    stage: Literal["waiting", "playing", "played"]
    trouble: str = ""
    """Why one of its moves was illegal when the turn came."""


class PostCommands(FightWriter):
    def play_by_post(self, on: bool = True) -> None:
        """Turn on the standing orders that play by post has by default; or them and the deadline off."""
        with self._command():
            self.header = replace(self.header, by_post=on, deadline=self.header.deadline if on else 0)
            if not self.can_redo:
                self._let_bots_play()

    def set_deadline(self, seconds: int) -> None:
        """Limit how long a question may stay open, counting from now; 0 for no limit. It implies by post."""
        if seconds and not SHORTEST_DEADLINE <= seconds <= LONGEST_DEADLINE:
            raise Malformed("A deadline is from 1 minute to 90 days.")
        with self._command():
            by_post = self.header.by_post or bool(seconds)
            self.header = replace(self.header, by_post=by_post, deadline=seconds, deadline_from=time())
            if not self.can_redo:
                self._let_bots_play()

    def settle_overdue(self, now: float | None = None) -> bool:
        """Have stand-ins answer what is overdue, and say whether anything was."""
        now = time() if now is None else now
        with self._command():
            due = self._due()
            late = sorted((question for question in due if due[question] <= now), key=due.__getitem__)
            if late and now - due[late[0]] > DOWNTIME:
                late = late[:1]
                self.header = replace(self.header, deadline_from=now)
            if late:
                overdue = [self._pending()[question] for question in late]
                self._play_on(self._position, cause_of("the deadline's answer"), overdue)
            return bool(late)

    def held_by(self, who: str, viewer: Viewer) -> Combatant:
        """The combatant, if this seat answers for it."""
        state = self._position.state
        if viewer.gm:
            return find_combatant(state, who)
        if who not in viewer.holds:
            raise Forbidden("A player can do that only for their own characters.")
        # By id alone: a search by name could reach somebody else, and its advice lists the hidden too.
        held = next((one for one in state.combatants() if one.id == who and not one.removed), None)
        if held is None:
            raise Forbidden("That character is no longer in the fight.")
        return held

    def queue_turn(self, who: str, turn: QueuedTurn, viewer: Viewer = GM) -> None:
        """Leave a combatant's next turn to be played when it comes. One with no moves cancels the last."""
        if max(len(turn.moves), len(turn.fallback)) > MOST_MOVES:
            raise Malformed(f"A queued turn has at most {MOST_MOVES} moves, and so has its fallback.")
        if turn.fallback and not turn.moves:
            raise Malformed("A fallback needs a first choice. Give at least one move.")
        moves, fallback = [_checked(move) for move in turn.moves], [_checked(move) for move in turn.fallback]
        with self._command():
            combatant = self.held_by(who, viewer)
            if self.outcome:
                raise Stale("The fight is over.")
            turns = self.header.queued_turns
            serial = turns.get(combatant.id, QueuedTurn()).serial + 1
            turn = QueuedTurn(moves, fallback, turn.otherwise, serial)
            self.header = replace(self.header, queued_turns=turns | {combatant.id: turn})
            if not self.can_redo or (moves and combatant.id in self.waiting_for()):
                self._let_bots_play(f"the queued turn ({combatant.name})")

    def queued_turn(self, who: str, viewer: Viewer = GM) -> TurnStatus | None:
        """The last turn that was queued for a combatant, unless it was cancelled."""
        who = self.held_by(who, viewer).id
        turn, progress = self.header.queued_turns.get(who), self.moment.progress.get(who)
        if turn is None or not turn.moves:
            return None
        if progress is None or progress.serial != turn.serial:
            return TurnStatus(turn, "waiting")
        playing = progress.round == self.rounds and moves_left(turn, progress) and not self.outcome
        return TurnStatus(turn, "playing" if playing else "played", progress.trouble)


def _checked(move: Reply) -> Reply:
    if not move.action or move.dice:
        raise Malformed("Each move of a queued turn names an action. The program rolls its dice.")
    if max(map(len, [move.action, move.target, *move.shares])) > 4 * LONGEST_NAME or len(move.shares) > 100:
        raise Malformed("That is no move of this game.")
    return replace(
        move, amount=move.amount or None, text=tidy_text(move.text), narration=tidy_text(move.narration)
    )
