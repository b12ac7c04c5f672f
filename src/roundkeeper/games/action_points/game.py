"""Action Points, as Roundkeeper sees it."""

from collections.abc import Mapping
from typing import Any

from roundkeeper.engine.advice import DESCRIPTIONS
from roundkeeper.engine.dice import Dice
from roundkeeper.engine.errors import require
from roundkeeper.engine.game import Explanation, Game, OddsParameter
from roundkeeper.engine.phase_table import check_turn
from roundkeeper.engine.squares import Grid
from roundkeeper.engine.table import Check
from roundkeeper.engine.views import View, Viewer
from roundkeeper.games.action_points import attacks, catalogue, go, reset, rounds
from roundkeeper.games.action_points.campaign import CAMPAIGN
from roundkeeper.games.action_points.dice import Roll
from roundkeeper.games.action_points.editor import ActionPointsEditor
from roundkeeper.games.action_points.explain import explain
from roundkeeper.games.action_points.health import is_fatal
from roundkeeper.games.action_points.scenes import ActionPointsScenes
from roundkeeper.games.action_points.state import Battle, Carried, Fighter, Running, Sheet
from roundkeeper.games.action_points.view import view_fight

_STORED = {
    "battle": Battle,
    "settings": catalogue.Settings,
    "catalogue": catalogue.Catalogue,
    "action": catalogue.Action,
    "adjustment": catalogue.Adjustment,
    "effect": catalogue.Effect,
    "formula": catalogue.Formula,
    "item": catalogue.Item,
    "weapon": catalogue.Weapon,
    "dice": Dice,
    "grid": Grid,
    "fighter": Fighter,
    "sheet": Sheet,
    "carried": Carried,
    "running": Running,
}
_ATTACKS = ("Attack", "Rushed Attack")


class ActionPointsGame(Game[Battle]):
    name = "action-points"
    title = "Action Points"
    credit = 'Action Points grew from the page "Reset Phase" of Dungeons of Olde, by Jeff George.'
    notice = (
        "This is our own light game, for tables that want to write their own: every rule is data. "
        "For the book that it grew from, play Dungeons of Olde."
    )
    resource = "AP"
    round_word = "turn"
    # A method would add an interpreted call to every step. Only the name of a parameter differs.
    step = staticmethod(rounds.step)
    styles = DESCRIPTIONS
    stored = _STORED
    editor = ActionPointsEditor()
    campaign = CAMPAIGN
    scenes = ActionPointsScenes()
    topics = (reset.AP_ROLL, attacks.DEFENSE_ROLL, reset.ONGOING_DAMAGE, go.MOVE_AFTER, go.SPARE_AP)
    odds_parameters = (
        OddsParameter("action", "The kind of attack.", words={"attack": 0, "rushed": 1}, default=0),
        OddsParameter("attack", "Where the attacker's Attack track stands.", -100, 100, default=0),
        OddsParameter("defense", "Where the target's Defense track stands.", -100, 100, default=0),
    )

    def encounter_model(self) -> Any:
        from roundkeeper.games.action_points.encounter import ActionPointsEncounter

        return ActionPointsEncounter

    def start(self, encounter: Any) -> Battle:
        from roundkeeper.games.action_points.opening import open_fight

        return open_fight(encounter, encounter.rules)

    def view(self, state: Battle, viewer: Viewer) -> View:
        return view_fight(state, viewer)

    def explain(self, state: Battle, combatant_id: str) -> Explanation:
        return explain(state, state.fighters[combatant_id])

    def strengthen(self, enemy: Any, steps: int) -> dict[str, Any]:
        from roundkeeper.games.action_points.strength import strengthen

        return strengthen(enemy, steps)

    def odds_check(self, values: Mapping[str, int]) -> Check:
        from roundkeeper.games.action_points.house_rules import our_defaults

        rules = our_defaults()
        bonus = rules.actions[_ATTACKS[values["action"]]].attack_bonus
        settings = rules.settings()
        attack = Roll(settings.attack_dice, values["attack"] + bonus)
        return attacks.Contest(settings, attack, Roll(settings.defense_dice, values["defense"]), Fighter())

    def check_invariants(self, state: Battle) -> None:
        check_turn(state)
        for fighter in state.fighters.values():
            _check_fighter(state, fighter)
        if state.current and not state.outcome:
            require(go.has_more_to_do(state, state.fighters[state.current]), "whoever has the go can use it")


def _check_fighter(fight: Battle, fighter: Fighter) -> None:
    require(fighter.health <= fighter.sheet.health, "Health stays within its maximum")
    require(fighter.down == (fighter.health <= 0), "no Health means down")
    require(
        fighter.dead == is_fatal(fight.settings, fighter.sheet.might, fighter.health), "death follows Health"
    )
    require(fighter.lasting == fighter.tally(), "tracks show the sheet, the gear and the running effects")
    require(all(carried.count > 0 for carried in fighter.items), "used-up items are gone")
    effects = [running.effect.name for running in fighter.effects if running.turns > 0]
    require(len(set(effects)) == len(fighter.effects), "each effect runs once, and has time left")
