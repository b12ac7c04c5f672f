"""The Reset Phase, in its order: adjustments, durations, then AP and Free Steps."""

from typing import Final

from roundkeeper.engine.copies import once_for_copies
from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points.adjustments import end_effect
from roundkeeper.games.action_points.catalogue import AP, FINESSE
from roundkeeper.games.action_points.dice import Roll, effect_die, formula_roll
from roundkeeper.games.action_points.health import hurt, roll_healing
from roundkeeper.games.action_points.rulings import ask_for_result
from roundkeeper.games.action_points.state import PHASES, Battle, Fighter, Running

AP_ROLL: Final = Topic("ap", "AP", "A10", routine_by_post=True)
ONGOING_DAMAGE: Final = Topic("ongoing-damage", "Ongoing damage", "A34", routine_by_post=True)

_CLEARING: Final = Event("A8", "Step 1: until-Reset adjustments are cleared.")
_COUNTING: Final = Event("A9", "Step 2: long-term effects count down.")
_WORKS: Final = Event("A34", "{1} works on {0}.")
_OPENING: Final = Event("A20", "The fight opens: everyone rolls for AP.", heading=True)
_SETTING: Final = Event("A10", "Step 3: AP are rolled afresh, and Free Steps turn green.")


def clear_adjustments(fight: Battle, table: Table) -> None:
    table.say(_CLEARING)
    for fighter in fight.fighters.values():
        PHASES.clear_adjustments(table, fighter)
        if fighter.adjusted_by:
            fighter.adjusted_by = []


def count_down(fight: Battle, table: Table) -> None:
    table.say(_COUNTING)
    for bearer in fight.fighters.values():
        if bearer.effects and bearer.present():
            for running in list(bearer.effects):
                _work(fight, table, bearer, running)
                if bearer.dead:
                    break
                if PHASES.count_down(table, bearer, running, running.effect.name):
                    end_effect(table, bearer, running.effect.name)


def _work(fight: Battle, table: Table, bearer: Fighter, running: Running) -> None:
    """Whatever the effect does at each Reset. An Effect die in it is its source's, or else its bearer's."""
    effect, source = running.effect, fight.fighters.get(running.source)
    if effect.damage is not None or effect.heal is not None:
        table.say(_WORKS, bearer, effect.name)
    owner = bearer if source is None or not source.present() else source
    if effect.damage is not None:
        roll = formula_roll(fight.settings, owner, effect.damage)
        hurt(fight, table, source, bearer, roll.between(table, owner, ONGOING_DAMAGE, 0, LARGEST_NUMBER))
    if effect.heal is not None and not bearer.dead:
        roll_healing(fight, table, owner, bearer, formula_roll(fight.settings, owner, effect.heal))
    if effect.at_table and not bearer.dead:
        prompt = f"{bearer.name} is under {effect.name}. {effect.text}".strip()
        ask_for_result(fight, table, effect.name, prompt, source, bearer)


def ap_roll(fight: Battle, fighter: Fighter) -> Roll:
    return effect_die(fight.settings, fighter.modified(FINESSE), fighter.track(AP))


def set_ap_and_free_steps(fight: Battle, table: Table) -> None:
    """Begin the next turn. Nothing is banked from the last."""
    table.say(_SETTING if fight.round else _OPENING)
    standing = []
    for fighter in fight.fighters.values():
        fighter.ap, fighter.done, fighter.free_steps_green = 0, False, True
        if fighter.used_this_turn:
            fighter.used_this_turn = {}
        if fighter.standing():
            standing.append(fighter)
    roll_for_ap(fight, table, standing, fight.round + 1)
    fight.round += 1


def roll_for_ap(fight: Battle, table: Table, fighters: list[Fighter], turn: int) -> None:
    """A roll has a floor, and no ceiling (A18)."""
    least = fight.settings.min_ap

    def roll(one: Fighter) -> int:
        return ap_roll(fight, one).between(table, one, AP_ROLL, least, LARGEST_NUMBER)

    if fight.settings.shared_initiative:
        totals = once_for_copies(table, fighters, roll, lambda one: ap_roll(fight, one).key())
    else:
        totals = table.each(fighters, roll)
    for index, fighter in enumerate(fighters):
        fighter.ap, fighter.free_steps_green, fighter.rolled_in_turn = totals[index], True, turn
    PHASES.tell_ap(table, fighters)
