// Real dice: the keypad, or the keyboard, fills one slot after another. A lone die needs only its key.
// Where a highest face adds a die, it opens one more slot.

import { answer } from "./commands.js";
import { all, on, one, toast } from "./page.js";

/** Time to erase a last die that was mistapped. */
const SECOND_THOUGHTS = 700;
let sendingSoon = 0;

const IN_USE = ".slot:is(:not(.added), [data-ui-owed])";

const slotsOf = (element) => all(IN_USE, element.closest("form"));
const sidesOf = (slot) => Number(slot.closest("[data-sides]").dataset.sides);

function openAddedSlots(group) {
  let owed = 0;
  for (const slot of all(".slot", group)) {
    if (slot.matches(".added")) {
      if (slot.toggleAttribute("data-ui-owed", owed > 0)) owed -= 1;
      else slot.value = "";
    }
    if (Number(slot.value) === sidesOf(slot)) owed += 1;
  }
}

function pointTo(form, next) {
  for (const slot of all(".slot", form)) slot.toggleAttribute("data-ui-next", slot === next);
  for (const key of all("[data-face]", form)) key.disabled = Boolean(next) && Number(key.dataset.face) > sidesOf(next);
}

export function showKeypad(question) {
  const form = one(".real-dice", question);
  if (form) pointTo(form, one("[data-ui-next]", form) ?? slotsOf(form).find((slot) => !slot.value));
}

/** Gives the next empty slot, if there is one. */
function moveOn(from) {
  openAddedSlots(from.closest("[data-throw]"));
  const slots = slotsOf(from);
  const at = slots.indexOf(from);
  const next = [...slots.slice(at + 1), ...slots.slice(0, at)].find((slot) => !slot.value);
  pointTo(from.form, next);
  return next;
}

function erase(form) {
  clearTimeout(sendingSoon);
  const slots = slotsOf(form);
  const next = one("[data-ui-next]", form);
  const last = slots.slice(0, next ? slots.indexOf(next) + 1 : undefined).findLast((slot) => slot.value);
  if (!last) return null;
  last.value = "";
  openAddedSlots(last.closest("[data-throw]"));
  pointTo(form, last);
  return last;
}

function send(form, diceOf) {
  clearTimeout(sendingSoon);
  const narration = one("[name=narration]", form.closest(".question"))?.value ?? "";
  const replies = all("[data-throw]", form)
    .map((group) => [group.dataset.throw, { dice: diceOf(group), narration }])
    .filter(([, reply]) => reply.dice !== null);
  if (replies.length) answer(form.closest(".question"), Object.fromEntries(replies));
  else toast("Give every die of a roll first.");
}

/** Added dice that are left out are asked for, if they turn out to be needed. */
function facesOf(group) {
  const isGiven = all(".slot:not(.added)", group).every((slot) => slot.value.trim());
  return isGiven ? all(IN_USE, group).map((slot) => slot.value.trim()).filter(Boolean).join(" ") : null;
}

const isHalfGiven = (group) => !facesOf(group) && all(".slot", group).some((slot) => slot.value);

function sendFaces(form, otherwise) {
  if (all("[data-throw]", form).some(isHalfGiven)) toast("Give every die of a roll first.");
  else send(form, (group) => facesOf(group) ?? otherwise);
}

on("click", "[data-face]", ({ form, dataset: { face } }) => {
  if (!face) return erase(form);
  const isLone = form.matches(".lone");
  const slot = one("[data-ui-next]", form) ?? (isLone ? slotsOf(form).at(-1) : null);
  if (!slot) return;
  slot.value = face;
  if (moveOn(slot) || all("[data-throw]", form).length > 1) return;
  if (isLone) sendFaces(form, null);
  else sendingSoon = setTimeout(() => form.isConnected && sendFaces(form, null), SECOND_THOUGHTS);
});

function giveEachDie(form) {
  form.toggleAttribute("data-ui-each", true);
  one("[data-ui-next]", form)?.focus();
}

on("click", "[data-each-die]", ({ form }) => giveEachDie(form));

on("restored", ".slot", (slot) => {
  slot.form.toggleAttribute("data-ui-each", true);
  moveOn(slot);
});

on("focusin", ".slot", (slot) => {
  clearTimeout(sendingSoon);
  pointTo(slot.form, slot);
  slot.select();
});

function advance(slot) {
  (moveOn(slot) ?? one("[data-send-dice]", slot.form)).focus();
}

on("input", ".slot", (slot) => {
  const typed = slot.value.normalize("NFKC").match(sidesOf(slot) === 10 ? /10|\d/g : /\d+/g) ?? [];
  slot.value = "";
  // A pasted line fills several slots. A ten-sided die shows its ten as 0.
  for (const [index, digits] of typed.entries()) {
    const into = document.activeElement;
    if (!into.matches(".slot")) break;
    into.value = Number(digits) || (sidesOf(into) === 10 ? 10 : "");
    const mayGoOn = index === typed.length - 1 && into.value * 10 <= sidesOf(into);
    if (into.value && !mayGoOn) advance(into);
  }
});

on("keydown", ".slot", (slot, event) => {
  if (event.key === "Backspace" && !slot.value) erase(slot.form)?.focus();
  else if (event.key === " " || event.key === ",") slot.value && advance(slot);
  // Letters are shortcuts here, as anywhere else.
  else if (/^[a-z?]$/i.test(event.key)) return slot.closest(".answers").focus();
  else return;
  event.preventDefault();
});

// A digit goes to the next slot, wherever the focus was.
document.addEventListener("keydown", (event) => {
  const slot = one(".question[data-ui-shown] [data-ui-next]");
  if (slot && /^\d$/.test(event.key) && !event.target.matches("input, textarea, select") && !one("dialog[open]")) giveEachDie(slot.form);
});

on("submit", ".real-dice", (form, event) => {
  event.preventDefault();
  const result = form.elements.result?.value.trim();
  if (result) send(form, () => result);
  else sendFaces(form, null);
});
on("click", "[data-roll-rest]", ({ form }) => sendFaces(form, ""));
on("click", "[data-result]", ({ form, dataset }) => send(form, () => dataset.result));
