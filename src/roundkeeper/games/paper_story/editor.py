"""The GM's edits to a Paper Story fight."""

from dataclasses import replace
from functools import cache
from typing import Any, Final

from roundkeeper.engine.editor import Editor, Value, attribute, refuse, sheet_field
from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import LARGEST_NUMBER, LONGEST_NAME, MOST_DICE
from roundkeeper.engine.roster import Recruit
from roundkeeper.engine.state import DRAW, ENEMIES, PARTY
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import fold, spelling
from roundkeeper.games.paper_story import damage, initiative, recovery, statuses, terms
from roundkeeper.games.paper_story.checks import check, pool
from roundkeeper.games.paper_story.edition import EDITIONS, edition_of
from roundkeeper.games.paper_story.lines import join_line, leave_line, place_in
from roundkeeper.games.paper_story.payloads import power_up
from roundkeeper.games.paper_story.perks import refresh
from roundkeeper.games.paper_story.records import Dose, Library
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.rounds import look_for_winner
from roundkeeper.games.paper_story.spells import CURSES, ENCHANTMENTS, enchantment
from roundkeeper.games.paper_story.state import INITIATIVE, ROUNDS, Fighter, Story, Terrain
from roundkeeper.games.paper_story.topics import called_check
from roundkeeper.games.paper_story.turn import recheck_compulsion
from roundkeeper.games.paper_story.view import effect_name

_USUAL_TURNS: Final = 3
_DOSES: Final = {
    **{name: Dose(name) for name in terms.STATUSES if name not in (terms.BOOSTED, terms.WEAKENED)},
    terms.DISARMED: Dose(terms.DISARMED, about="Melee"),
    **{name: Dose(name, about=terms.ATTACK) for name in (terms.BOOSTED, terms.WEAKENED)},
    **{
        f"{name} {one}": Dose(name, about=one)
        for name in (terms.BOOSTED, terms.WEAKENED)
        for one in terms.ABILITIES
    },
    terms.EXHAUSTED: Dose(terms.EXHAUSTED),
    terms.FLIPPED: Dose(terms.FLIPPED),
    **{f"{terms.CURSED} {trait}": Dose(terms.CURSED, about=trait) for trait in CURSES},
}
_ONLY_ENDED: Final = (terms.COOLING, terms.COUNTERING, terms.SUMMONED, terms.AFFECTED, "Power-Up")
_CONDITIONS: Final = ("Knocked out", "Aloft", "Fled", "Rest")
_INITIATIVES: Final = tuple(f"Initiative {skill}" for skill in terms.STAT_OF)

_PASSES: Final = Event("S12", "{0} passes the {1} check.", success=True)
_FAILS: Final = Event("S12", "{0} fails the {1} check.")


@cache
def _bundled(edition: str) -> Library:
    from roundkeeper.games.paper_story.opening import bundled_library

    return bundled_library(edition)


def _library(story: Story) -> Library:
    ours = _bundled(story.settings.edition)
    return Library(ours.items | story.library.items, ours.terrains | story.library.terrains)


@cache
def _listed_items(edition: str) -> frozenset[str]:
    from roundkeeper.games.paper_story.building.catalogue import Catalogue

    return frozenset(item.name for item in Catalogue(EDITIONS[edition]).offered("items"))


def _effects(story: Story, library: Library) -> list[str]:
    power_ups = [
        name for name, item in library.items.items() if item.plan.payload and item.plan.payload.power_up
    ]
    return [
        *_DOSES,
        *ENCHANTMENTS,
        *_CONDITIONS,
        *(_INITIATIVES if initiative.is_open_to_change(story) else ()),
        *_ONLY_ENDED,
        *(f"Power-Up {name}" for name in power_ups),
        *(f"Item {name}" for name in library.items),
        *(f"Terrain {name}" for name in library.terrains),
    ]


def _score(who: Fighter, field: str, name: str) -> Value:
    def store(score: int) -> None:
        scores = getattr(who.sheet, field) | {name: score}
        changes: dict[str, Any] = {
            field: {key: kept for key, kept in scores.items() if kept or field == "stats"}
        }
        who.sheet = replace(who.sheet, **changes)

    return Value(name.lower(), name, getattr(who.sheet, field).get(name, 0), store, high=50)


def _terrain_level(story: Story, name: str) -> Value:
    """A Terrain over everyone; level 0 is none."""
    found = [one for one in story.terrains if one.kind.name == name and not one.group]

    def store(level: int) -> None:
        story.terrains = [one for one in story.terrains if not any(one is old for old in found)]
        if level:
            story.terrains.append(Terrain(_library(story).terrains[name], level))

    return Value(
        fold(name), f"the level of {name} over everyone", found[0].level if found else 0, store, high=20
    )


