// Keeps what a person has typed or chosen, and not yet sent, however its field is drawn again: by an update, by a
// script or by loading the page again. Forms need do nothing for it.
//
// A field is known by its name or label, and by the `data-key`s above it up to the nearest `id` or `data-about`.
// `data-about` names something that outlasts its id. Under `data-bound`, fields show a model that holds the input.

const FIELDS = "input:not([type=hidden], [type=file], [type=password], [readonly]), textarea:not([readonly]), select";
const STORE = `roundkeeper-typed ${location.pathname}`;

const sent = new WeakSet();
/** By select, since one forgets its value when its options are replaced. */
const picked = new WeakMap();
/** Words whose field has gone, in case it comes back; by key. */
const stranded = new Map();
let focused = null;

const fieldsIn = (node) => (node.matches?.(FIELDS) ? [node] : [...(node.querySelectorAll?.(FIELDS) ?? [])]);
const isSwitch = (field) => field.type === "checkbox" || field.type === "radio";
const isWords = (field) => ["text", "textarea"].includes(field.type) && !field.inputMode;
const valueOf = (field) => (isSwitch(field) ? field.checked : (picked.get(field) ?? field.value));

/** Whether a field holds something that would be lost with it. */
export function isTyped(field) {
  if (sent.has(field)) return false;
  if (field.matches("select")) return picked.has(field);
  return isSwitch(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

/** What is in an element's fields is spent by this work, unless it fails. */
export async function sending(element, work) {
  const fields = fieldsIn(element).filter((field) => !sent.has(field));
  for (const field of fields) sent.add(field);
  try {
    return await work();
  } catch (error) {
    // A menu that is a command by itself must go back to what is in force.
    if (!element.matches("select")) for (const field of fields) sent.delete(field);
    throw error;
  }
}

const nameOf = (field) => (field.name || field.getAttribute("aria-label") || field.closest("label")?.firstChild.textContent || field.type) + (isSwitch(field) ? field.value : "");

/** `parents` holds those of nodes that have been removed. Gives null for a field that is not ours to keep. */
function keyOf(field, parents) {
  const steps = [nameOf(field)];
  let isWhole = false;
  for (let node = field; node; node = node.parentElement ?? parents?.get(node)) {
    if (node.matches("[data-bound], dialog:not([open])")) return null;
    const name = node.dataset.about ?? (node.id.startsWith("made-") ? "" : node.id);
    if (!isWhole && (name || node.dataset.key)) steps.push(name || node.dataset.key);
    isWhole ||= Boolean(name);
  }
  return JSON.stringify(steps);
}

/** Each field with its key, where namesakes in one part of the page are told apart by their order. */
function keyed(fields, parents) {
  const seen = new Map();
  return fields.flatMap((field) => {
    const key = keyOf(field, parents);
    const mark = `${key} ${field.closest("[data-about]")?.parentElement?.closest("[id]")?.id}`;
    seen.set(mark, (seen.get(mark) ?? 0) + 1);
    return key ? [[`${key} ${seen.get(mark)}`, field]] : [];
  });
}

function fill(field, value) {
  if (isSwitch(field)) field.checked = value;
  else if (!field.matches("select")) field.value = value;
  else if ([...field.options].some((option) => option.value === value)) picked.set(field, (field.value = value));
}

/** Puts each value in the untouched field that has its key, and gives those fields by key. */
function restore(values) {
  const untouched = keyed(fieldsIn(document.body)).filter(([key, field]) => values.has(key) && !isTyped(field));
  const homes = new Map();
  for (const [key, field] of untouched) if (!homes.get(key)?.getClientRects().length) homes.set(key, field);
  for (const [key, field] of homes) {
    fill(field, values.get(key));
    field.dispatchEvent(new Event("restored", { bubbles: true }));
  }
  return homes;
}

function follow(records) {
  const parents = new Map(records.flatMap(({ target, removedNodes }) => [...removedNodes].map((node) => [node, target])));
  for (const select of new Set(records.map(({ target }) => target.closest?.("select")))) {
    if (select && isTyped(select)) fill(select, picked.get(select));
  }
  const gone = [...parents.keys()].filter((node) => !node.isConnected).flatMap(fieldsIn);
  const hasNew = stranded.size > 0 && records.some(({ addedNodes }) => [...addedNodes].some((node) => fieldsIn(node).length));
  if (!hasNew && !gone.some(isTyped)) return;
  const lost = new Map([...stranded, ...keyed(gone, parents).filter(([, field]) => isTyped(field))]);
  const homes = restore(new Map([...lost].map(([key, field]) => [key, valueOf(field)])));
  stranded.clear();
  for (const [key, field] of lost) {
    const home = homes.get(key);
    if (!home && isWords(field)) stranded.set(key, field);
    if (!home || field !== focused || document.activeElement !== document.body) continue;
    home.focus({ preventScroll: true });
    if (field.selectionStart != null) home.setSelectionRange(field.selectionStart, field.selectionEnd);
  }
}

const observer = new MutationObserver(follow);
observer.observe(document.body, { childList: true, subtree: true });

/** This happens by itself after any change; call it to have it done before the next line. */
export const keepTyping = () => follow(observer.takeRecords());

const listen = (type, listener) => window.addEventListener(type, listener, true);

listen("focusin", ({ target }) => (focused = target));
for (const type of ["input", "change"]) listen(type, ({ target }) => target.matches("select") && picked.set(target, target.value));
listen("input", ({ target }) => sent.delete(target));
listen("reset", ({ target }) => fieldsIn(target).forEach((field) => picked.delete(field)));

/** A browser that is set to keep nothing throws at any use of its storage. */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

window.addEventListener("pagehide", () => {
  const typed = keyed(fieldsIn(document.body)).filter(([, field]) => isWords(field) && isTyped(field));
  withStorage(() => sessionStorage.setItem(STORE, JSON.stringify(typed.map(([key, { value }]) => [key, value]))));
});

window.addEventListener("DOMContentLoaded", () => {
  const kept = withStorage(() => sessionStorage.getItem(STORE));
  if (kept && performance.getEntriesByType("navigation")[0]?.type === "reload") restore(new Map(JSON.parse(kept)));
});
