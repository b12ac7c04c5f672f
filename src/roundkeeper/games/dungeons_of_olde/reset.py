"""The Reset Phase, in the order that the edition gives (D3, D52)."""

from typing import Final

from roundkeeper.engine.copies import once_for_copies
from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde.actions import POOL_KEYS
from roundkeeper.games.dungeons_of_olde.catalogue import (
    AP,
    BRAWN,
    DIVINITY,
    FINESSE,
    MANA,
    REGENERATION,
    STUNNED,
)
from roundkeeper.games.dungeons_of_olde.conditions import end_effect
from roundkeeper.games.dungeons_of_olde.dice import Roll, effect_roll, formula_roll
from roundkeeper.games.dungeons_of_olde.edition import CLEAR, COUNT_DOWN, REGAIN, SHAKE_OFF, WORK
from roundkeeper.games.dungeons_of_olde.health import (
    bleed,
    heal_by_magic,
    hurt,
    is_bleeding,
    resists,
    stabilise,
)
from roundkeeper.games.dungeons_of_olde.magic import drained, regain
from roundkeeper.games.dungeons_of_olde.state import PHASES, UPRIGHT, Crisis, Fighter

AP_ROLL: Final = Topic("ap", "AP", "D4", routine_by_post=True)
ONGOING_DAMAGE: Final = Topic("ongoing-damage", "Ongoing damage", "D7", routine_by_post=True)
REGAINING: Final = Topic("regain", "Mana or Faith at a Reset", "D52", routine_by_post=True)

_WORKS: Final = Event("D7", "{1} works on {0}.")
_OPENING: Final = Event("D5", "The fight opens.", heading=True)
_SURPRISED: Final = Event("D5", "Surprised, with 1 AP and no roll: {0}.")
_LAST_RESET: Final = Event("D6", "A last Reset ends the fight's effects.")


def run_reset(fight: Crisis, table: Table) -> None:
    """All but its last step."""
    for told, parts in fight.edition().reset:
        table.say(told)
        for part in parts:
            _run_part(fight, table, part)


def open_fight(fight: Crisis, table: Table) -> None:
    """No turn has passed, so nothing is counted down."""
    table.say(_OPENING)
    for who in fight.fighters.values():
        who.bindable_to = who.hp
    if fight.edition().opens_with_reset:
        for part in (WORK, SHAKE_OFF, REGAIN):
            _run_part(fight, table, part)


def last_reset(fight: Crisis, table: Table) -> None:
    """It costs the dying nothing, and with the fight over there is time to stabilise them (D7)."""
    table.say(_LAST_RESET)
    _run_part(fight, table, CLEAR)
    for who in fight.fighters.values():
        if who.in_play():
            for running in list(who.effects):
                end_effect(table, who, running.effect.name)
            if who.side == fight.outcome:
                stabilise(table, who)
    if fight.edition().opens_with_reset:
        _run_part(fight, table, REGAIN)


def _run_part(fight: Crisis, table: Table, part: int) -> None:
    for who in fight.fighters.values():
        if part == CLEAR:
            had_brawn = who.until_reset[BRAWN] != 0
            PHASES.clear_adjustments(table, who)
            if had_brawn:
                who.recount()
        elif not who.in_play():
            continue
        elif part == WORK:
            _work(fight, table, who)
        elif part == REGAIN:
            _regain(fight, table, who)
        elif who.effects:
            _wear_off(fight, table, who, part)


def _work(fight: Crisis, table: Table, who: Fighter) -> None:
    """An Effect die in an effect's damage is its source's, or else its bearer's."""
    for running in list(who.effects):
        formula, source = running.effect.damage, fight.fighters.get(running.source)
        if formula is not None and not who.dead:
            table.say(_WORKS, who, running.effect.name)
            owner = who if source is None or not source.present() else source
            damage = formula_roll(fight, owner, formula).total(table, owner, ONGOING_DAMAGE)
            hurt(fight, table, source, who, max(0, damage))
    if who.track(REGENERATION) > 0 and who.hp < who.sheet.hp and not who.dead:
        heal_by_magic(fight, table, who, who.track(REGENERATION))
    if is_bleeding(who):
        bleed(fight, table, who)


def _wear_off(fight: Crisis, table: Table, who: Fighter, part: int) -> None:
    for running in list(who.effects):
        if part == COUNT_DOWN:
            ends = running.turns > 0 and PHASES.count_down(table, who, running, running.effect.name)
        else:
            ends = running.challenge > 0 and not who.down and resists(fight, table, who, running.challenge)
        if ends:
            end_effect(table, who, running.effect.name)


def _regain(fight: Crisis, table: Table, who: Fighter) -> None:
    pools = drained(fight, who, (MANA, DIVINITY)) if who.sheet.spells and not who.down else []
    if len(pools) > 1:
        options = [Option(POOL_KEYS[pool], fight.edition().pools[pool], "D52") for pool in pools]
        choice = table.ask(Choice(who, REGAINING, f"Which does {who.name} regain?", options))
        pools = [POOL_KEYS.index(choice.action)]
    if pools:
        regain(fight, table, who, pools[0], 1, "D52")


def ap_roll(fight: Crisis, who: Fighter) -> Roll:
    explodes = fight.edition().all_dice_explode or fight.settings.exploding_ap
    return effect_roll(fight, who, FINESSE, who.track(AP), explodes)


def set_ap_and_free_steps(fight: Crisis, table: Table) -> None:
    """Begin the next turn. Nothing is carried over from the last."""
    if fight.round:
        table.say(fight.edition().setting_ap)
    able = []
    for who in fight.fighters.values():
        who.ap, who.done = 0, False
        if who.standing() and not who.hindrances & STUNNED:
            able.append(who)
        else:
            who.surprised = False
    roll_for_ap(fight, table, able, fight.round + 1)
    fight.round += 1


def roll_for_ap(fight: Crisis, table: Table, people: list[Fighter], turn: int) -> None:
    if turn == 1 and table.listening and any(who.surprised for who in people):
        table.say(_SURPRISED, [who for who in people if who.surprised])
    if fight.settings.shared_initiative:
        totals = once_for_copies(
            table,
            people,
            lambda who: _ap_for(fight, table, who),
            lambda who: (who.surprised, ap_roll(fight, who).key()),
        )
    else:
        totals = table.each(people, lambda who: _ap_for(fight, table, who))
    for index, who in enumerate(people):
        who.ap = who.began_with = totals[index]
        who.free_steps_green, who.rolled_in_turn = who.posture == UPRIGHT, turn
        who.exerted = who.surprised = False
    PHASES.tell_ap(table, people)


def _ap_for(fight: Crisis, table: Table, who: Fighter) -> int:
    if who.surprised:
        return 1
    return min(LARGEST_NUMBER, max(fight.settings.min_ap, table.check(who, ap_roll(fight, who), AP_ROLL)))
