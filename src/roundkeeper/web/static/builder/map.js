// The map: drag or click to place things, and draw walls and fog. The keyboard moves a cursor that does the same.

import { pictureUrl } from "../pictures.js";
import { squaresBetween } from "../site/areas.js";
import { el, svg, update } from "../site/dom.js";
import { columnName, squareName } from "../site/words.js";
import { draft, form, pathKey, startsWith } from "./draft.js";
import { markers } from "./markers.js";
import { WALLS, isOffTheMap, place, trimWalls } from "./placing.js";
import { preview } from "./preview.js";
import { FOG, fogged, pictureButton, pictureLayer, writeFog } from "./scenery.js";
import { select, selection } from "./selection.js";
import { positionOf, sameSquare, squareOf } from "./squares.js";

const WIDEST = 200;
const FOG_HINT = "Drag a box to cover it, or from fog to clear it. Players see nothing under fog until you paint it away at the table.";
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const picture = svg("svg", { "aria-hidden": "true" });
const status = el("p.hint", { role: "status" });
const palette = el("div.row.tight.palette", { role: "group", "aria-label": "What to place" });
const surface = el("div.map", {
  id: "map", tabindex: 0, role: "application", "aria-label": "Map. The arrow keys move the cursor, and Enter picks up or places.",
  onpointerdown: press, onpointermove: drag, onpointerup: () => (stroke = null), onpointercancel: () => (stroke = null), onkeydown: key,
}, picture);

/** The path of what a click places: a position's, the walls' or the fog's. */
let held = null;
/** Which of its copies was picked up; null for all of them. */
let heldCopy = null;
let cursor = [0, 0];
/** While the pointer is down: its number, for undo, and whether it adds walls or clears them. */
let stroke = null;
/** The last Enter, whose box of fog Shift and the arrows go on to stretch. */
let keyStroke = null;
let strokes = 0;

const isHeld = (path) => held !== null && pathKey(held) === pathKey(path);
const isLarge = () => selection.path[0] === "map";
const walls = () => draft.list(WALLS).map(squareOf).filter(Boolean);
const isWall = (square) => walls().some((wall) => sameSquare(wall, square));
const isFog = (square) => fogged(mapSize()).some((one) => sameSquare(one, square));
const copyOn = (marker, square) => marker.squares.findIndex((one) => one.every((at, axis) => square[axis] >= at && square[axis] < at + marker.span));
const markerOn = (square) => markers().findLast((marker) => copyOn(marker, square) >= 0);
const outline = (squares) => squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");

/** In squares; null while the draft has no map that can be drawn. */
export function mapSize() {
  const size = ["width", "height"].map((side) => Math.ceil(draft.get(["map", side]) / form.scale));
  return size.every((length) => length >= 1 && length <= WIDEST) ? size : null;
}

export const mapPictureButton = () => pictureButton(mapSize, walls);

/** A drag covers or clears the box between its ends. */
function applyFog(square, { number, builds, from, fog }) {
  const box = squaresBetween(from, square);
  const inBox = new Set(box.map(String));
  draft.change(() => writeFog(builds ? [...fog, ...box] : fog.filter((one) => !inBox.has(String(one))), mapSize()), { burst: `stroke ${number}`, redraw: false });
}

function apply(square, begun) {
  if (isHeld(FOG)) return applyFog(square, begun);
  const { number, builds, grip = [0, 0] } = begun;
  const options = { burst: `stroke ${number}`, redraw: !isHeld(WALLS) };
  const under = markerOn(square);
  // A large token may be dragged over the squares that it fills itself.
  const isOwn = under?.span > 1 && isHeld(under.path) && copyOn(under, square) === heldCopy;
  if (!held || ((under?.kind ?? "spot") !== "spot" && !isOwn)) return;
  if (!isHeld(WALLS)) {
    const marker = markers().find(({ path }) => isHeld(path));
    const corner = marker && square.map((at, axis) => Math.max(0, Math.min(at - grip[axis], mapSize()[axis] - marker.span)));
    if (marker && !isWall(corner)) draft.change(() => (held = place(marker, heldCopy, corner)), options);
    return;
  }
  const others = draft.list(WALLS).filter((wall) => !sameSquare(squareOf(wall), square));
  const all = builds ? [...others, positionOf(square)] : others;
  if (builds !== isWall(square)) draft.change(() => draft.write(WALLS, all.length ? all : undefined), options);
}

function act(square) {
  const under = isHeld(FOG) ? null : markerOn(square);
  const marker = held && under?.kind === "spot" && !isHeld(under.path) ? null : under;
  const begun = { number: ++strokes, builds: !(isHeld(FOG) ? isFog : isWall)(square), from: square, fog: fogged(mapSize()) };
  cursor = square;
  if (marker && !isLarge() && marker.path.length > 1) select(marker.path);
  if (marker) {
    [held, heldCopy] = [marker.path, copyOn(marker, square)];
    begun.grip = square.map((at, axis) => at - marker.squares[heldCopy][axis]);
  } else apply(square, begun);
  drawMap();
  return begun;
}

