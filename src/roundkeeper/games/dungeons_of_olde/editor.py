"""The GM's edits to a fight."""

from typing import Any

from roundkeeper.engine.editor import Value, attribute, refuse, sheet_field
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.phase_table import TurnsEditor, adjustment, turn_flags
from roundkeeper.engine.phases import next_go
from roundkeeper.engine.roster import Recruit
from roundkeeper.engine.squares import Square, square_name
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import slug
from roundkeeper.games.dungeons_of_olde.actions import POOL_KEYS
from roundkeeper.games.dungeons_of_olde.catalogue import (
    AP,
    HIGHEST_STAT,
    REGENERATION,
    STATS,
    TRACKS,
    Item,
)
from roundkeeper.games.dungeons_of_olde.checks import attempt, check_names
from roundkeeper.games.dungeons_of_olde.conditions import begin_effect, end_effect, lower
from roundkeeper.games.dungeons_of_olde.go import goes_on
from roundkeeper.games.dungeons_of_olde.health import match_hp, stabilise
from roundkeeper.games.dungeons_of_olde.reset import roll_for_ap
from roundkeeper.games.dungeons_of_olde.rounds import bring_in, end_if_decided
from roundkeeper.games.dungeons_of_olde.state import UPRIGHT, Carried, Crisis, Fighter
from roundkeeper.games.dungeons_of_olde.view import DYING, POSTURE_NAMES


def _hp(who: Fighter) -> Value:
    def store(hp: int) -> None:
        who.dying = who.dying or (who.down and hp < who.hp)
        who.hp = hp

    return Value("hp", "HP", who.hp, store, min(who.hp, -LARGEST_NUMBER), who.sheet.hp)


def _ap(who: Fighter) -> Value:
    def store(ap: int) -> None:
        # Until some are spent, these are what it began the turn with (D23).
        who.ap, who.began_with = ap, max(ap, who.began_with) if who.exerted else ap

    return Value("ap", "AP", who.ap, store, fleeting=True)


def _power(fight: Crisis, who: Fighter, pool: int) -> Value:
    def store(left: int) -> None:
        who.power[pool] = left

    return Value(
        POOL_KEYS[pool], fight.edition().pools[pool], who.power[pool], store, 0, who.most_power()[pool]
    )


def _stock(who: Fighter, item: Item) -> Value:
    def store(count: int) -> None:
        others = [carried for carried in who.items if carried.item.key != item.key]
        who.items = others + [Carried(item, count)] * (count > 0)

    held = sum(carried.count for carried in who.items if carried.item.key == item.key)
    return Value(f"{item.key}-carried", f"stock of {item.name}", held, store)


def _matters(fight: Crisis, item: Item) -> bool:
    """In a fight, as a rope does not."""
    return bool(item.adjustments) or item.key in fight.catalogue.deeds


def _durations(who: Fighter) -> list[Value]:
    return [
        attribute(one, name, f"{slug(one.effect.name)}-{key}", f"{label} of {one.effect.name}", 1)
        for one in who.effects
        for name, key, label in (("turns", "turns", "turns"), ("challenge", "cr", "CR"))
        if getattr(one, name)
    ]


class OldeEditor(TurnsEditor[Crisis, Fighter]):
    soaks = True

    def values(self, state: Crisis, who: Fighter | None) -> list[Value]:
        if who is None:
            return []
        return [
            _hp(who),
            *([] if who.down else [_ap(who), *turn_flags(who)]),
            *(_power(state, who, pool) for pool in range(len(POOL_KEYS))),
            sheet_field(who, "hp", "max-hp", "maximum HP", 1),
            *(sheet_field(who, name, name, name.title(), 1, HIGHEST_STAT) for name in STATS),
            *(
                adjustment(who, track, name)
                for track, name in enumerate(TRACKS)
                if track not in (AP, REGENERATION)
            ),
            *(
                sheet_field(who, name, name, f"starting {name.title()}", -100, 100)
                for name in ("attack", "defense")
            ),
            *_durations(who),
            attribute(who, "ammunition", "ammunition", "ammunition"),
            attribute(who, "cp_earned", "cp", "CP earned"),
            *(_stock(who, item) for item in state.catalogue.items.values() if _matters(state, item)),
        ]

    def add(self, state: Crisis, encounter: Any, recruit: Recruit) -> Fighter:
        from roundkeeper.games.dungeons_of_olde.opening import add_fighter

        return add_fighter(state, encounter, recruit)

    def enter(self, state: Crisis, table: Table, who: Fighter) -> None:
        bring_in(state, table, [who])

    def roll_for_ap(self, state: Crisis, table: Table, who: Fighter) -> None:
        roll_for_ap(state, table, [who], state.round)

    def place(self, state: Crisis, token: str, square: Square) -> None:
        thing = next((one for one in state.dropped if one.id == token), None)
        if thing is None or state.grid is None:
            super().place(state, token, square)
        elif state.grid.is_floor(square):
            thing.at = square
        else:
            raise refuse(f"{square_name(square)} is not on the floor.")

    def effects(self, state: Crisis) -> list[str]:
        return list(dict.fromkeys([*state.catalogue.effects, *POSTURE_NAMES[1:], DYING]))

    def apply_effect(
        self, state: Crisis, table: Table, who: Fighter, name: str, level: int, turns: int
    ) -> None:
        """Its `level` is the CR of the Check that ends it."""
        effect = state.catalogue.effects.get(name)
        if who.dead:
            raise refuse(f"{who.name} is dead.")
        if effect is not None:
            usual = not (level or turns)
            turns, level = (
                (effect.turns, 0 if effect.turns else effect.challenge) if usual else (turns, level)
            )
            begin_effect(table, who, effect, turns, level)
        elif (name == DYING) != who.down:
            raise refuse(f"{who.name} is {'incapacitated, and so prone' if who.down else 'above 0 HP'}.")
        elif name == DYING:
            who.dying = True
        else:
            lower(who, POSTURE_NAMES.index(name))

    def end_effect(self, state: Crisis, table: Table, who: Fighter, name: str) -> None:
        if who.running(name) is not None:
            end_effect(table, who, name)
        elif name == DYING and who.dying:
            stabilise(table, who)
        elif name == POSTURE_NAMES[who.posture] and not who.down:
            who.posture = UPRIGHT
        else:
            raise refuse(f"{name} cannot be ended on {who.name} now.")

    def checks(self, state: Crisis) -> list[str]:
        return check_names(state)

    def call_check(
        self, state: Crisis, table: Table, who: Fighter, name: str, target: int, dice: int
    ) -> None:
        if dice:
            raise refuse("The Stat chooses the dice in this game, so give only a Challenge.")
        attempt(state, table, who, name, target)

    def settle(self, state: Crisis, table: Table) -> None:
        for who in state.fighters.values():
            who.hp = min(who.hp, who.sheet.hp)
            who.recount()
            match_hp(state, table, who)
        if state.intent and not state.fighters[state.intent].in_play():
            state.intent = ""
        if state.current and not goes_on(state, state.fighters[state.current]):
            next_go(state)
        end_if_decided(state, table)
