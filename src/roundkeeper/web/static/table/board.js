// The map's squares: lighting them, finding the one under a pointer, and zooming.

import { svg } from "../site/dom.js";
import { all, on, one } from "./page.js";

const SIDE = 10;
const LEGIBLE = 10;
const TAPPABLE = 34;
/** Room for the rulers, in squares. */
const MARGIN = 1.1;

const arena = one(".arena");
let chosenZoom = 0;
let zoom = 1;
let lit = "";

const map = () => one("#board.map");
const sizeOf = ({ dataset }) => [Number(dataset.width), Number(dataset.height)];

/** Where a pointer is, in the map's own units. */
export function pointAt({ clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(one("svg", map()).getScreenCTM().inverse());
}

export function squareAt(event) {
  const { x, y } = pointAt(event);
  const square = [Math.floor(x / SIDE), Math.floor(y / SIDE)];
  return sizeOf(map()).every((size, axis) => square[axis] >= 0 && square[axis] < size) ? square : null;
}

export function fitBoard() {
  if (!map()) return;
  const [width, height] = sizeOf(map());
  arena.style.setProperty("--board-shape", (width + MARGIN) / (height + MARGIN));
  if (chosenZoom) return;
  const fitted = squareSize();
  chosenZoom = fitted && fitted < LEGIBLE ? (2 * LEGIBLE) / fitted : 1;
  setZoom(chosenZoom);
}

/** In pixels, with the whole map in sight. */
function squareSize() {
  const [width, height] = sizeOf(map());
  return Math.min(map().clientWidth / (width + MARGIN), map().clientHeight / (height + MARGIN));
}

export function centreOnTheTurn() {
  if (map() && zoom > 1) setZoom(zoom);
}

function setZoom(level, focus) {
  zoom = level;
  arena.style.setProperty("--zoom", level);
  const board = map();
  const [around, frame] = [(focus ?? one(".token.now") ?? one("svg", board)).getBoundingClientRect(), board.getBoundingClientRect()];
  board.scrollBy((around.left + around.right - frame.left - frame.right) / 2, (around.top + around.bottom - frame.top - frame.bottom) / 2);
}

function rectangle(x, y, width, height) {
  return svg("rect", { x: x * SIDE + 0.5, y: y * SIDE + 0.5, width: width * SIDE - 1, height: height * SIDE - 1, rx: 1.5 });
}

/**
 * Lights squares, given as `x,y x,y`, or `anywhere`. Where they are too small to tap, it zooms in on them.
 * `zones` has, by square, the entry of the legend that gives it its look and its cost.
 */
export function light(squares, zones = new Map()) {
  const looks = squares + [...zones.values()].map((zone) => zone.textContent);
  if (!map() || looks === lit) return;
  lit = looks;
  const layer = one("#lit");
  const [width, height] = sizeOf(map());
  layer.replaceChildren();
  if (squares === "anywhere") {
    layer.appendChild(rectangle(0, 0, width, height)).classList.add("anywhere");
    return;
  }
  for (const square of squares ? squares.split(" ") : []) {
    const [x, y] = square.split(",").map(Number);
    const [shape, zone] = [layer.appendChild(rectangle(x, y, 1, 1)), zones.get(square)];
    shape.dataset.square = square;
    if (!zone) continue;
    shape.classList.add(zone.className);
    layer.appendChild(svg("text", { x: (x + 0.5) * SIDE, y: (y + 0.5) * SIDE, "aria-hidden": "true" })).textContent = zone.dataset.cost;
  }
  const fitted = squareSize();
  const wanted = Math.max(chosenZoom, squares && fitted && fitted < TAPPABLE * 0.85 ? TAPPABLE / fitted : 1);
  if (wanted !== zoom || wanted > 1) setZoom(wanted, squares ? layer : null);
}

export function markSquare(square) {
  for (const shape of all("#lit [data-square]")) shape.classList.toggle("chosen", shape.dataset.square === square);
}

// A lit square is where a large mover's top left one would go, so the rest of it is shown too.
on("pointerover", "#lit [data-square]", ({ dataset: { square } }) => {
  const span = Number(document.getElementById(`token-${one(".question[data-ui-shown]")?.dataset.asks}`)?.dataset.span);
  one("#lit .body")?.remove();
  if (span) one("#lit").appendChild(rectangle(...square.split(",").map(Number), span, span)).classList.add("body");
});

on("click", "[data-zoom]", (button) => {
  chosenZoom = Math.min(24, Math.max(1, zoom * 1.5 ** Number(button.dataset.zoom)));
  setZoom(chosenZoom);
});

fitBoard();
