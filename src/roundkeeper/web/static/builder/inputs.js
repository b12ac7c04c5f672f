// The controls for single values. An empty one leaves its key out, and shows what then applies.

import { choosePicture, uploadPicture } from "../pictures.js";
import { showingErrors } from "../site/dialogs.js";
import { el, update } from "../site/dom.js";
import { readSquare, squareName } from "../site/words.js";
import { draft, isMapping, pathKey } from "./draft.js";
import { openPicker } from "./picker.js";
import { preview } from "./preview.js";
import { usesOf } from "./references.js";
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
export function pickName(title, shape, take, more = []) {
  const choices = choicesOf(shape);
  openPicker(title, [...choices, ...more.filter(([name]) => !choices.some(([other]) => other === name))].map(([name, text]) => ({ name, text, pick: () => take(name) })), { own: take });
}

/** Dice and formulas may be as long as any text, but never are. */
export const isProse = (key, shape) => shape.long && ["notes", "text", "description"].includes(key);

const shown = (value) => (typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? ""));

/** A list's entry cannot be left out, so it stays as empty text. */
const store = (path, value) => draft.type(path, value === "" && typeof path.at(-1) !== "number" ? undefined : value);

/** What is no whole number is stored as it was typed, so that the server can say what is wrong with it. */
const asNumber = (text) => (/^[+-]?\d{1,9}$/.test(text.trim()) ? Number(text) : text.trim());

/** Has an element show something now, and again whenever what is inherited may have changed. */
export function following(element, show) {
  element.toggleAttribute("data-follows", true);
  element.addEventListener("follow", show);
  show();
  return element;
}

preview.addEventListener("update", () => document.querySelectorAll("[data-follows]").forEach((element) => element.dispatchEvent(new Event("follow"))));

/** An entry of a list cannot be blank, so it has its value even where the list is inherited. */
const valueAt = (path) => (typeof path.at(-1) === "number" ? draft.list(path.slice(0, -1))[path.at(-1)] : draft.get(path));

const usualAt = (path, fallback) => draft.inherited(path) ?? fallback;

/** Giving one field of a group may give the others what they had inherited. */
const showingUsual = (input, path, fallback) => following(input, () => {
  const usual = usualAt(path, fallback);
  input.placeholder = usual === true ? "yes" : shown(usual);
  if (!input.value && input !== document.activeElement) input.value = shown(valueAt(path));
});

/** Stores the name of a list's entry, in whatever names it too. They are found once, since it passes through other names. */
function renamer(path) {
  let uses = null;
  return (name) => draft.change(() => {
    uses ??= draft.get(path) ? usesOf(draft.data, path.slice(0, -2).join("."), draft.get(path)) : [];
    draft.write(path, name || undefined);
    if (name.trim()) for (const rename of uses) rename(name.trim());
  }, { redraw: false, burst: pathKey(path) });
}

function text(shape, path, fallback, attributes) {
  const keep = path.at(-1) === "name" && typeof path.at(-2) === "number" ? renamer(path) : (value) => store(path, value);
  const input = el(isProse(path.at(-1), shape) ? "textarea" : "input", { ...attributes, autocomplete: "off", oninput: () => keep(input.value) });
  showingUsual(input, path, fallback);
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
  const input = el("select", { ...attributes, onchange: () => store(path, input.value && read(input.value)) });
  return following(input, () => {
    const inherited = draft.inherited(path);
    const mayBeBlank = fallback == null || inherited !== undefined;
    const value = shown(valueAt(path) ?? (mayBeBlank ? "" : fallback));
    const usual = options.find(([key]) => key === shown(inherited))?.[1];
    const blank = attributes.required ? "Choose…" : usual ? `${usual} (default)` : "Default";
    const all = [...(mayBeBlank && !(attributes.required && value) ? [["", blank]] : []), ...options];
    if (!all.some(([key]) => key === value)) all.push([value, value]);
    update(input, all.map(([key, label]) => el("option", { value: key }, label)));
    input.value = value;
  });
}

function number(shape, path, fallback, attributes) {
  const named = choicesOf(shape).filter(([key]) => key >= (shape.low ?? key) && key <= (shape.high ?? key));
  if (named.length) return select(named.map(([key, label]) => [key, label || key]), path, fallback, attributes, Number);
  const input = el("input", {
    ...attributes, inputmode: shape.low === null || shape.low < 0 ? "text" : "numeric", autocomplete: "off",
    oninput: () => store(path, asNumber(input.value)), onkeydown: nudgeByKey,
  });
  showingUsual(input, path, fallback);
  const bounded = (value) => Math.min(shape.high ?? Infinity, Math.max(shape.low ?? -Infinity, value));
  const first = bounded(1);
  let wasBlank = false;

  /** One that was blank is so again when it is stepped back. */
  async function nudge(step) {
    if (draft.get(path) === undefined) await preview.settled();
    if (!input.isConnected) return;
    wasBlank ||= draft.get(path) === undefined;
    const usual = usualAt(path, fallback);
    const present = Number.parseInt(draft.get(path) ?? usual, 10);
    const next = Number.isNaN(present) ? first : bounded(present + step * (shape.step ?? 1));
    const isBack = wasBlank && (usual == null ? step < 0 && !(present > first) : next === usual);
    input.value = isBack ? "" : next;
    store(path, isBack ? "" : next);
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

/** A file may also be dropped on it. */
function picture(shape, path, fallback, { id, "aria-describedby": described }) {
  const take = showingErrors("That picture cannot be used", async (upload) => [await upload].filter(Boolean).forEach((one) => draft.set(path, one.picture)));
  const [name, isPortrait] = [draft.get(path), path.at(-1) === "portrait"];
  const choose = el("button.button.small", { id, "aria-describedby": described, onclick: () => take(choosePicture(choose)) }, name ? "Change…" : "Choose a picture…");
  function ondrop(event) {
    event.preventDefault();
    if (event.dataTransfer.files.length) take(uploadPicture(event.dataTransfer.files[0]));
  }
  return el("div.row", { ondragover: (event) => event.preventDefault(), ondrop },
    name && el(isPortrait ? "span.likeness" : "span.likeness.wide", { [isPortrait ? "data-portrait" : "data-picture"]: name }), choose,
    name && el("button.button.small.quiet", { "aria-label": `Remove the ${path.at(-1)}`, onclick: () => draft.set(path, undefined) }, "Remove"));
}

export const INPUTS = { text, number, flag, choice, picture, position };
