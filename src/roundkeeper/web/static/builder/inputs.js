// The controls for single values. An empty one leaves its key out, so that the game's default applies.

import { el } from "../site/dom.js";
import { readSquare, squareName } from "../site/words.js";
import { draft, isMapping } from "./draft.js";
import { openPicker } from "./picker.js";
import { positionOf, squareOf } from "./squares.js";
import { inWords } from "./wording.js";

/** Each name on offer with its meaning: the game's own, and those that the draft defines. */
function choicesOf(shape) {
  const own = shape.choices_from.flatMap((place) => {
    const defined = draft.get(place.split(".")) ?? [];
    return isMapping(defined) ? Object.keys(defined) : [defined].flat().map((one) => one?.name).filter(Boolean);
  });
  return [...own.filter((name) => !Object.hasOwn(shape.choices, name)).map((name) => [name, "Your own."]), ...Object.entries(shape.choices)];
}

export const offersChoices = (shape) => shape.choices_from.length > 0 || Object.keys(shape.choices).length > 0;

/** Offers a shape's names, or whatever is typed. */
export function pickName(title, shape, take) {
  openPicker(title, choicesOf(shape).map(([name, text]) => ({ name, text, pick: () => take(name) })), { own: take });
}

/** Dice and formulas may be as long as any text, but never are. */
export const isProse = (key, shape) => shape.long && ["notes", "text", "description"].includes(key);

const shown = (value) => (typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? ""));

/** A list's entry cannot be left out, so it stays as empty text. */
const store = (path, value) => draft.type(path, value === "" && typeof path.at(-1) !== "number" ? undefined : value);

/** What is no whole number is stored as it was typed, so that the server can say what is wrong with it. */
const asNumber = (text) => (/^[+-]?\d{1,9}$/.test(text.trim()) ? Number(text) : text.trim());

function text(shape, path, fallback, attributes) {
  const input = el(isProse(path.at(-1), shape) ? "textarea" : "input", {
    ...attributes, placeholder: shown(fallback), autocomplete: "off", oninput: () => store(path, input.value),
  });
  input.value = shown(draft.get(path));
  // A list's entries were picked as they were added.
  if (!offersChoices(shape) || typeof path.at(-1) === "number") return input;

  function take(name) {
    store(path, (input.value = name));
    input.focus();
  }
  const onclick = () => pickName("Pick one", shape, take);
  return el("span.offering", {}, input, el("button", { "aria-label": "Pick from a list", title: "Pick from a list", onclick }, "▾"));
}

function select(options, path, fallback, attributes, read = String) {
  const value = shown(draft.get(path) ?? fallback);
  const all = [...(fallback == null && !(attributes.required && value) ? [["", attributes.required ? "Choose…" : "Default"]] : []), ...options];
  if (!all.some(([key]) => key === value)) all.push([value, value]);
  const input = el("select", { ...attributes, onchange: () => store(path, input.value && read(input.value)) },
    all.map(([key, label]) => el("option", { value: key, selected: key === value }, label)));
  return input;
}

function number(shape, path, fallback, attributes) {
  const named = choicesOf(shape).filter(([key]) => key >= (shape.low ?? key) && key <= (shape.high ?? key));
  if (named.length) return select(named.map(([key, label]) => [key, label || key]), path, fallback, attributes, Number);
  const input = el("input", {
    ...attributes, inputmode: shape.low === null || shape.low < 0 ? "text" : "numeric", placeholder: shown(fallback), autocomplete: "off",
    value: shown(draft.get(path)), oninput: () => store(path, asNumber(input.value)), onkeydown: nudgeByKey,
  });

  function nudge(step) {
    const present = Number.parseInt(input.value || fallback, 10);
    const next = Number.isNaN(present) ? Math.max(step, 0) : present + step * (shape.step ?? 1);
    input.value = Math.min(shape.high ?? Infinity, Math.max(shape.low ?? -Infinity, next));
    store(path, Number(input.value));
  }

  function nudgeByKey(event) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    nudge(step);
  }

  // The arrow keys do the same, so these are no stops for the Tab key.
  const button = (step, sign) => el("button", { tabindex: -1, "data-repeats": true, "aria-hidden": "true", onclick: () => nudge(step) }, sign);
  return el("span.stepper", {}, button(-1, "−"), input, button(1, "+"));
}

function flag(shape, path, fallback, attributes) {
  if (fallback == null) return select([["true", "Yes"], ["false", "No"]], path, fallback, attributes, (word) => word === "true");
  const input = el("input", {
    ...attributes, type: "checkbox", checked: draft.get(path) ?? fallback,
    onchange: () => draft.type(path, input.checked === fallback ? undefined : input.checked),
  });
  return input;
}

function choice(shape, path, fallback, attributes) {
  return select(choicesOf(shape).map(([key]) => [key, shape.names?.[key] ?? inWords(key)]), path, fallback, attributes);
}

function position(shape, path, fallback, attributes) {
  const square = squareOf(draft.get(path));
  const input = el("input", {
    ...attributes, autocomplete: "off", value: square ? squareName(square) : shown(draft.get(path)),
    oninput: () => store(path, readSquare(input.value) ? positionOf(readSquare(input.value)) : input.value.trim()),
  });
  return input;
}

export const INPUTS = { text, number, flag, choice, position };
