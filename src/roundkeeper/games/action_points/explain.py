"""Actions, weapons, items and effects put into words."""

from roundkeeper.engine.game import Explanation
from roundkeeper.engine.views import Fact
from roundkeeper.engine.words import counted, listed
from roundkeeper.games.action_points.actions import known_actions, reach_of
from roundkeeper.games.action_points.attacks import attack_roll, damage_roll, defense_roll
from roundkeeper.games.action_points.catalogue import SELF, Action, Adjustment, Effect, Weapon
from roundkeeper.games.action_points.dice import formula_roll
from roundkeeper.games.action_points.reset import ap_roll
from roundkeeper.games.action_points.state import Battle, Fighter


def in_words(adjustments: tuple[Adjustment, ...]) -> str:
    return listed(str(adjustment) for adjustment in adjustments)


def _joined(parts: list[str | None]) -> str:
    return ", ".join(part for part in parts if part)


def describe_weapon(fight: Battle, fighter: Fighter, weapon: Weapon) -> str:
    roll = formula_roll(fight.settings, fighter, weapon.damage)
    roll.bonus += weapon.bonus
    reach = f"range {weapon.reach}" if weapon.reach > 1 else ""
    return f"{weapon.name} ({_joined([roll.describe(), reach, in_words(weapon.adjustments)])})"


def _describe_effect(fight: Battle, fighter: Fighter, effect: Effect, turns: int) -> str:
    each_reset = [
        f"{formula_roll(fight.settings, fighter, formula).describe()} {what} each Reset"
        for formula, what in ((effect.damage, "damage"), (effect.heal, "healing"))
        if formula is not None
    ]
    does = _joined([in_words(effect.adjustments), *each_reset, effect.text])
    return f"{effect.name} for {counted(turns or effect.turns, 'turn')}" + (f" ({does})" if does else "")


def _describe_action(fight: Battle, fighter: Fighter, action: Action) -> str:
    parts: list[str | None] = [f"{action.cost} AP"]
    if action.aim != SELF:
        parts.append(f"range {reach_of(fighter, action)}")
    if action.rolls_attack:
        parts.append(f"{attack_roll(fight, fighter, action.attack_bonus).describe()} to hit")
    if action.deals_damage():
        armor = " past Armor" if action.ignores_armor else ""
        parts.append(f"{damage_roll(fight, fighter, action).describe()} damage{armor}")
    if action.heal is not None:
        parts.append(f"heals {formula_roll(fight.settings, fighter, action.heal).describe()}")
    if action.effect:
        parts.append(_describe_effect(fight, fighter, fight.catalogue.effects[action.effect], action.turns))
    phrases = {
        "{} until Reset": in_words(action.adjusts_self),
        "the target has {} until Reset": in_words(action.adjusts_target),
        "ends {}": listed(action.ends),
        "{} a turn": action.per_turn and counted(action.per_turn, "use"),
        "{} a fight": action.per_fight and counted(action.per_fight, "use"),
        "resolved at the table": action.at_table,
    }
    parts += [phrase.format(fact) for phrase, fact in phrases.items() if fact]
    return _joined(parts) + (f". {action.text}" if action.text else "")


def explain(fight: Battle, fighter: Fighter) -> Explanation:
    ap, defense = ap_roll(fight, fighter).describe(), defense_roll(fight, fighter).describe()
    actions = known_actions(fight, fighter)
    facts = [Fact(action.name, _describe_action(fight, fighter, action)) for action in actions]
    data = {"ap": ap, "defense": defense, "actions": [{"name": one.name, "ap": one.cost} for one in actions]}
    return Explanation([Fact("Defense roll", defense), *facts], data)
