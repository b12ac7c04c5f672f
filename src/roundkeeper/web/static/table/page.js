// What every script of a fight page needs: its addresses, listening, and telling the user things.

import { stepPool } from "./pools.js";
import { el } from "../site/dom.js";

export const fightPath = `/fights/${document.body.dataset.fight}`;
export const apiPath = `/api${fightPath}`;
export const isGm = document.body.classList.contains("gm");

// Looking inside an element that is missing finds nothing.
const rootOf = (within) => (within.length ? within[0] : document);
export const one = (selector, ...within) => rootOf(within)?.querySelector(selector) ?? null;
export const all = (selector, ...within) => [...(rootOf(within)?.querySelectorAll(selector) ?? [])];
export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
export const isShown = (element) => element.getClientRects().length > 0;

/** Listens on the document, since the elements themselves come and go. */
export function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(element, event);
  });
}

let toastTimer = 0;

export function toast(message, { tone = "", rule = "", lasts = 5000 } = {}) {
  const element = one("#toast");
  element.className = tone;
  element.textContent = message;
  if (rule) element.append(el("button.cite", { "aria-label": `Rule ${rule}`, "data-rule": rule }, rule));
  clearTimeout(toastTimer);
  if (lasts) toastTimer = setTimeout(() => element.replaceChildren(), lasts);
}

/** Shows a refusal where the user is looking: in the open dialog, if there is one. */
export function complain(error) {
  if (error.name === "AbortError") return;
  if (!error.kind) throw error;
  const dialog = all("dialog[open]").at(-1);
  if (!dialog) return toast(error.message, { tone: "bad", rule: error.rule, lasts: 8000 });
  clearComplaints();
  dialog.append(el("p.notice.bad", { role: "alert" }, error.message));
}

export function clearComplaints() {
  for (const notice of all("dialog > .notice.bad")) notice.remove();
  one("#toast.bad")?.replaceChildren();
}

on("click", "#toast", (element) => element.replaceChildren());

on("click", "[data-step]", (button) => {
  const input = one("input", button.parentElement);
  const before = input.value;
  if ("pool" in input.dataset) stepPool(input, Number(button.dataset.step));
  else input.stepUp(Number(button.dataset.step));
  if (input.value === before) return;
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
});

export function showPane(pane) {
  document.body.dataset.pane = pane;
  for (const button of all(".panes [data-pane]")) button.setAttribute("aria-pressed", button.dataset.pane === pane);
}

on("click", ".panes [data-pane]", (button) => showPane(button.dataset.pane));
on("click", "#dock .prompt", () => showPane("board"));

// Any element with data-hotkey is clicked by that key, while it is in sight and nobody is typing.
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (isTyping || event.altKey || event.defaultPrevented || one("dialog[open]")) return;
  let key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    if (event.shiftKey) key = "y";
  }
  // Targets come after their actions, and so win a digit that both have.
  const keyed = all(`[data-hotkey="${CSS.escape(key)}"]`);
  // A narrow screen leaves out some tools, and keeps the command line in another pane.
  const target = keyed.findLast(isShown) ?? keyed.find((element) => element.closest("#console, .tools"));
  if (!target || (event.repeat && target.closest(".question"))) return;
  event.preventDefault();
  if (!isShown(target) && target.matches("#console label")) showPane("log");
  target.click();
});
