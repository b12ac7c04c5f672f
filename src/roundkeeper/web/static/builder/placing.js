// Changes to the map that must not move or strand anything else.

import { draft } from "./draft.js";
import { markers } from "./markers.js";
import { positionOf } from "./squares.js";

export const WALLS = ["map", "walls"];

/** Those of a side whom the game has stood somewhere stay there, where they would close ranks. */
function pin(side) {
  for (const { path, kind, squares, hidden } of markers()) {
    if (kind === side && !hidden && squares.length && draft.get(path) === undefined) draft.write(path, positionOf(squares[0]));
  }
}

/** Puts a marker on a square. Given one of its copies, they become an entry each. Gives the path of what moved. */
export function place(marker, copy, square) {
  const { path, kind, squares } = marker;
  const [side, index] = path;
  if (kind === side) pin(side);
  const { count, ...sheet } = draft.get([side, index]) ?? {};
  const isOneOfSeveral = kind === side && copy !== null && count > 1 && squares.length === count;
  if (isOneOfSeveral) draft.get([side]).splice(index, 1, ...squares.map((own) => ({ ...structuredClone(sheet), at: positionOf(own) })));
  const moved = isOneOfSeveral ? [side, index + copy, "at"] : path;
  draft.write(moved, positionOf(square));
  return moved;
}

/** Walls that a smaller map has cut off. They come back if it grows again, as when 12 is typed by way of 1. */
let cutOff = [];
const size = () => ["width", "height"].map((side) => draft.get(["map", side]));

export const isOffTheMap = (wall) => Array.isArray(wall) && size().some((length, axis) => wall[axis] >= length);

export function trimWalls() {
  const all = [...new Map([...draft.list(WALLS), ...cutOff].map((wall) => [String(wall), wall])).values()];
  cutOff = all.filter(isOffTheMap);
  draft.write(WALLS, all.length > cutOff.length ? all.filter((wall) => !isOffTheMap(wall)) : undefined);
}

draft.addEventListener("write", ({ detail: [top, key] }) => {
  if (top === "map" && key === undefined) cutOff = [];
  if (top === "map" && key === "walls") cutOff = cutOff.filter(isOffTheMap);
  if (top === "map" && ["width", "height"].includes(key)) trimWalls();
});
