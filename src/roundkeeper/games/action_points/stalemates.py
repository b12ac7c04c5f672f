"""Warnings about combatants whom nobody can hurt."""

from collections.abc import Iterator

from roundkeeper.engine.sheets import Problem
from roundkeeper.engine.squares import Grid, Square, footprint
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.games.action_points.actions import known_actions, reach_of
from roundkeeper.games.action_points.attacks import damage_roll
from roundkeeper.games.action_points.catalogue import ARMOR, Action
from roundkeeper.games.action_points.house_rules import HouseRules
from roundkeeper.games.action_points.opening import open_fight
from roundkeeper.games.action_points.sheets import Muster
from roundkeeper.games.action_points.state import Battle, Fighter

_MOST_SIGHT_LINES = 20_000
"""Past this much work, the walls are given the benefit of the doubt."""


class _Threat:
    """The most that one side could do: its longest reach and its hardest hit, from wherever it can walk."""

    def __init__(self, fight: Battle, side: str) -> None:
        self.fight = fight
        self.reach = self.damage = 0
        self.ground: set[Square] = set()
        self.stands: set[tuple[Square, int]] = set()
        self.sight_lines = 0
        for fighter in fight.fighters.values():
            if fighter.side == side:
                self._add(fighter)

    def _add(self, fighter: Fighter) -> None:
        grid = self.fight.grid
        if grid is not None and grid.walls and (fighter.at, fighter.span) not in self.stands:
            walks = grid.reachable(fighter.at, grid.width * grid.height, [], fighter.span)
            places = [fighter.at, *(square for square, _ in walks)]
            self.stands.update((at, fighter.span) for at in places)
            self.ground.update(square for at in places for square in footprint(at, fighter.span))
        for weapon in [*fighter.spare_weapons, fighter.weapon]:
            fighter.weapon = weapon
            for action in known_actions(self.fight, fighter):
                self._add_action(fighter, action)

    def _add_action(self, fighter: Fighter, action: Action) -> None:
        effect = self.fight.catalogue.effects.get(action.effect)
        if action.at_table or action.ignores_armor or (effect is not None and effect.damage is not None):
            self.damage = 1 << 30
        elif action.deals_damage():
            self.damage = max(self.damage, damage_roll(self.fight, fighter, action).highest())
        else:
            return
        self.reach = max(self.reach, reach_of(fighter, action))

    def obstacle(self, target: Fighter) -> str:
        grid = self.fight.grid
        if not self.reach:
            return "the other side has no attack"
        if not self.fight.settings.min_damage and self.damage <= target.track(ARMOR):
            return "no hit gets through its Armor"
        squares = footprint(target.at, target.span)
        if grid is not None and self.ground and not any(self._can_get_at(grid, at) for at in squares):
            return "walls keep it out of reach"
        return ""

    def _can_get_at(self, grid: Grid, at: Square) -> bool:
        if at in self.ground or self.sight_lines > _MOST_SIGHT_LINES:
            return True
        nearby = grid.within(at, self.reach)
        self.sight_lines += len(nearby)
        return self.sight_lines > _MOST_SIGHT_LINES or any(
            square in self.ground and grid.in_sight(square, at) for square in nearby
        )


def stalemate_warnings(muster: Muster, rules: HouseRules) -> Iterator[Problem]:
    if not muster.enemies:
        return
    fight = open_fight(muster, rules)
    threats = {PARTY: _Threat(fight, ENEMIES), ENEMIES: _Threat(fight, PARTY)}
    fighters, first = list(fight.fighters.values()), 0
    for side, index, member in muster.members():
        obstacle = threats[side].obstacle(fighters[first])
        first += member.count
        if obstacle:
            yield Problem((side, index), f"Nobody can hurt {member.name}: {obstacle}.", True)
