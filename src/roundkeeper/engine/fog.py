"""Fog in a state. To the rules it is wall: nobody enters it, or sees through it, until the GM clears it."""

from collections.abc import Set as AbstractSet
from dataclasses import fields, replace

from roundkeeper.engine.editor import refuse
from roundkeeper.engine.scenery import Scenery
from roundkeeper.engine.squares import Grid, Square, make_grid
from roundkeeper.engine.state import State


def fog_of(state: State) -> frozenset[Square]:
    return frozenset(state.scenery.fog if state.scenery else ())


def grid_field(state: State) -> str:
    """The name under which a game keeps its map; empty if it has none."""
    return next((one.name for one in fields(state) if isinstance(getattr(state, one.name), Grid)), "")


def grid_of(state: State) -> Grid:
    if not (name := grid_field(state)):
        raise refuse("This fight has no map to put fog on.")
    grid: Grid = getattr(state, name)
    return grid


def lay_fog(state: State, fog: AbstractSet[Square]) -> None:
    """Leave fog on just these squares, whoever stands there."""
    scenery, before = state.scenery or Scenery(), fog_of(state)
    if fog == before:
        return
    grid = grid_of(state)
    walls = {*(wall for wall in grid.walls.values() if wall not in before), *scenery.buried}
    closed = make_grid(grid.width, grid.height, sorted(walls | fog)).walls
    setattr(state, grid_field(state), replace(grid, walls=closed))
    state.scenery = replace(scenery, fog=tuple(sorted(fog)), buried=tuple(sorted(walls & fog)))
