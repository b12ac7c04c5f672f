// Sets of squares, to and from areas such as `C4`, `K1-T8` and `all`.

import { readSquare, squareName } from "./words.js";

const between = (one, other) => Array.from({ length: Math.abs(one - other) + 1 }, (_, step) => Math.min(one, other) + step);

/** Those of the rectangle between two corners. */
export const squaresBetween = (one, other) => between(one[1], other[1]).flatMap((y) => between(one[0], other[0]).map((x) => [x, y]));

/** What cannot be read, or is off the map, is left out. */
export function squaresIn(areas, [width, height]) {
  return areas.flatMap((area) => {
    const corners = /^all$/i.test(area) ? [[0, 0], [width - 1, height - 1]] : String(area).split(/[-:–]|\sto\s/i).map(readSquare);
    if (!corners.every(Boolean)) return [];
    const ends = [corners[0], corners.at(-1)].map(([x, y]) => [Math.min(x, width), Math.min(y, height)]);
    return squaresBetween(...ends).filter(([x, y]) => x < width && y < height);
  });
}

/** As few rectangles as come easily. */
export function areasOf(squares) {
  const left = new Set(squares.map(String));
  const areas = [];
  for (const [x, y] of [...squares].sort((one, other) => one[1] - other[1] || one[0] - other[0])) {
    if (!left.has(`${x},${y}`)) continue;
    let [right, bottom] = [x, y];
    while (left.has(`${right + 1},${y}`)) right += 1;
    while (between(x, right).every((column) => left.has(`${column},${bottom + 1}`))) bottom += 1;
    for (const square of squaresBetween([x, y], [right, bottom])) left.delete(String(square));
    areas.push([...new Set([squareName([x, y]), squareName([right, bottom])])].join("-"));
  }
  return areas;
}
