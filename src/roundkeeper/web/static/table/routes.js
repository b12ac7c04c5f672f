// The path to a lit square, and what it costs, before the move is made.

import { svg } from "../site/dom.js";
import { squareName } from "../site/words.js";
import { all, one } from "./page.js";

const SIDE = 10;
const STEPS = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];

const squareFrom = (text) => text.split(",").map(Number);
const middleOf = (square) => square.map((along) => (along + 0.5) * SIDE);

/** A shortest one over the squares that the game offers, from the start; empty if they make none. */
function pathTo(goal, start, { squares, through, cutsCorners }) {
  const open = new Set(`${squares} ${through}`.split(" "));
  const walls = one("#board .walls");
  const isWall = (square) => Boolean(walls?.isPointInFill(new DOMPoint(...middleOf(square))));
  const paths = new Map([[`${start}`, [start]]]);
  for (const [name, path] of paths) {
    if (name === goal) return path;
    const [x, y] = path.at(-1);
    for (const [across, down] of STEPS) {
      const next = [x + across, y + down];
      if (!open.has(`${next}`) || paths.has(`${next}`)) continue;
      const corners = across && down ? [[x + across, y], [x, y + down]].filter(isWall).length : 0;
      if (corners < (cutsCorners === undefined ? 1 : 2)) paths.set(`${next}`, [...path, next]);
    }
  }
  return [];
}

/** With no square, or an option that is no move, nothing is shown. */
export function showRoute(option, square) {
  one("#lit .route")?.remove();
  const words = one(".route", option);
  const mover = option && document.getElementById(`token-${option.closest(".question").dataset.asks}`);
  if (!words) return;
  if (!square || !mover || !("through" in option.dataset)) return words.replaceChildren();
  const { e: x, f: y } = mover.transform.baseVal.getItem(0).matrix;
  const path = pathTo(square, [x, y].map((along) => Math.floor(along / SIDE)), option.dataset);
  const [cx, cy] = middleOf(squareFrom(square));
  one("#lit").append(svg("g", { class: "route" }, svg("polyline", { points: path.map(middleOf).join(" ") }), svg("circle", { cx, cy, r: 3.4 })));
  const zone = all("[data-zone]", option).find(({ dataset }) => dataset.zone.split(" ").includes(square));
  const length = path.length > 1 && `${path.length - 1} ${path.length === 2 ? "square" : "squares"}`;
  const told = [squareName(squareFrom(square)), length, (zone ?? one(".cost", option)).textContent].filter(Boolean).join(" · ");
  if (words.textContent !== told) words.textContent = told;
}
