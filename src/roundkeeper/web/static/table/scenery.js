// The GM changes the board's picture, and paints fog away or back with a brush, a box or the keyboard.

import { get } from "../api.js";
import { areasOf, squaresBetween } from "../site/areas.js";
import { svg } from "../site/dom.js";
import { chooseBackdrop, lineUp } from "../site/lining.js";
import { squareName } from "../site/words.js";
import { fitBoard, pointAt } from "./board.js";
import { attempt, edit } from "./commands.js";
import { apiPath, on, one } from "./page.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const bar = one("#fog-bar");
const setting = (name) => one(`[name=${name}]:checked`, bar).value;
const size = () => ["width", "height"].map((side) => Number(one("#board").dataset[side]));
const within = (square) => square.map((at, axis) => Math.max(0, Math.min(size()[axis] - 1, at)));
const outline = (squares) => squares.map(([x, y]) => `M${x * 10} ${y * 10}h10v10h-10z`).join("");

let cursor = [0, 0];
/** The box's other corner. */
let anchor = cursor;
/** Strokes go one after another, and each is shown until it has. */
let sending = Promise.resolve();

on("click", "#hang", (button) => attempt(async () => {
  const { board, backdrop } = await get(`${apiPath}/view`);
  const chosen = await (board?.kind === "squares" ? lineUp(button, { ...board, size: size() }) : chooseBackdrop(button, backdrop));
  if (chosen) await edit({ kind: "picture", name: chosen.picture, frame: chosen.frame ?? null });
}));

function paint(areas, shown = null) {
  const kind = setting("fog-paint");
  sending = sending.then(() => attempt(() => edit({ kind, name: areas.join(",") }))).then(() => shown?.remove());
}

function showCursor() {
  one("#brush .cursor").setAttribute("d", outline(squaresBetween(anchor, cursor)));
}

function setPainting(isOn) {
  bar.hidden = !isOn;
  one("#fog-tool").setAttribute("aria-pressed", isOn);
  const [width, height] = size();
  one("#brush").replaceChildren(...(isOn ? [svg("rect", { x: -5, y: -5, width: width * 10 + 10, height: height * 10 + 10 }), svg("path", { class: "cursor" })] : []));
  fitBoard();
  one(isOn ? "#board" : "#fog-tool").focus({ preventScroll: true });
}

on("click", "#fog-tool", () => setPainting(bar.hidden));
on("click", "#fog-done", () => setPainting(false));
on("click", "#fog-all", () => paint(["all"]));

function squareUnder(event) {
  const { x, y } = pointAt(event);
  return within([Math.floor(x / 10), Math.floor(y / 10)]);
}

/** A quick hand skips squares between one event and the next. */
function line(from, to) {
  const steps = Math.max(1, ...to.map((at, axis) => Math.abs(at - from[axis])));
  return Array.from({ length: steps + 1 }, (_, step) => from.map((at, axis) => Math.round(at + ((to[axis] - at) * step) / steps)));
}

on("pointerdown", "#brush", (layer, start) => {
  if (start.button || !start.isPrimary) return;
  const gesture = new AbortController();
  const listen = (type, listener) => document.addEventListener(type, listener, { signal: gesture.signal });
  const shown = layer.appendChild(svg("path", { class: `stroke ${setting("fog-paint")}` }));
  const first = (anchor = cursor = squareUnder(start));
  const brushed = new Map();
  let squares = [];

  function extend(event) {
    for (const square of line(cursor, (anchor = cursor = squareUnder(event)))) brushed.set(String(square), square);
    squares = setting("fog-shape") === "box" ? squaresBetween(first, cursor) : [...brushed.values()];
    shown.setAttribute("d", outline(squares));
  }

  extend(start);
  listen("pointermove", extend);
  listen("pointerup", () => (gesture.abort(), paint(areasOf(squares), shown)));
  listen("pointercancel", () => (gesture.abort(), shown.remove()));
});

document.addEventListener("keydown", (event) => {
  if (bar.hidden || one("dialog[open]") || !event.target.closest(".arena")) return;
  const step = ARROWS[event.key];
  if (event.key === "Escape") setPainting(false);
  else if (event.target.id !== "board") return;
  else if (step) {
    cursor = within([cursor[0] + step[0], cursor[1] + step[1]]);
    if (!event.shiftKey) anchor = cursor;
    showCursor();
    one("#brush .cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
    one("output", bar).value = [...new Set([anchor, cursor].map(squareName))].join(" to ");
  } else if (event.key === "Enter" || event.key === " ") paint(areasOf(squaresBetween(anchor, cursor)));
  else return;
  event.preventDefault();
  event.stopPropagation();
}, true);
