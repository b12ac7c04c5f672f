"""The turn: an Action Phase of Rounds, then the Reset Phase."""

from roundkeeper.engine.copies import together
from roundkeeper.engine.gm import enforce_round_cap
from roundkeeper.engine.phases import is_decided, next_go
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points import reset
from roundkeeper.games.action_points.go import take_part
from roundkeeper.games.action_points.order import rank
from roundkeeper.games.action_points.state import PHASES, Battle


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
        PHASES.begin_actions(fight)


def _begin_round(fight: Battle, table: Table) -> None:
    able = [fighter for fighter in fight.fighters.values() if fighter.can_go()]
    if able and fight.stirred:
        order = rank(fight, table, able)
        PHASES.begin_round(fight, table, together(order) if fight.settings.shared_initiative else order)
        return
    PHASES.begin_reset(fight, table, bool(able))
    reset.clear_adjustments(fight, table)
    reset.count_down(fight, table)
    end_if_decided(fight, table)
    enforce_round_cap(fight, table, fight.settings.max_turns, "A33", "turns")


def bring_in(fight: Battle, table: Table, arrivals: list[Combatant]) -> None:
    fighters = [fight.fighters[who.id] for who in arrivals]
    PHASES.bring_in(fight, fighters, lambda fresh: reset.roll_for_ap(fight, table, fresh, fight.round))


def end_if_decided(fight: Battle, table: Table) -> None:
    if is_decided(fight, fight.fighters):
        PHASES.end(fight, table, bring_in)