function squareUnder({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
  return within([Math.floor(x), Math.floor(y)]);
}

const within = (square) => square.map((length, axis) => Math.max(0, Math.min(mapSize()[axis] - 1, length)));

function press(event) {
  if (event.button !== 0) return;
  // Drawing again replaces whatever is under a finger, and its events would go with it.
  surface.setPointerCapture(event.pointerId);
  stroke = act(squareUnder(event));
}

function drag(event) {
  if (!event.buttons) stroke = null;
  if (!stroke || sameSquare(cursor, squareUnder(event))) return;
  apply((cursor = squareUnder(event)), stroke);
}

function key(event) {
  const step = STEPS[event.key];
  if (step) cursor = within([cursor[0] + step[0], cursor[1] + step[1]]);
  else if (event.key === "Enter" || event.key === " ") keyStroke = act(cursor);
  else return;
  if (step && !event.shiftKey) keyStroke = null;
  if (step && keyStroke && isHeld(FOG)) applyFog(cursor, keyStroke);
  event.preventDefault();
  drawMap();
  status.textContent = `${squareName(cursor)}: ${markerOn(cursor)?.name ?? (isWall(cursor) ? "wall" : "free")}${isFog(cursor) ? ", under fog" : ""}. ${status.textContent}`;
}

const BODIES = {
  goal: () => svg("path", { class: "goal", d: "M0-.46l.46 .46l-.46 .46l-.46-.46z" }),
  object: () => svg("rect", { class: "object", x: -0.3, y: -0.3, width: 0.6, height: 0.6, rx: 0.1 }),
  spot: () => svg("circle", { class: "spot", r: 0.42 }),
};

function token({ path, name, kind, hidden, ids, span, portrait }, [x, y], copy) {
  const body = BODIES[kind]?.() ?? [svg("circle", { class: kind, r: 0.43 }), svg("text", { y: 0.13 }, preview.initialsOf(path, ids[copy]))];
  const face = portrait && svg("image", { href: pictureUrl(portrait, true), x: -0.37, y: -0.37, width: 0.74, height: 0.74 });
  return svg("g", { class: `token ${hidden ? "unseen" : ""}`, transform: `translate(${x + span / 2} ${y + span / 2})${span > 1 ? ` scale(${span})` : ""}` },
    svg("title", {}, name), isHeld(path) && svg("circle", { class: "ring", r: 0.54 }), body, face);
}

function tool(path, ...content) {
  function onclick() {
    [held, heldCopy] = [isHeld(path) ? null : path, null];
    drawMap();
    document.getElementById(id).focus();
  }
  const id = `tool-${path.join("-")}`;
  return el("button.button.small", { id, "aria-pressed": String(isHeld(path)), onclick }, content);
}

export function drawMap() {
  const size = mapSize();
  surface.hidden = palette.hidden = status.hidden = !size;
  if (!size) return;
  const [width, height] = size;
  const all = markers();
  const lines = (count, draw) => Array.from({ length: count + 1 }, (_, index) => draw(index)).join("");
  picture.setAttribute("viewBox", `-0.7 -0.6 ${width + 0.8} ${height + 0.7}`);
  update(picture, pictureLayer(size),
    svg("path", { class: "lattice", d: lines(width, (x) => `M${x} 0v${height}`) + lines(height, (y) => `M0 ${y}h${width}`) }),
    Array.from({ length: width }, (_, x) => svg("text", { class: "ruler", x: x + 0.5, y: -0.18 }, columnName(x))),
    Array.from({ length: height }, (_, y) => svg("text", { class: "ruler", x: -0.35, y: y + 0.62 }, y + 1)),
    svg("path", { class: "wall", d: outline(walls()) }),
    svg("path", { class: "fog", d: outline(fogged(size)) }),
    all.map((marker) => marker.squares.map((square, copy) => token(marker, square, copy))),
    svg("rect", { class: "cursor", x: cursor[0], y: cursor[1], width: 1, height: 1 }));
  update(palette, tool(WALLS, el("span.swatch.of-wall", {}), "Walls"), tool(FOG, el("span.swatch.of-fog", {}), "Fog"),
    isHeld(FOG) && [["Cover it all", ["all"]], ["Clear it all", undefined]].map(([label, fog]) => el("button.button.small.quiet", { onclick: () => draft.type(FOG, fog) }, label)),
    all.map(({ path, name, kind }) => tool(path, el(`span.swatch.of-${kind}`, {}), name)),
    draft.list(WALLS).some(isOffTheMap) && el("button.button.small.danger", { onclick: () => draft.change(trimWalls) }, "Clear the walls that are off the map"));
  const name = all.find((marker) => isHeld(marker.path))?.name;
  const placing = name ? `Click a square for “${name}”, or drag any token.` : "Drag a token to move it.";
  status.textContent = isHeld(WALLS) ? "Click or drag to build walls, and on a wall to clear it." : isHeld(FOG) ? FOG_HINT : placing;
}

/** The same elements, wherever the map is shown. */
export const smallMap = [surface, status];
export const largeMap = [palette, surface, status];

/** Takes up the one thing under a path that has a place, if there is just one. */
function holdAt(path) {
  const own = markers().filter((marker) => path.length && startsWith(marker.path, path));
  [held, heldCopy] = [own.length === 1 ? own[0].path : null, null];
  cursor = (own.length === 1 && own[0].squares[0]) || cursor;
}

selection.addEventListener("select", () => holdAt(selection.path));

// On a page that lists things, such as objects, it is the one that is being edited.
document.getElementById("editor").addEventListener("focusin", ({ target }) => {
  const entry = selection.path.length === 1 && target.closest(".entry");
  if (!entry || !mapSize()) return;
  holdAt(JSON.parse(entry.dataset.path));
  drawMap();
});
