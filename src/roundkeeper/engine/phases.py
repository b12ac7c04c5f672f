"""For games whose turn is an Action Phase, of Rounds in which AP are spent or kept, and then a Reset."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from mypy_extensions import i64

from roundkeeper.engine.editor import refuse
from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import last_side_standing
from roundkeeper.engine.squares import NOWHERE, Grid, Square, footprint
from roundkeeper.engine.state import Combatant, State
from roundkeeper.engine.table import Table


@dataclass
class Contender(Combatant):
    at: Square = NOWHERE
    down: bool = False
    dead: bool = False
    lasting: list[int] = field(default_factory=list)
    """Where each track stands after a Reset: the sheet, gear and long-term effects."""
    until_reset: list[int] = field(default_factory=list)
    ap: int = 0
    free_steps_green: bool = False
    """The colour of the AP counter."""
    done: bool = False
    """It passes for the rest of the turn."""
    rolled_in_turn: int = 0

    def standing(self) -> bool:
        return not (self.down or self.hidden or self.removed)

    def lost(self) -> bool:
        return self.dead

    def in_play(self) -> bool:
        """Whether it can be aimed at, standing or down."""
        return not (self.dead or self.hidden or self.removed)

    def can_go(self) -> bool:
        return self.ap > 0 and not self.done and self.standing()

    def track(self, stat: i64) -> int:
        """Where the counter stands on a stat's track."""
        return self.lasting[stat] + self.until_reset[stat]


@dataclass
class Timed:
    """A long-term effect on its bearer."""

    turns: int = 1
    source: str = ""
    """The id of whoever caused it, if anyone did."""


@dataclass
class Turns(State):
    """`round` counts turns; `action_round` counts the Rounds in one."""

    grid: Grid | None = None
    awaiting_ap: bool = True
    """The fight is opening, or the Reset has come to its last step."""
    action_round: int = 0
    stirred: bool = False
    """Someone has moved or acted in this Round, so it is not the last."""
    have_gone: list[str] = field(default_factory=list)
    current: str = ""
    yet_to_go: list[str] = field(default_factory=list)

    def round_of_next_step(self) -> int:
        return self.round + 1 if self.awaiting_ap else self.round

    def contender(self, who: str) -> Contender:
        raise NotImplementedError

    def taken_squares(self, mover: Contender | None) -> list[Square]:
        """Where everyone else stands."""
        raise NotImplementedError

    def forget_go(self) -> None:
        """Clear whatever is kept of the go in progress."""


S = TypeVar("S", bound=Turns)
Person = TypeVar("Person", bound=Contender)


def squares_of(people: list[Person]) -> list[Square]:
    """All that they fill."""
    squares: list[Square] = []
    for one in people:
        if one.span == 1:
            squares.append(one.at)
        else:
            squares += footprint(one.at, one.span)
    return squares


def next_go(fight: Turns) -> None:
    """Hand over to the next in the order who can still go, if there is one."""
    if fight.current:
        fight.have_gone.append(fight.current)
    fight.current = ""
    fight.forget_go()
    while fight.yet_to_go and not fight.current:
        contender = fight.contender(fight.yet_to_go.pop(0))
        if contender.can_go():
            fight.current = contender.id


def highest_first(
    people: list[Person], keys: list[int], roll_off: Callable[[list[Person]], list[int]]
) -> list[Person]:
    """Keys are positive. Those with equal ones roll off, again and again if need be."""
    ranked: list[Person] = []
    ceiling = -1
    while len(ranked) < len(people):
        highest = leader = sharing = 0
        for index, key in enumerate(keys):
            if key == highest:
                sharing += 1
            elif key > highest and (ceiling < 0 or key < ceiling):
                highest, leader, sharing = key, index, 1
        ceiling = highest
        if sharing == 1:
            ranked.append(people[leader])
        else:
            tied = [people[index] for index, key in enumerate(keys) if key == highest]
            ranked.extend(highest_first(tied, roll_off(tied), roll_off))
    return ranked


def deploy(fight: Turns, arrivals: list[Person]) -> None:
    """Put each as near as can be to the square that it is meant for."""
    if fight.grid is None:
        return
    wishes = [arrival.at for arrival in arrivals]
    for arrival in arrivals:
        arrival.at = (-arrival.span, -arrival.span)  # Wholly off the map.
    taken = [square for square in fight.taken_squares(None) if square[0] >= 0]
    for index, square in enumerate(fight.grid.deploy(wishes, taken, [one.span for one in arrivals])):
        if not fight.grid.is_floor(square):
            raise refuse("There is no room left on the map.")
        arrivals[index].at = square


def find_room(fight: Turns, mover: Contender) -> Square:
    """Where it can stand up: its own square, unless somebody has stepped over it."""
    return (
        NOWHERE
        if fight.grid is None
        else fight.grid.nearest_free(mover.at, fight.taken_squares(mover), mover.span)
    )


