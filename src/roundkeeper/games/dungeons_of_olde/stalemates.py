"""Warnings about weapons that cannot be used, and about combatants whom nobody can get at."""

from collections.abc import Callable, Iterator

from roundkeeper.engine.squares import Square, footprint
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.games.dungeons_of_olde.catalogue import ENEMY
from roundkeeper.games.dungeons_of_olde.checks import can_try
from roundkeeper.games.dungeons_of_olde.magic import known_deeds
from roundkeeper.games.dungeons_of_olde.paths import flood_from, in_reach
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

_MOST_SIGHT_LINES = 5000
"""Past this much work, the walls are given the benefit of the doubt."""


def _longest_reach(fight: Crisis, who: Fighter) -> int:
    uses = [use for weapon in [who.weapon, *who.spare_weapons] for use in (*weapon.blows, weapon.shot) if use]
    spells = [deed.reach for deed in known_deeds(fight, who) if deed.aim == ENEMY]
    return max([1, *spells, *(use.reach for use in uses)])


def _ground(fight: Crisis, side: list[Fighter]) -> set[Square]:
    """Wherever they could walk."""
    grid, stands = fight.grid, set[tuple[Square, int]]()
    for who in side:
        if grid is not None and grid.walls and (who.at, who.span) not in stands:
            flood = flood_from(grid, who, [])
            stands.add((who.at, who.span))
            while flood.spread(grid.width * grid.height):
                stands.add((flood.square(), who.span))
    return {square for at, span in stands for square in footprint(at, span)}


def warnings_about(fight: Crisis) -> Callable[[Fighter], Iterator[str]]:
    foes = {side: [who for who in fight.fighters.values() if who.side != side] for side in (PARTY, ENEMIES)}
    grounds = {side: _ground(fight, foes[side]) for side in foes}
    reaches = {side: max((_longest_reach(fight, who) for who in foes[side]), default=0) for side in foes}
    looks = iter(range(_MOST_SIGHT_LINES))

    def warnings(who: Fighter) -> Iterator[str]:
        for weapon in [who.weapon, *who.spare_weapons]:
            if weapon.shot is not None and not can_try(fight, who, weapon.shot.skill):
                yield f"{who.base_name} cannot use the {weapon.name} untrained in {weapon.shot.skill} (D56)."
        ground, reach = grounds[who.side], reaches[who.side]
        open_lines = (
            next(looks, None) is None or in_reach(fight, at, who.at, reach, 1, who.span) for at in ground
        )
        if ground and who.at not in ground and not any(open_lines):
            yield f"Nobody can hurt {who.base_name}: walls keep it out of reach."
        elif who.span > 1 and who.at in ground:
            roamed = _ground(fight, [who])
            if not any(foe.at in roamed for foe in foes[who.side]):
                yield f"{who.base_name} cannot walk to its foes: no way there is {who.span} squares wide."

    return warnings
