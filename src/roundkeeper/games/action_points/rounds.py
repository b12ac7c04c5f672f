"""The turn: an Action Phase of Rounds, then the Reset Phase."""

from typing import Final

from roundkeeper.engine.editor import refuse
from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import enforce_round_cap, last_side_standing
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points import reset
from roundkeeper.games.action_points.go import take_part
from roundkeeper.games.action_points.order import rank
from roundkeeper.games.action_points.state import Battle, Fighter

_ROUND: Final = Event("A2", "Turn {0}, Round {1}", heading=True)
_ORDER: Final = Event("A21", "The order is {0}.")
_ALL_PASSED: Final = Event("A23", "Nobody moved or acted, so that was the last Round.")


def step(fight: Battle, table: Table) -> None:
    if fight.current:
        # Only an Action can fell anyone.
        had_acted = fight.acted
        goes_on = take_part(fight, table, fight.fighters[fight.current])
        if fight.acted and not had_acted:
            end_if_decided(fight, table)
        if not goes_on:
            next_go(fight)
    elif fight.awaiting_ap:
        _begin_turn(fight, table)
    else:
        _begin_round(fight, table)


def _begin_turn(fight: Battle, table: Table) -> None:
    if not fight.round:
        end_if_decided(fight, table)
    if not fight.outcome:
        reset.set_ap_and_free_steps(fight, table)
        fight.awaiting_ap, fight.action_round, fight.stirred = False, 0, True


def _begin_round(fight: Battle, table: Table) -> None:
    able = [fighter for fighter in fight.fighters.values() if fighter.can_go()]
    fight.have_gone = []
    if able and fight.stirred:
        fight.action_round += 1
        fight.stirred = False
        table.say(_ROUND, fight.round, fight.action_round)
        order = rank(fight, table, able)
        if len(order) > 1:
            table.say(_ORDER, order)
        fight.yet_to_go = [fighter.id for fighter in order]
        next_go(fight)
        return
    if able:
        table.say(_ALL_PASSED)
    reset.clear_adjustments(fight, table)
    reset.count_down(fight, table)
    fight.awaiting_ap = True
    end_if_decided(fight, table)
    enforce_round_cap(fight, table, fight.settings.max_turns, "A33", "turns")


def next_go(fight: Battle) -> None:
    """Hand over to the next in the order who can still go, if there is one."""
    if fight.current:
        fight.have_gone.append(fight.current)
    fight.current, fight.moved, fight.acted = "", False, False
    while fight.yet_to_go and not fight.current:
        fighter = fight.fighters[fight.yet_to_go.pop(0)]
        if fighter.can_go():
            fight.current = fighter.id


def deploy(fight: Battle, arrivals: list[Fighter]) -> None:
    """Put each as near as can be to the square that it is meant for."""
    if fight.grid is None:
        return
    ids = {fighter.id for fighter in arrivals}
    taken = [other.at for other in fight.fighters.values() if other.standing() and other.id not in ids]
    for index, square in enumerate(fight.grid.deploy([fighter.at for fighter in arrivals], taken)):
        if not fight.grid.is_floor(square):
            raise refuse("There is no room left on the map.")
        arrivals[index].at = square


def bring_in(fight: Battle, table: Table, arrivals: list[Fighter]) -> None:
    """Newcomers roll for AP at once, unless they have in this turn, and are ranked from the next Round."""
    deploy(fight, arrivals)
    fresh = [one for one in arrivals if one.standing() and one.rolled_in_turn != fight.round]
    if fresh and not fight.awaiting_ap:
        reset.roll_for_ap(fight, table, fresh, fight.round)
        fight.stirred = True


def _both_sides_stand(fight: Battle) -> bool:
    first_side = ""
    for fighter in fight.fighters.values():
        if fighter.side != first_side and fighter.standing():
            if first_side:
                return True
            first_side = fighter.side
    return False


def end_if_decided(fight: Battle, table: Table) -> None:
    # This runs after every Action, so the quick look comes first.
    if not fight.outcome and not _both_sides_stand(fight):
        _end_or_call_reserves(fight, table)


def _end_or_call_reserves(fight: Battle, table: Table) -> None:
    def bring_in_reserves(revealed: list[Combatant]) -> None:
        bring_in(fight, table, [fight.fighters[who.id] for who in revealed])

    last_side_standing(fight, table, "A33", bring_in_reserves)
