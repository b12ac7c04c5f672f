"""The GM's edits to a fight."""

from dataclasses import replace
from typing import Any

from roundkeeper.engine.editor import Value, attribute, refuse, sheet_field
from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.phase_table import TurnsEditor, adjustment, turn_flags
from roundkeeper.engine.phases import next_go
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.roster import Recruit
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import slug
from roundkeeper.games.action_points.adjustments import begin_effect, end_effect
from roundkeeper.games.action_points.attacks import defense_roll
from roundkeeper.games.action_points.catalogue import AP, ATTACK, SCORES, STATS, Item
from roundkeeper.games.action_points.dice import Roll, effect_die
from roundkeeper.games.action_points.go import has_more_to_do
from roundkeeper.games.action_points.health import match_health
from roundkeeper.games.action_points.reset import roll_for_ap
from roundkeeper.games.action_points.rests import RESTS, take_rest
from roundkeeper.games.action_points.rounds import bring_in, end_if_decided
from roundkeeper.games.action_points.state import Battle, Carried, Fighter

_FURTHEST_SHIFT = 100

_CHECK = Topic("check", "a check", "A16")
_TOTALS = Event("A16", "{0} gets {2} on the {1} check.")
_PASSES = Event("A16", "{0} passes the {1} check: {2} against {3}.", success=True)
_FAILS = Event("A16", "{0} fails the {1} check: {2} against {3}.")


def _weapon_field(who: Fighter, name: str, key: str, low: int) -> Value:
    def store(number: int) -> None:
        changes: dict[str, Any] = {name: number}
        who.weapon = replace(who.weapon, **changes)

    return Value(key, key.replace("-", " "), getattr(who.weapon, name), store, low)


def _stock(who: Fighter, item: Item) -> Value:
    held = next((carried for carried in who.items if carried.item.key == item.key), Carried(item, 0))

    def store(count: int) -> None:
        if not held.count:
            who.items.append(held)
        held.count = count
        who.items = [carried for carried in who.items if carried.count]

    return Value(f"{item.key}-carried", f"stock of {item.name}", held.count, store)


def _uses(fight: Battle, who: Fighter) -> list[Value]:
    def uses_left(name: str, limit: int) -> Value:
        def store(left: int) -> None:
            who.used_this_fight[name] = limit - left

        return Value(f"{slug(name)}-uses", f"uses of {name}", limit - who.used_this_fight.get(name, 0), store)

    actions = [fight.catalogue.actions[key] for key in who.sheet.actions]
    return [uses_left(action.counts_as, action.per_fight) for action in actions if action.per_fight]


class ActionPointsEditor(TurnsEditor[Battle, Fighter]):
    soaks = True

    def values(self, state: Battle, who: Fighter | None) -> list[Value]:
        if who is None:
            return []
        in_the_turn = [attribute(who, "ap", "ap", "AP"), *turn_flags(who)]
        return [
            attribute(who, "health", "health", "Health", min(who.health, -LARGEST_NUMBER), who.sheet.health),
            *([] if who.down else in_the_turn),
            sheet_field(who, "health", "max-health", "maximum Health", 1),
            *(sheet_field(who, score, score, score.title(), 1, 100) for score in SCORES),
            sheet_field(who, "armor", "armor", "Armor"),
            *(
                sheet_field(who, name, name, f"starting {name.title()}", -_FURTHEST_SHIFT, _FURTHEST_SHIFT)
                for name in ("attack", "defense")
            ),
            *(adjustment(who, stat, STATS[stat]) for stat in range(len(STATS)) if stat != AP),
            _weapon_field(who, "bonus", "weapon-bonus", -_FURTHEST_SHIFT),
            _weapon_field(who, "reach", "weapon-range", 1),
            *(
                attribute(one, "turns", f"{slug(one.effect.name)}-turns", f"turns of {one.effect.name}", 1)
                for one in who.effects
            ),
            *_uses(state, who),
            *(_stock(who, item) for item in state.catalogue.items.values()),
        ]

    def add(self, state: Battle, encounter: Any, recruit: Recruit) -> Fighter:
        from roundkeeper.games.action_points.opening import add_fighter

        return add_fighter(state, encounter, encounter.rules.book, recruit)

    def enter(self, state: Battle, table: Table, who: Fighter) -> None:
        bring_in(state, table, [who])

    def roll_for_ap(self, state: Battle, table: Table, who: Fighter) -> None:
        roll_for_ap(state, table, [who], state.round)

    def effects(self, state: Battle) -> list[str]:
        return list(dict.fromkeys([*state.catalogue.effects, *RESTS]))

    def apply_effect(
        self, state: Battle, table: Table, who: Fighter, name: str, level: int, turns: int
    ) -> None:
        if who.dead:
            raise refuse(f"{who.name} is dead.")
        if name in state.catalogue.effects:
            # Effects have no levels, so a lone number can only mean turns.
            begin_effect(table, who, state.catalogue.effects[name], turns or level)
        else:
            take_rest(state, table, who, name)

    def end_effect(self, state: Battle, table: Table, who: Fighter, name: str) -> None:
        if who.running(name) is None:
            raise refuse(f"{who.name} is not under that effect.")
        end_effect(table, who, name)

    def checks(self, state: Battle) -> list[str]:
        return [*(score.title() for score in SCORES), "Attack", "Defense"]

    def call_check(
        self, state: Battle, table: Table, who: Fighter, name: str, target: int, dice: int
    ) -> None:
        if dice:
            raise refuse("The score chooses the die in this game, so give only a target.")
        if name.lower() in SCORES:
            roll = effect_die(state.settings, who.modified(SCORES[name.lower()]))
        elif name == "Attack":
            roll = Roll(state.settings.attack_dice, who.track(ATTACK))
        else:
            roll = defense_roll(state, who)
        total = table.check(who, roll, _CHECK)
        table.say(_TOTALS if not target else _PASSES if total >= target else _FAILS, who, name, total, target)

    def settle(self, state: Battle, table: Table) -> None:
        for fighter in state.fighters.values():
            fighter.health = min(fighter.health, fighter.sheet.health)
            fighter.recount()
            match_health(state, table, fighter)
        if state.current and not has_more_to_do(state, state.fighters[state.current]):
            next_go(state)
        end_if_decided(state, table)
