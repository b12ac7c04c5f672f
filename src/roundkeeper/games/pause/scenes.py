"""Scenes: a Pause with no initiative (P91), and normal time between Pauses (P92)."""

from dataclasses import replace

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import something_else_option
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.scenes import SceneRules
from roundkeeper.engine.state import DRAW, PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.pause import attacks, breaks, domains, lock_out, movement, normal_time, objects
from roundkeeper.games.pause.checks import USUAL_TARGET
from roundkeeper.games.pause.clues import recount
from roundkeeper.games.pause.dice import SIDES
from roundkeeper.games.pause.rounds import ROUND, close_round
from roundkeeper.games.pause.state import Fighter, Pause
from roundkeeper.games.pause.turn import carry_out, has_time_to_spare

_WAIT, _FLOW, _STOP, _GIVE_UP = "wait", "next-round", "stop-time", "leave-unmended"

_WAITS = Event("P91", "{0} waits for time to flow back.")
_TIME_STOPS = Event("P91", "Time stops. A Pause begins.", heading=True)
_UNMENDED = Event("P91", "The Pause ends with the Break unmended.", heading=True)


class PauseScenes(SceneRules[Pause, Fighter]):
    """The book has no rule for helping with a roll."""

    difficulty = Amount(1, SIDES, USUAL_TARGET, "TN", "P89")
    free_movement = False

    def has_a_fight(self, state: Pause) -> bool:
        """Time runs short with or without enemies."""
        return True

    def options(self, state: Pause, who: Fighter | None) -> list[Option]:
        if who is None:
            return _coordinators_options(state)
        return normal_time.options(state, who) if state.normal_time else _characters_options(state, who)

    def act(self, state: Pause, table: Table, who: Fighter | None, move: Move) -> None:
        if who is None:
            _coordinator_acts(state, table, move.action)
        elif state.normal_time:
            normal_time.act(state, table, who, move)
        else:
            _character_acts(state, table, who, move)
        leave_if_decided(state)

    def go_on(self, ended: Pause, sequel: Pause) -> None:
        """The Pause is over, and what was learnt in it can still be read and talked over."""
        sequel.normal_time, sequel.searched = True, ended.searched
        sequel.things, sequel.places = ended.things, ended.places
        sequel.the_break.clues_found = ended.the_break.clues_found
        kept = sequel.board
        sequel.board = kept | {key: replace(find, keep=key in kept) for key, find in ended.board.items()}
        recount(sequel)


def leave_if_decided(pause: Pause) -> None:
    """A Pause that is won or lost with no initiative has its aftermath like any other."""
    if pause.scene and pause.outcome:
        pause.scene = False
        pause.round += 1


def _coordinators_options(pause: Pause) -> list[Option]:
    if pause.normal_time:
        note = "a Pause, with no initiative yet"
        return [Option(_STOP, "Time stops", "P91", kind="Time", note=note, aliases=["pause"])]
    return [
        Option(_FLOW, "Next round", "P91", kind="Time", note="ET flows back", aliases=["next", "recover"]),
        Option(_GIVE_UP, "Leave it unmended", "P91", kind="Scene", note="ends the Pause"),
    ]


def _coordinator_acts(pause: Pause, table: Table, action: str) -> None:
    if action == _STOP:
        pause.normal_time = False
        table.say(_TIME_STOPS)
    elif action == _GIVE_UP:
        pause.outcome = DRAW
        table.say(_UNMENDED)
    else:
        _next_round(pause, table)


def _characters_options(pause: Pause, who: Fighter) -> list[Option]:
    """Those of a turn, but for attacks."""
    options = breaks.break_options(pause, who) + movement.movement_options(pause, who)
    options += [attacks.brace_option(pause, who)]
    options += [attacks.mode_option(pause, who)] if who.sheet.anchor else []
    options += domains.domain_options(pause, who)
    options += [one for one in objects.object_options(pause, who) if not one.action.startswith(objects.THROW)]
    wait = Option(_WAIT, "Wait", "P91", note="the round ends when all do", aliases=["done", "pass", "end"])
    if who.id in pause.waiting:
        wait.refusal = Refusal("P91", f"{who.name} is waiting already.")
    return [*options, *lock_out.unlock_options(pause, who), something_else_option(), wait]


def _character_acts(pause: Pause, table: Table, who: Fighter, move: Move) -> None:
    actions = pause.actions
    if move.action == _WAIT:
        pause.waiting = (*pause.waiting, who.id)
        table.say(_WAITS, who)
    else:
        carry_out(pause, table, who, move)
        if pause.actions == actions:
            return  # Its player thought better of it.
        pause.waiting = tuple(one for one in pause.waiting if one != who.id)
        pause.moved += (who.id,) * pause.moved_this_turn
        pause.moved_this_turn = pause.acted_this_turn = False
    party = [one for one in pause.active() if one.side == PARTY]
    if not pause.outcome and all(
        one.id in pause.waiting or not has_time_to_spare(pause, one) for one in party
    ):
        _next_round(pause, table)


def _next_round(pause: Pause, table: Table) -> None:
    for fighter in pause.active():
        lock_out.resist_lock_out(pause, table, fighter)
    pause.round += 1
    close_round(pause, table)
    if pause.outcome:
        pause.scene = False
        return
    # The round cap and later arrivals count from the first initiative.
    pause.extra_rounds += 1
    for fighter in pause.fighters.values():
        fighter.arrives += fighter.arrives > 1
    pause.moved = pause.waiting = ()
    table.say(ROUND, pause.round + 1)
    lock_out.complete_unlocking(pause, table, pause.round + 1)