class StoryEditor(Editor[Story, Fighter]):
    soaks = True

    def show_damage(self, who: Fighter, amount: int) -> None:
        who.damage_taken += amount

    def values(self, state: Story, who: Fighter | None) -> list[Value]:
        if who is None:
            return [_terrain_level(state, name) for name in _library(state).terrains]
        shared = [
            attribute(who, "hp", "hp", "HP", high=who.sheet.max_hp),
            sheet_field(who, "max_hp", "max-hp", "max HP", low=1),
            attribute(who, "fp", "fp", "FP", high=who.sheet.max_fp),
            sheet_field(who, "max_fp", "max-fp", "max FP"),
            sheet_field(who, "attack", "attack", "Attack", low=-LARGEST_NUMBER),
            sheet_field(who, "defense", "defense", "Defense"),
            attribute(who, "coins", "coins", "Coins", high=max(who.coins, LARGEST_NUMBER)),
            attribute(who, "experience", "experience", "experience"),
        ]
        if who.side != PARTY:
            resistance = sheet_field(who, "resistance", "status-resistance", "Status resistance", high=20)
            return [*shared, sheet_field(who, "difficulty", "difficulty", "difficulty", high=20), resistance]
        return [
            *shared,
            attribute(who, "sp", "sp", "SP", high=who.sheet.most_sp),
            sheet_field(who, "power", "power", "Power", high=50),
            attribute(who, "block", "block", f"{edition_of(state).block_name} points"),
            *(_score(who, "stats", name) for name in terms.STATS),
            *(_score(who, "skills", name) for name in terms.STAT_OF),
        ]

    def add(self, state: Story, encounter: Any, recruit: Recruit) -> Fighter:
        from roundkeeper.games.paper_story.opening import add_fighter

        group = spelling(recruit.sheet.group or recruit.side)
        if any(
            spelling(other.group) == group and other.side != recruit.side for other in state.fighters.values()
        ):
            raise refuse("That group is on the other side.")
        return add_fighter(state, encounter, recruit)

    def enter(self, state: Story, table: Table, who: Fighter) -> None:
        """It takes the last place in its group, and acts this round unless its group's turns are over."""
        if not who.in_line():
            return
        join_line(state, who)
        later = state.groups[[group.name for group in state.groups].index(who.group) + 1 :]
        passed = any(state.fighters[one].had_turn for group in later for one in group.members)
        resolving = any(use.defended for use in state.declared)
        who.had_turn = who.had_turn or (state.stage == ROUNDS and (passed or resolving))

    def leave(self, state: Story, table: Table, who: Fighter) -> None:
        leave_line(state, who)
        state.declared = [use for use in state.declared if use.user != who.id]
        state.delayed = [use for use in state.delayed if use.user != who.id]
        state.next_up = [one for one in state.next_up if one != who.id]
        if state.current == who.id:
            state.current, state.choosing, state.compelled = "", False, ""

    def line_up(self, state: Story, who: Fighter, position: int, line: str) -> None:
        """Naming a line that does not exist makes a new group, allied to the one that it leaves."""
        if not who.in_line():
            raise refuse(f"{who.name} is not in a line.")
        group = next((one for one in state.groups if spelling(one.name) == spelling(line or who.group)), None)
        if (group is not None and group.side != who.side) or (
            group is None and spelling(line) in (PARTY, ENEMIES, DRAW) and spelling(line) != who.side
        ):
            raise refuse(f"{who.name} cannot join the other side's line.")
        leave_line(state, who)
        if group is None:
            who.group = who.side if spelling(line) == who.side else line[:LONGEST_NAME]
            state.camps.setdefault(who.group, who.camp)
        else:
            who.group = group.name
        who.camp = state.camps.get(who.group, who.group)
        join_line(state, who)
        members = state.group(who.group).members
        members.insert(max(0, position - 1), members.pop())

    def grant_turn(self, state: Story, table: Table, who: Fighter) -> None:
        if state.stage == INITIATIVE:
            raise refuse("Roll Initiative first.")
        if not who.standing():
            raise refuse(f"{who.name} is out of the fight.")
        state.next_up.insert(0, who.id)

    def in_turn(self, state: Story) -> list[str]:
        """An enemy's lasts until what it declared has landed."""
        return [state.current, *state.unfinished]

    def effects(self, state: Story) -> list[str]:
        return _effects(state, _library(state))

    def offered_effects(self, state: Story) -> list[str]:
        library, listed = _library(state), _listed_items(state.settings.edition)
        items = {
            name: item
            for name, item in library.items.items()
            if name in listed or name in state.library.items
        }
        return _effects(state, replace(library, items=items))

    def apply_effect(
        self, state: Story, table: Table, who: Fighter, name: str, level: int, turns: int
    ) -> None:
        kind, _, thing = name.partition(" ")
        if name == "Rest":
            recovery.take_rest(table, who)
        elif kind == "Item":
            who.items.extend([_library(state).items[thing]] * min(max(1, level), 10))
        elif not who.standing():
            raise refuse(f"{who.name} is out of the fight.")
        elif name in _INITIATIVES:
            if not who.is_player():
                raise refuse("Only characters roll Initiative.")
            initiative.change_skill(state, who, thing)
        elif name in _DOSES:
            source = next(iter(state.foes(who)), who).id
            statuses.give(state, table, who, _DOSES[name], level or 1, turns or _USUAL_TURNS, source)
        elif name in ENCHANTMENTS:
            statuses.give(state, table, who, enchantment(name, level or 1), 1, turns or _USUAL_TURNS)
        elif kind == "Terrain":
            spot = place_in(state.line(who), who)
            state.terrains.append(
                Terrain(_library(state).terrains[thing], level or 1, turns, who.group, spot)
            )
        else:
            self._apply_condition(state, table, who, name)

    def _apply_condition(self, state: Story, table: Table, who: Fighter, name: str) -> None:
        if name == "Knocked out":
            who.hp = 0
        elif name == "Fled":
            self.leave(state, table, who)
            who.fled = True
        elif name == "Aloft":
            if not who.can_rise():
                raise refuse(f"{who.name} has neither Fly nor Elevation.")
            who.aloft = True
        elif name in _ONLY_ENDED:
            raise refuse(f"'{name}' can only be ended.")
        else:
            payload = _library(state).items[name.removeprefix("Power-Up ")].plan.payload
            if payload is not None and payload.power_up is not None:
                power_up(table, who, payload.power_up)

    def end_effect(self, state: Story, table: Table, who: Fighter, name: str) -> None:
        kind, _, thing = name.partition(" ")
        held = [status for status in who.statuses if name in (effect_name(status), status.dose.name)]
        carried = [item for item in who.items if kind == "Item" and item.name == thing]
        under = [
            one
            for one in state.terrains
            if kind == "Terrain" and one.kind.name == thing and one.group == who.group
        ]
        if held:
            for status in held:
                statuses.end(state, table, who, status)
        elif carried:
            who.items.remove(carried[0])
        elif under:
            state.terrains = [one for one in state.terrains if one not in under]
        elif name == "Knocked out" and who.knocked_out:
            recovery.revive(state, table, who, 0)
        elif name == "Aloft" and who.aloft:
            who.aloft = False
        elif name == "Fled" and who.fled:
            who.fled = False
            self.enter(state, table, who)
        elif kind == "Power-Up" and who.power_up is not None:
            who.power_up = None
            refresh(who)
        else:
            raise refuse(f"{who.name} is not under that effect.")

    def checks(self, state: Story) -> list[str]:
        return list(terms.STAT_OF)

    def call_check(self, state: Story, table: Table, who: Fighter, name: str, target: int, dice: int) -> None:
        """The target is the Grade needed."""
        if not who.is_player() or not who.in_line():
            raise refuse("Only characters in the fight make checks. An enemy's actions simply work.")
        extra = min(dice, MOST_DICE) - pool(state, who, name) if dice else 0
        passed = check(
            state, table, who, Roll(name, called_check(name, "S5"), target or 1, dice=extra)
        ).passed
        table.say(_PASSES if passed else _FAILS, who, name)

    def outcomes(self, state: Story) -> list[str]:
        camps = dict.fromkeys(who.camp for who in state.fighters.values())
        return [camp for camp in camps if camp not in (PARTY, ENEMIES)]

    def settle(self, state: Story, table: Table) -> None:
        for who in list(state.fighters.values()):
            if state.stage == INITIATIVE:  # In a scene its sheet may have changed under a Power-Up.
                refresh(who)
            who.hp, who.fp = min(who.hp, who.sheet.max_hp), min(who.fp, who.sheet.max_fp)
            if not who.hp and not who.knocked_out:
                damage.knock_out(state, table, who)
        if not state.outcome:
            recheck_compulsion(state)
            look_for_winner(state, table)
