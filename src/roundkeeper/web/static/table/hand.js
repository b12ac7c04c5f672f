// The GM picks several on the board or the cards, and gives copies one order.

import { counted } from "../site/words.js";
import { all, on, one } from "./page.js";
import { openPanel } from "./panels.js";

const PIECE = ".token.combatant, .figure, .who";
const bar = one("#picked");
const picked = new Set();
/** The kinds whose copies were last ordered together. */
const together = new Set();

const idOf = (piece) => piece.dataset.token ?? piece.dataset.who;

function show() {
  const cards = new Map(all(".who").map((card) => [idOf(card), card]));
  for (const id of picked) if (!cards.has(id)) picked.delete(id);
  for (const piece of all(PIECE)) piece.toggleAttribute("data-ui-picked", picked.has(idOf(piece)));
  for (const [id, card] of cards) one(".who-name", card).ariaPressed = bar.hidden ? null : picked.has(id);
  const [who = "", ...others] = picked;
  one("form", bar).dataset.body = JSON.stringify({ edit: { who, others } });
  for (const button of all("[data-kind], [data-more]", bar)) button.disabled = !who;
  const status = who ? `${counted(picked.size, "combatant")} picked` : "Tap tokens or cards";
  if (one("p", bar).textContent !== status) one("p", bar).textContent = status;
  one(".tool[data-several]").ariaPressed = !bar.hidden;
  for (const box of all("[name=together]")) box.checked = together.has(box.value);
}

function setPicking(isOn) {
  if (bar.contains(document.activeElement)) one(".tool[data-several]").focus();
  bar.hidden = !isOn;
  picked.clear();
  show();
}

// Before anything else takes the tap for a target, or opens a sheet.
document.addEventListener("click", (event) => {
  const piece = event.target.closest(PIECE);
  if (!piece || (bar.hidden && !(event.shiftKey || event.ctrlKey || event.metaKey))) return;
  event.stopImmediatePropagation();
  bar.hidden = false;
  if (!picked.delete(idOf(piece))) picked.add(idOf(piece));
  show();
}, true);

on("click", "[data-several]", (_, { detail: clicks }) => {
  setPicking(bar.hidden);
  if (!bar.hidden && !clicks) one(".others .who-name")?.focus();
});
// Before the turn's actions take the digit.
document.addEventListener("keydown", (event) => {
  if (!picked.size || !/^\d$/.test(event.key) || event.target.matches("input, textarea, select") || one("dialog[open]")) return;
  event.stopPropagation();
  one("[type=number]", bar).focus();
}, true);
on("click", "[data-more]", () => openPanel("several", { who: [...picked].join(" ") }));
on("click", "[data-picks]", ({ dataset: { picks } }) => {
  picked.clear();
  for (const card of all(`#${picks} .who:not(.unseen, .fallen)`)) picked.add(idOf(card));
  show();
});
on("click", "[data-kind]", (button) => (button.form.elements["edit.kind"].value = button.dataset.kind));
on("focusin", ".deed.health [type=number]", (input) => input.select());
on("change", "[name=together]", (box) => together[box.checked ? "add" : "delete"](box.value));
document.addEventListener("keydown", ({ key }) => key === "Escape" && !bar.hidden && !one("dialog[open]") && setPicking(false));
document.addEventListener("table:update", show);
show();