class Phases:
    """The procedures that tell what they do, made once by each game with the ids of its own rules."""

    def __init__(
        self,
        tracks: list[str],
        *,
        rounds: str,
        order: str,
        passing: str,
        adjusting: str,
        reset: str,
        clearing: str,
        counting: str,
        effects: str,
        doses: str,
        ap: str,
        ending: str,
    ) -> None:
        self.tracks = tracks
        self._ending = ending
        self._round = Event(rounds, "Turn {0}, Round {1}", heading=True)
        self._order = Event(order, "The order is {0}.")
        self._passes = Event(passing, "{0} passes.")
        self._is_done = Event(passing, "{0} is done for this turn.")
        self._all_passed = Event(passing, "Nobody moved or acted, so that was the last Round.")
        self._adjusted = Event(adjusting, "{0} has {1:+} to {2} until Reset[[: the track reads {3}]].")
        self._reset = Event(reset, "Reset Phase of turn {0}", heading=True)
        self._cleared = Event(clearing, "{0} loses the {1:+} to {2}[[: the track is back at {3}]].")
        self._counted = Event(counting, "{1} goes on for {0}[[: {2:turn|turns} left]].")
        self.affected = Event(effects, "{0} is under {1}[[ for {2:turn|turns}]].")
        self.ends = Event(effects, "{1} ends for {0}.")
        self._second_dose = Event(
            doses, "A second dose of {1} does not stack on {0}[[: {2:turn|turns} left]]."
        )
        self._ap_seen = Event(ap, "AP: {0}.")
        self._ap_unseen = Event(ap, "AP, unknown to the players: {0}.", gm_only=True)

    def begin_actions(self, fight: Turns) -> None:
        fight.awaiting_ap, fight.action_round, fight.stirred = False, 0, True

    def begin_round(self, fight: Turns, table: Table, order: list[Person]) -> None:
        fight.action_round += 1
        fight.stirred, fight.have_gone = False, []
        table.say(self._round, fight.round, fight.action_round)
        if len(order) > 1:
            table.say(self._order, order)
        fight.yet_to_go = [contender.id for contender in order]
        next_go(fight)

    def end_go(self, table: Table, who: Contender, idle: bool, done: bool) -> None:
        """An `idle` go was a pass. Whoever is `done` passes for the rest of the turn."""
        who.done = done
        if done or idle:
            table.say(self._is_done if done else self._passes, who)

    def begin_reset(self, fight: Turns, table: Table, anyone_could_go: bool) -> None:
        if anyone_could_go:
            table.say(self._all_passed)
        fight.have_gone, fight.awaiting_ap = [], True
        table.say(self._reset, fight.round)

    def adjust(self, table: Table, who: Contender, stat: int, amount: int) -> None:
        who.until_reset[stat] += amount
        table.say(self._adjusted, who, amount, self.tracks[stat], who.track(stat))

    def clear_adjustments(self, table: Table, who: Contender) -> None:
        cleared, who.until_reset = who.until_reset, [0] * len(self.tracks)
        if table.listening and who.in_play():
            for stat, amount in enumerate(cleared):
                if amount:
                    table.say(self._cleared, who, amount, self.tracks[stat], who.track(stat))

    def dose_again(self, table: Table, bearer: Contender, running: Timed, name: str, turns: int) -> None:
        running.turns = max(running.turns, turns)
        table.say(self._second_dose, bearer, name, running.turns)

    def count_down(self, table: Table, bearer: Contender, running: Timed, name: str) -> bool:
        """True if its time is up."""
        running.turns -= 1
        if running.turns:
            table.say(self._counted, bearer, name, running.turns)
        return not running.turns

    def tell_ap(self, table: Table, people: list[Person]) -> None:
        if table.listening:
            for event, public in ((self._ap_seen, True), (self._ap_unseen, False)):
                listed = [f"{one.name} has {one.ap}" for one in people if one.public() == public]
                if listed:
                    table.say(event, listed)

    def bring_in(
        self, fight: Turns, arrivals: list[Person], roll_for_ap: Callable[[list[Person]], None]
    ) -> None:
        """Newcomers roll for AP at once, unless they have in this turn, and go from the next Round."""
        deploy(fight, arrivals)
        fresh = [one for one in arrivals if one.standing() and one.rolled_in_turn != fight.round]
        if fresh and not fight.awaiting_ap:
            roll_for_ap(fresh)
            fight.stirred = True

    def end(self, fight: S, table: Table, bring_in: Callable[[S, Table, list[Combatant]], None]) -> None:
        """Once it `is_decided`, unless the GM calls in reserves."""
        last_side_standing(fight, table, self._ending, lambda reserves: bring_in(fight, table, reserves))


def is_decided(fight: Turns, everyone: dict[str, Person]) -> bool:
    """Whether a fight that is still open has at most one side standing."""
    first_side = ""
    for who in everyone.values():
        if who.side != first_side and who.standing():
            if first_side:
                return False
            first_side = who.side
    return not fight.outcome
