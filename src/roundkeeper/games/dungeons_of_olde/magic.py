"""Spells (D36), potions and scrolls (D37, D38), and regaining Mana or Divinity."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.squares import apart
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde.arms import defense_roll
from roundkeeper.games.dungeons_of_olde.budget import pay_for_action
from roundkeeper.games.dungeons_of_olde.catalogue import (
    ATTACK,
    DAMAGE,
    DAZED,
    ENEMY,
    MANA,
    RESTRAINED,
    SELF,
    SILENCED,
    Deed,
)
from roundkeeper.games.dungeons_of_olde.checks import has_shield, passes, stat_roll
from roundkeeper.games.dungeons_of_olde.conditions import begin_effect, end_effect
from roundkeeper.games.dungeons_of_olde.dice import PASS_OR_FAIL, Roll, effect_roll, formula_roll
from roundkeeper.games.dungeons_of_olde.edition import Act, OldeEdition
from roundkeeper.games.dungeons_of_olde.editions import CAST, USE
from roundkeeper.games.dungeons_of_olde.health import heal_by_magic
from roundkeeper.games.dungeons_of_olde.paths import in_reach
from roundkeeper.games.dungeons_of_olde.reactions import meet_with_reflex
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter
from roundkeeper.games.dungeons_of_olde.strikes import cover, roll_to_hit
from roundkeeper.games.dungeons_of_olde.wounding import DAMAGE_ROLL, wound

_CASTING: Final = Topic("casting", "Casting", "D36")
_HEALING: Final = Topic("healing", "Healing", "D45")
_SPREAD: Final = Topic("spread", "Spread", "D36")

_CASTS: Final = Event("D36", "{0} casts {1}{2} for {3} AP[[{4}]].")
_USES: Final = Event("D38", "{0} uses {1}{2} for {3} AP.")
_WORKS: Final = Event("D36", "{0} takes hold.", success=True)
_FIZZLES: Final = Event("D36", "{0} fails.")
_REGAINS: Final = "{0} regains {1} {2}, and has {3}."

_ACTS: Final[dict[str, tuple[Deed, OldeEdition, Act]]] = {}
"""The last for each key. Bots ask at every go, and an `Act` is slow to build."""


def known_deeds(fight: Crisis, who: Fighter) -> list[Deed]:
    """Its spells, and the items that it could use."""
    deeds = fight.catalogue.deeds
    spells = [deeds[key] for key in who.sheet.spells]
    return spells + [deeds[carried.item.key] for carried in who.items if carried.item.key in deeds]


def act_of(fight: Crisis, deed: Deed) -> Act:
    edition, known = fight.edition(), _ACTS.get(deed.key)
    if known is None or known[0] is not deed or known[1] is not edition:
        known = _ACTS[deed.key] = (deed, edition, _act_in(edition, deed))
    return known[2]


def _act_in(edition: OldeEdition, deed: Deed) -> Act:
    usual = edition.acts[CAST if deed.is_spell else USE]
    own = deed.cost if (edition.own_spell_costs if deed.is_spell else edition.own_item_costs) else 0
    bars = usual.barred_by | RESTRAINED * deed.gestures | SILENCED * deed.spoken
    bars |= DAZED * (deed.aim == ENEMY or deed.spoken)
    return Act(deed.key, deed.name, usual.rule, own or usual.cost, usual.only and not own, bars)


def can_aim(who: Fighter, deed: Deed, target: Fighter) -> bool:
    if deed.aim == SELF:
        return target is who
    return target.in_play() and (target.side != who.side) == (deed.aim == ENEMY)


def casting_roll(fight: Crisis, who: Fighter, deed: Deed, adjustment: int = 0) -> Roll:
    """A shield hampers the gestures of arcane spells (D34)."""
    if deed.pool == MANA and deed.gestures and has_shield(who):
        adjustment -= who.sheet.shield.rating
    return stat_roll(fight, who, deed.stat(), adjustment + (who.track(ATTACK) if deed.is_attack else 0))


def perform(fight: Crisis, table: Table, who: Fighter, deed: Deed, target: Fighter) -> None:
    cost = pay_for_action(fight, who, act_of(fight, deed))
    on = "" if target is who else f" on {target.name}"
    if deed.is_spell:
        power = f" and {deed.power} {fight.edition().pools[deed.pool]}" if deed.power else ""
        table.say(_CASTS, who, deed.name, on, cost, power)
    else:
        table.say(_USES, who, deed.name, on, cost)
    work(fight, table, who, deed, target)


def work(fight: Crisis, table: Table, who: Fighter, deed: Deed, target: Fighter) -> None:
    """All but its AP."""
    who.power[deed.pool] -= deed.power
    _use_up(who, deed.key)
    if deed.challenge:
        works = passes(table, who, casting_roll(fight, who, deed), deed.challenge, _CASTING)
        table.say(
            _FIZZLES if not works else Event("D36", _WORKS.text) if deed.is_attack else _WORKS, deed.name
        )
        if not works:
            return
    for reached in _reached(fight, table, who, deed, target):
        if not deed.is_attack or _hits(fight, table, who, deed, reached):
            _land(fight, table, who, deed, reached)


def _use_up(who: Fighter, key: str) -> None:
    for carried in who.items:
        if carried.item.key == key and carried.item.consumed:
            carried.count -= 1
    who.items = [carried for carried in who.items if carried.count]
    who.recount()


def _reached(fight: Crisis, table: Table, who: Fighter, deed: Deed, target: Fighter) -> list[Fighter]:
    """One that reaches many takes the target, and then those in range who are nearest to it."""
    others = [
        other
        for other in (fight.fighters.values() if deed.many else [])
        if other is not target
        and other.standing()
        and can_aim(who, deed, other)
        and in_reach(fight, who.at, other.at, deed.reach, who.span, other.span)
    ]
    if not others:
        return [target]
    count = effect_roll(fight, who, deed.stat()).total(table, who, _SPREAD)
    others.sort(key=lambda other: apart(other.at, target.at, other.span, target.span))
    return [target, *others[: max(0, count - 1)]]


def _hits(fight: Crisis, table: Table, who: Fighter, deed: Deed, target: Fighter) -> bool:
    blocking = meet_with_reflex(fight, table, who, target, None)
    attack = casting_roll(fight, who, deed, -cover(fight, table, who, target))
    defense = defense_roll(fight, target, True, blocking)
    return roll_to_hit(fight, table, who, attack, target, defense, PASS_OR_FAIL) >= 0


def _land(fight: Crisis, table: Table, who: Fighter, deed: Deed, target: Fighter) -> None:
    if deed.damage is not None:
        dealt = formula_roll(fight, who, deed.damage).total(table, who, DAMAGE_ROLL) + who.track(DAMAGE)
        wound(fight, table, who, target, dealt, deed.ignores_armor)
    if target.dead:
        return
    if deed.heal is not None:
        heal_by_magic(fight, table, target, formula_roll(fight, who, deed.heal).total(table, who, _HEALING))
    for name in deed.ends:
        end_effect(table, target, name)
    if deed.effect:
        effect = fight.catalogue.effects[deed.effect]
        turns = deed.turns or effect.turns
        begin_effect(table, target, effect, turns, 0 if turns else effect.challenge, who.id)
    if deed.at_table:
        prompt = f"{who.name}'s {deed.name} works on {target.name}. {deed.text}".strip()
        leave_to_gm(table, Topic(f"result-{deed.key}", deed.name, "D39", judged=True), prompt)


def drained(fight: Crisis, who: Fighter, pools: tuple[int, ...]) -> list[int]:
    """Those of the pools that are not full."""
    most = who.most_power()
    return [pool for pool in pools if who.power[pool] < most[pool]]


def regain(fight: Crisis, table: Table, who: Fighter, pool: int, amount: int, rule: str) -> None:
    gain = min(amount, who.most_power()[pool] - who.power[pool])
    who.power[pool] += gain
    told = Event(rule, _REGAINS, gm_only=not who.public())
    table.say(told, who, gain, fight.edition().pools[pool], who.power[pool])
