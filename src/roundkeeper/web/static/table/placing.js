// The GM moves a token by dragging it, or by choosing Move and then a square.

import { squareName } from "../site/words.js";
import { light, pointAt, squareAt } from "./board.js";
import { showChoice } from "./choosing.js";
import { attempt, edit } from "./commands.js";
import { on, one, showPane, toast } from "./page.js";

const LEAST_DRAG = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const move = (who, square) => attempt(() => edit({ kind: "move", who, square }));
const squareOf = (token) => token.getAttribute("transform").match(/\d+/g).map((units) => Math.floor(units / 10));

function put(token, x, y) {
  token.toggleAttribute("data-ui-dragged", true);
  token.style.setProperty("transform", `translate(${x}px, ${y}px)`);
}

async function drop(token, square) {
  if (square && String(square) !== String(squareOf(token))) await move(token.dataset.token, square);
  token.toggleAttribute("data-ui-dragged", false);
  token.style.removeProperty("transform");
}

on("pointerdown", ".token", (token, start) => {
  if (start.button) return;
  const gesture = new AbortController();
  const listen = (type, listener) => document.addEventListener(type, listener, { signal: gesture.signal });
  // A large token is held by whichever of its squares was pressed.
  const held = (token.dataset.span && squareAt(start)?.map((at, axis) => at - squareOf(token)[axis])) || [0, 0];
  const last = ["width", "height"].map((side) => one("#board").dataset[side] - (token.dataset.span ?? 1));
  let isDragged = false;
  listen("pointermove", (event) => {
    isDragged ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > LEAST_DRAG;
    if (isDragged) put(token, pointAt(event).x - 10 * held[0], pointAt(event).y - 10 * held[1]);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    listen(type, (event) => {
      gesture.abort();
      if (!isDragged) return;
      // The click that ends a drag is no tap on the token.
      document.addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(50) });
      drop(token, type === "pointerup" ? squareAt(event)?.map((at, axis) => Math.max(0, Math.min(at - held[axis], last[axis]))) : null);
    });
  }
});

on("click", "[data-place]", (button) => {
  const { place, name } = button.dataset;
  const token = document.getElementById(`token-${place}`);
  const placing = new AbortController();
  const options = { capture: true, signal: placing.signal };
  let square = squareOf(token);

  function finish(event, chosen) {
    event.preventDefault();
    event.stopPropagation();
    placing.abort();
    toast("");
    showChoice();
    drop(token, chosen);
  }

  function press(event) {
    if (event.key === "Escape" || event.key === "Enter") return finish(event, event.key === "Enter" ? square : null);
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    square = square.map((at, axis) => Math.max(0, at + ARROWS[event.key][axis]));
    put(token, square[0] * 10 + 5, square[1] * 10 + 5);
    toast(`${name} to ${squareName(square)}? Press Enter.`, { lasts: 0 });
  }

  button.closest("dialog").close();
  showPane("board");
  light("anywhere");
  toast(`Tap a square for ${name}, or use the arrow keys.`, { lasts: 0 });
  one("#board").focus();
  document.addEventListener("keydown", press, options);
  document.addEventListener("click", (event) => finish(event, event.target.closest("#board") && squareAt(event)), options);
});
