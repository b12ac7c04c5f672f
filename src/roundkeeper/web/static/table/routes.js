// The path of a move, and what it costs, before it is made: to a lit square, or where the game would take it.

import { svg } from "../site/dom.js";
import { squareName } from "../site/words.js";
import { all, isShown, on, one } from "./page.js";

const SIDE = 10;
const STEPS = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];

const squareFrom = (text) => text.split(",").map(Number);
const middleOf = (square) => square.map((along) => (along + 0.5) * SIDE);
const lengthOf = (steps) => `${steps} ${steps === 1 ? "square" : "squares"}`;
const zoneOf = (square, within) => all("[data-zone]", within).find(({ dataset }) => dataset.zone.split(" ").includes(square));

/** A draft's next move starts where its earlier ones end. */
function startOf(element) {
  const { asks, from } = element?.closest(".question").dataset ?? {};
  if (from) return squareFrom(from);
  const mover = document.getElementById(`token-${asks}`);
  const place = mover?.transform?.baseVal.getItem(0).matrix;
  return place && [place.e, place.f].map((along) => Math.floor(along / SIDE));
}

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
  const start = startOf(option);
  if (!words) return;
  if (!square || !start || !("through" in option.dataset)) return words.replaceChildren();
  const path = pathTo(square, start, option.dataset);
  const [cx, cy] = middleOf(squareFrom(square));
  one("#lit").append(svg("g", { class: "route" }, svg("polyline", { points: path.map(middleOf).join(" ") }), svg("circle", { cx, cy, r: 3.4 })));
  const zone = zoneOf(square, option);
  const length = path.length > 1 && lengthOf(path.length - 1);
  const told = [squareName(squareFrom(square)), length, (zone ?? one(".cost", option)).textContent].filter(Boolean).join(" · ");
  if (words.textContent !== told) words.textContent = told;
}

const drawn = new WeakMap();

/** The routes of the open action's targets; or with none open, of the whole moves that are in sight. */
export function showWays(question, form, amountOf) {
  one("#lit .ways")?.remove();
  const start = startOf(question);
  if (!start || !one("#lit")) return;
  const layer = one("#lit").appendChild(svg("g", { class: "ways" }));
  for (const element of form ? all("[data-route]", form) : all("[data-whole][data-route]", question).filter(isShown)) {
    const { route, whole, byAmount, proviso } = element.dataset;
    const most = byAmount === undefined ? undefined : whole ? JSON.parse(whole).amount : amountOf(element);
    const steps = route.split(" ").slice(0, most);
    const end = squareFrom(steps.at(-1));
    const [cx, cy] = middleOf(end);
    const line = svg("path", { d: `M${[start, ...steps.map(squareFrom)].map(middleOf).join("L")}` });
    drawn.set(element, layer.appendChild(svg("g", {}, line, svg("circle", { cx, cy, r: 1.8 }))));
    const told = [`To ${squareName(end)} ${proviso}`.trim(), lengthOf(steps.length), zoneOf(steps.at(-1), form)?.textContent];
    one(".way", element)?.replaceChildren(told.filter(Boolean).join(" · "));
  }
}

for (const [type, isOn] of [["pointerover", true], ["pointerout", false], ["focusin", true], ["focusout", false]]) {
  on(type, "[data-route]", (element) => drawn.get(element)?.classList.toggle("pointed", isOn));
}

/** Dots the squares of a move that is not picked yet. A tap on one picks both. */
export function showStroll(option) {
  const squares = option?.dataset.squares ?? "";
  if (squares === (one("#lit .stroll")?.dataset.squares ?? "")) return;
  one("#lit .stroll")?.remove();
  if (!squares) return;
  const dots = squares.split(" ").map((square) => {
    const [cx, cy] = middleOf(squareFrom(square));
    const ground = svg("path", { d: `M${cx - SIDE / 2} ${cy - SIDE / 2}h${SIDE}v${SIDE}h-${SIDE}z` });
    return svg("g", { "data-near": square, class: zoneOf(square, option)?.className ?? "" }, ground, svg("circle", { cx, cy, r: 1.1 }));
  });
  one("#lit")?.prepend(svg("g", { class: "stroll", "data-squares": squares }, ...dots));
}
