// The dialogs for a map's picture, which is lined up with the grid by dragging, and for a backdrop.
// A frame is [left, top, width, height], in squares.

import { choosePicture, pictureUrl } from "../pictures.js";
import { dialog, tryWithin } from "./dialogs.js";
import { el, svg } from "./dom.js";

const LABELS = ["Left", "Top", "Squares across", "Squares down"];
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, -1], ArrowDown: [1, 1] };
const HINTS = {
  move: "Drag a corner of one of the picture’s squares onto a crossing of the grid. It is pinned there.",
  stretch: "Drag a corner that is far from the pin onto its own crossing. The pin stays put.",
};
const [SMALLEST, FARTHEST] = [0.1, 2000];
const NUDGE = 0.02;
/** In pixels: how near to a crossing a drag must end to land on it, and how far from the pin it must begin to stretch. */
const [SNAP, LEVER] = [7, 30];

const bounded = (frame) => frame.map((length, index) => Number(Math.min(FARTHEST, Math.max(index < 2 ? -FARTHEST : SMALLEST, length)).toFixed(3)));

/** Over the whole map, and undistorted unless it is all but the map's own shape. */
function fitted({ width, height }, size) {
  const scales = [size[0] / width, size[1] / height];
  const scale = Math.max(...scales);
  return bounded(scale / Math.min(...scales) < 1.03 ? [0, 0, ...size] : [0, 0, width * scale, height * scale]);
}

function stretched(frame, pin, factors) {
  return [0, 1].map((axis) => pin[axis] + (frame[axis] - pin[axis]) * factors[axis]).concat(frame[2] * factors[0], frame[3] * factors[1]);
}

/** `take` is given another upload. Resolves to what `result` gives, to no picture, or to null if it is cancelled. */
function ask(selector, title, content, take, result) {
  const another = el("button.button", { onclick: () => tryWithin(box, async () => [await choosePicture(another)].filter(Boolean).forEach(take)) }, "Change…");
  const closer = (kind, answer, label) => el(`button.button${kind}`, { onclick: () => box.close(answer) }, label);
  const box = dialog(selector, title, el("div.stack.tight", {}, content, el("div.trouble", { role: "alert" })),
    el("footer", {}, another, closer(".quiet.danger", "remove", "Remove"), closer("", "", "Cancel"), closer(".primary", "use", "Use it")));
  return new Promise((resolve) => box.addEventListener("close", () => resolve({ use: result(), remove: { picture: "", frame: null } }[box.returnValue] ?? null)));
}

/** Resolves to `{picture}`, or to null if nothing is to change. */
export async function chooseBackdrop(button, picture) {
  if (!picture) return choosePicture(button);
  const shown = el("span.likeness.wide", { "data-picture": picture });
  return ask("dialog.lining.backdrop", "The backdrop", shown, (upload) => (shown.dataset.picture = upload.picture), () => ({ picture: shown.dataset.picture }));
}

