"""Pause, as Roundkeeper sees it."""

from collections.abc import Mapping
from typing import Any

from roundkeeper.engine.errors import require
from roundkeeper.engine.game import Explanation, Game, OddsParameter
from roundkeeper.engine.limits import MOST_DICE
from roundkeeper.engine.squares import Grid, footprint
from roundkeeper.engine.table import Check, Table
from roundkeeper.engine.views import View, Viewer
from roundkeeper.games.pause import dice, initiative, lock_out, recovery, rounds, turn
from roundkeeper.games.pause.aftermath import settle_aftermath
from roundkeeper.games.pause.bot_styles import STYLES
from roundkeeper.games.pause.campaign import CAMPAIGN
from roundkeeper.games.pause.editor import PauseEditor
from roundkeeper.games.pause.explain import explain_fighter
from roundkeeper.games.pause.health import full_health
from roundkeeper.games.pause.scenes import PauseScenes
from roundkeeper.games.pause.state import (
    TURN,
    Break,
    Catalogue,
    Clue,
    Fighter,
    Find,
    Pause,
    Power,
    Settings,
    Sheet,
    Thing,
)
from roundkeeper.games.pause.view import view_pause

_MODIFIERS = {"bonus": 1, "penalty": -1, "none": 0}
_STYLES = {name: style.description for name, style in STYLES.items()}
_STORED = {
    "pause": Pause,
    "settings": Settings,
    "catalogue": Catalogue,
    "power": Power,
    "grid": Grid,
    "fighter": Fighter,
    "sheet": Sheet,
    "thing": Thing,
    "break": Break,
    "clue": Clue,
    "find": Find,
}


class PauseGame(Game[Pause]):
    name = "pause"
    title = "Pause"
    credit = "Pause is by Earthflame and JSCervini."
    resource = "PT"
    won_by_damage = False
    damage_unit = "lgt"
    # A method would add an interpreted call to every step. Only the name of a parameter differs.
    step = staticmethod(rounds.step)
    styles = _STYLES
    stored = _STORED
    editor = PauseEditor()
    campaign = CAMPAIGN
    scenes = PauseScenes()
    topics = (
        initiative.INITIATIVE_ROLL,
        initiative.KEEP_INITIATIVE,
        dice.REROLL,
        turn.LAST_PT,
        lock_out.LOCK_OUT_TEST,
        recovery.RECOVERY,
    )
    odds_parameters = (
        OddsParameter("dice", "How many d10 are rolled.", 1, MOST_DICE),
        OddsParameter("tn", "The target number.", 1, dice.SIDES),
        OddsParameter("attacker", "The roller's modifier.", words=_MODIFIERS, default=0),
        OddsParameter("defender", "The defender's modifier.", words=_MODIFIERS, default=0),
    )

    def encounter_model(self) -> Any:
        from roundkeeper.games.pause.encounter import PauseEncounter

        return PauseEncounter

    def start(self, encounter: Any) -> Pause:
        from roundkeeper.games.pause.opening import open_pause

        return open_pause(encounter)

    def aftermath(self, state: Pause, table: Table) -> None:
        settle_aftermath(state, table)

    def view(self, state: Pause, viewer: Viewer) -> View:
        return view_pause(state, viewer)

    def explain(self, state: Pause, combatant_id: str) -> Explanation:
        return explain_fighter(state, state.fighters[combatant_id])

    def strengthen(self, enemy: Any, steps: int) -> dict[str, Any]:
        from roundkeeper.games.pause.strength import strengthen

        return strengthen(enemy, steps)

    def odds_check(self, values: Mapping[str, int]) -> Check:
        return dice.PoolCheck(
            Settings(), values["dice"], values["tn"], values["attacker"], values["defender"]
        )

    def check_invariants(self, state: Pause) -> None:
        fighters = state.fighters.values()
        held = sum(fighter.personal_time + fighter.held_time for fighter in fighters)
        require(held + state.external_time == state.dice_in_play, "dice are conserved")
        require(state.external_time >= 0, "External Time is never negative")
        require((state.phase == TURN) == bool(state.current), "a turn is somebody's")
        require(all(one in state.fighters for one in state.yet_to_act), "the order names only participants")
        for fighter in fighters:
            require(fighter.personal_time >= 0, "PT is never negative")
            require(0 <= fighter.damage <= full_health(fighter), "damage stays on the track")
            require(
                fighter.personal_time == 0 or not (fighter.fallen or fighter.locked_out),
                "the fallen hold no PT",
            )
            if not state.outcome:
                require(fighter.fallen == (fighter.damage == full_health(fighter)), "no health means fallen")
        if state.grid is not None:
            upright = [fighter for fighter in fighters if fighter.present() and not fighter.fallen]
            squares = [square for one in upright for square in footprint(one.at, one.span)]
            require(all(state.grid.is_floor(square) for square in squares), "everyone is on the map")
            require(len(set(squares)) == len(squares), "nobody shares a square")
