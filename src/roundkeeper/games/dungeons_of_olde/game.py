"""Dungeons of Olde, as Roundkeeper sees it."""

from collections.abc import Mapping
from typing import Any

from roundkeeper.engine.advice import DESCRIPTIONS
from roundkeeper.engine.dice import Dice
from roundkeeper.engine.errors import require
from roundkeeper.engine.game import Explanation, Game, OddsParameter, scaled
from roundkeeper.engine.papers import Part
from roundkeeper.engine.phase_table import check_turn
from roundkeeper.engine.squares import Grid
from roundkeeper.engine.table import Check, Table
from roundkeeper.engine.views import View, Viewer
from roundkeeper.games.dungeons_of_olde import (
    catalogue,
    criticals,
    go,
    health,
    reactions,
    reset,
    rounds,
    strikes,
    wounding,
)
from roundkeeper.games.dungeons_of_olde.campaign import CAMPAIGN
from roundkeeper.games.dungeons_of_olde.catalogue import HIGHEST_STAT
from roundkeeper.games.dungeons_of_olde.dice import PASS_OR_FAIL, Contest, Roll, Side
from roundkeeper.games.dungeons_of_olde.editions import EDITIONS
from roundkeeper.games.dungeons_of_olde.editor import OldeEditor
from roundkeeper.games.dungeons_of_olde.explain import explain
from roundkeeper.games.dungeons_of_olde.scenes import OldeScenes
from roundkeeper.games.dungeons_of_olde.state import (
    PRONE,
    Carried,
    Crisis,
    Dropped,
    Fighter,
    Running,
    Sheet,
)
from roundkeeper.games.dungeons_of_olde.view import view_fight

_STORED = {
    "crisis": Crisis,
    "settings": catalogue.Settings,
    "catalogue": catalogue.Catalogue,
    "adjustment": catalogue.Adjustment,
    "deed": catalogue.Deed,
    "effect": catalogue.Effect,
    "formula": catalogue.Formula,
    "guard": catalogue.Guard,
    "item": catalogue.Item,
    "use": catalogue.Use,
    "weapon": catalogue.Weapon,
    "dice": Dice,
    "grid": Grid,
    "fighter": Fighter,
    "sheet": Sheet,
    "carried": Carried,
    "running": Running,
    "dropped": Dropped,
}
_STEPS_FOR_BRAWN = 3
_STEPS_FOR_FINESSE = 4


class OldeGame(Game[Crisis]):
    name = "dungeons-of-olde"
    title = "Dungeons of Olde"
    credit = "Dungeons of Olde is by Jeff George. The bundled spells and monsters are Roundkeeper's own."
    resource = "AP"
    round_word = "turn"
    # A method would add an interpreted call to every step. Only the name of a parameter differs.
    step = staticmethod(rounds.step)
    styles = DESCRIPTIONS
    stored = _STORED
    editions = tuple(EDITIONS.values())
    editor = OldeEditor()
    campaign = CAMPAIGN
    scenes = OldeScenes()
    topics = (
        reactions.REFLEX,
        reactions.RESPONSE,
        reset.AP_ROLL,
        strikes.DEFENSE_ROLL,
        reactions.REFLEX_ROLL,
        strikes.ATTACK_BACK,
        wounding.DAMAGE_BACK,
        health.SHAKING_OFF,
        reset.ONGOING_DAMAGE,
        reset.REGAINING,
        criticals.CALLED_SHOT,
        criticals.FUMBLE,
        go.NOTHING_IN_REACH,
        go.SPARE_AP,
    )
    odds_parameters = (
        OddsParameter("attack", "The Stat that the attacker rolls.", 1, HIGHEST_STAT),
        OddsParameter("defense", "The defender's Finesse.", 1, HIGHEST_STAT),
        OddsParameter("bonus", "The attacker's adjustments, less the defender's.", -100, 100, default=0),
        OddsParameter(
            "edition", "It chooses the dice.", words={name: int(name) for name in EDITIONS}, default=2016
        ),
    )

    def encounter_model(self) -> Any:
        from roundkeeper.games.dungeons_of_olde.encounter import OldeEncounter

        return OldeEncounter

    def start(self, encounter: Any) -> Crisis:
        from roundkeeper.games.dungeons_of_olde.opening import open_fight

        return open_fight(encounter)

    def aftermath(self, state: Crisis, table: Table) -> None:
        reset.last_reset(state, table)

    def view(self, state: Crisis, viewer: Viewer) -> View:
        return view_fight(state, viewer)

    def explain(self, state: Crisis, combatant_id: str) -> Explanation:
        return explain(state, state.fighters[combatant_id])

    def paper(self, encounter: Any, state: Crisis, combatant_id: str) -> list[Part]:
        from roundkeeper.games.dungeons_of_olde.papers import paper_of

        who = state.fighters[combatant_id]
        return paper_of(
            state, who, [name for one in encounter.party if one.name == who.name for name in one.stowed]
        )

    def under_house_rules(self, encounter: Any, enemy: Any) -> Any:
        return enemy.model_copy(update={"hp": enemy.most_hp(encounter.rules)})

    def strengthen(self, enemy: Any, steps: int) -> dict[str, Any]:
        """HP at every step, and now and then a Stat too, so that a harder fight is not just a longer one."""
        from roundkeeper.games.dungeons_of_olde.house_rules import HouseRules

        stats = enemy.build().stats()

        def moved(stat: str, every: int) -> int:
            return int(min(HIGHEST_STAT, max(1, stats[stat] + int(steps / every))))

        left = enemy.most_hp(HouseRules()) - enemy.wounds
        hp = enemy.wounds + (scaled(left, steps) if left > 0 else left)
        return {
            "hp": hp,
            "brawn": moved("brawn", _STEPS_FOR_BRAWN),
            "finesse": moved("finesse", _STEPS_FOR_FINESSE),
        }

    def odds_check(self, values: Mapping[str, int]) -> Check:
        dice = EDITIONS[str(values["edition"])].check_dice
        attack = Side(Fighter(), Roll(dice[values["attack"] - 1], values["bonus"], True), strikes.ATTACK_ROLL)
        defense = Side(Fighter(), Roll(dice[values["defense"] - 1], 0, True), strikes.DEFENSE_ROLL)
        return Contest(attack, defense, PASS_OR_FAIL, strikes.TOTALS)

    def check_invariants(self, state: Crisis) -> None:
        check_turn(state)
        for who in state.fighters.values():
            _check_fighter(who)
        if state.current and not state.outcome:
            require(go.goes_on(state, state.fighters[state.current]), "whoever has the go can use it")
        require(bool(state.current) or not (state.intent or state.responder), "an attack belongs to a go")


def _check_fighter(who: Fighter) -> None:
    require(who.hp <= who.sheet.hp, "HP stay within their maximum")
    require(who.down == (who.hp <= 0), "no HP means incapacitated")
    require(who.dead == (who.hp <= -who.sheet.hp), "death follows HP")
    require(not who.dying or (who.down and not who.dead), "only the incapacitated are dying")
    require(not who.down or who.posture == PRONE, "the incapacitated are prone")
    require(
        all(0 <= left <= most for left, most in zip(who.power, who.most_power(), strict=True)),
        "Mana is in range",
    )
    require(who.ammunition >= 0, "nobody shoots what they do not have")
    require(who.lasting == who.tally(), "tracks show the sheet, the gear and the running effects")
    require(all(carried.count > 0 for carried in who.items), "used-up items are gone")
    require(
        len({running.effect.name for running in who.effects}) == len(who.effects), "each effect runs once"
    )