/** Resolves to `{picture, frame}`, or to null if nothing is to change. With no picture yet, it asks for one first. */
export async function lineUp(button, { picture, frame, size, walls }) {
  const [width, height] = size;
  const margin = Math.max(width, height) * 0.05;
  const lattice = [...Array(width + 1).keys()].map((x) => `M${x} 0v${height}`).join("") + [...Array(height + 1).keys()].map((y) => `M0 ${y}h${width}`).join("");
  const image = svg("image", { preserveAspectRatio: "none" });
  const marker = svg("circle", { class: "pin", r: margin / 6 });
  const canvas = svg("svg", { viewBox: `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`, "aria-hidden": "true" }, image,
    svg("path", { class: "beyond", d: `M${-FARTHEST} ${-FARTHEST}H${FARTHEST}V${FARTHEST}H${-FARTHEST}zM0 0h${width}v${height}H0z` }),
    svg("path", { class: "blocked", d: walls.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("") }),
    svg("path", { class: "casing", d: lattice }), svg("path", { class: "lines", d: lattice }), marker);
  const easel = el("div.easel", {
    tabindex: 0, role: "application", "aria-label": "The picture under the grid. The arrow keys move or stretch it; with Shift, ten times as far.",
    onpointerdown: press, onpointermove: drag, onpointerup: release, onpointercancel: () => (grip = null), onkeydown: key,
  }, canvas);
  easel.style.setProperty("--tall", `${(90 * (height + 2 * margin)) / (width + 2 * margin)}vw`);
  const hint = el("p.hint", { role: "status" });
  const modes = [["move", "1. Move"], ["stretch", "2. Stretch"]].map(([value, label]) => el("button.button.small", { value, onclick: () => draw((mode = value)) }, label));
  const numbers = LABELS.map((_, index) => el("input", { type: "number", step: "any", oninput: ({ target }) => target.value && setFrame(frame.map((old, at) => (at === index ? Number(target.value) : old))) }));
  const zoom = el("input", { type: "range", min: 1, max: 5, step: 0.5, value: 1, oninput: () => easel.style.setProperty("--zoom", zoom.value) });
  let [mode, pin, grip] = ["move", [0, 0], null];

  function draw() {
    for (const [index, name] of ["x", "y", "width", "height"].entries()) image.setAttribute(name, frame[index]);
    for (const [index, input] of numbers.entries()) if (input !== document.activeElement) input.value = frame[index];
    for (const one of modes) one.setAttribute("aria-pressed", one.value === mode);
    ["cx", "cy"].forEach((name, axis) => marker.setAttribute(name, pin[axis]));
    easel.classList.toggle("stretching", mode === "stretch");
    if (hint.textContent !== HINTS[mode]) hint.textContent = HINTS[mode];
  }

  function setFrame(next) {
    frame = bounded(next);
    draw();
  }

  function take(upload) {
    image.setAttribute("href", pictureUrl((picture = upload.picture)));
    setFrame(fitted(upload, size));
  }

  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM().inverse());
    return [x, y];
  }

  const inPixels = (length) => Math.abs(length) * canvas.getScreenCTM().a;

  function press(event) {
    if (event.button || !canvas.contains(event.target)) return;
    easel.setPointerCapture(event.pointerId);
    grip = { from: pointOf(event), frame };
  }

  /** Brings the point that was gripped to another. Along an axis with no leverage, it keeps its shape. */
  function pull(to) {
    const { from, frame: [left, top, ...extent] } = grip;
    if (mode === "move") return setFrame([left + to[0] - from[0], top + to[1] - from[1], ...extent]);
    const [across, down] = pin.map((at, axis) => inPixels(from[axis] - at) > LEVER && Math.max(0.05, (to[axis] - at) / (from[axis] - at)));
    setFrame(stretched(grip.frame, pin, [across || down || 1, down || across || 1]));
  }

  function drag(event) {
    if (grip) pull(pointOf(event));
  }

  function release(event) {
    if (!grip) return;
    const to = pointOf(event);
    const lands = to.every((at) => inPixels(at - Math.round(at)) < SNAP);
    pull(lands ? to.map(Math.round) : to);
    if (lands && mode === "move") [pin, mode] = [to.map(Math.round), "stretch"];
    grip = null;
    draw();
  }

  function key(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [axis, sign] = ARROWS[event.key];
    const step = sign * NUDGE * (event.shiftKey ? 10 : 1);
    const moved = frame.map((length, index) => (index === axis ? length + step : length));
    setFrame(mode === "move" ? moved : stretched(frame, pin, [0, 1].map((one) => (one === axis ? 1 + step / frame[2 + axis] : 1))));
  }

  if (picture) {
    image.setAttribute("href", pictureUrl(picture));
    setFrame(frame ?? [0, 0, ...size]);
  } else {
    const upload = await choosePicture(button);
    if (!upload) return null;
    take(upload);
  }
  const content = [
    el("div.row", {}, el("div.row.tight", { role: "group", "aria-label": "What dragging does" }, modes), hint), easel,
    el("div.row.bottom.spread", {},
      el("div.numbers", {}, numbers.map((input, index) => el("label.field", {}, el("span", {}, LABELS[index]), input))),
      el("div.row", {}, el("label.check.small", {}, "Zoom", zoom), el("button.button.small", { onclick: () => setFrame([0, 0, ...size]) }, "Fill the map"))),
  ];
  return ask("dialog.lining", "Line the picture up", content, take, () => ({ picture, frame }));
}
