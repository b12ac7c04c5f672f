// Forms, drawn from the description of a game's models. Each part carries its `data-path`, for problems to find.

import { el, newId, replace } from "../site/dom.js";
import { spelling } from "../site/values.js";
import { counted } from "../site/words.js";
import { draft, fieldOf, groupOf, isMapping, pathKey, shapeAt } from "./draft.js";
import { INPUTS, following, isProse, offersChoices, pickName } from "./inputs.js";
import { isGamesOwn, renamedKey, usesOf } from "./references.js";
import { hintWords, inBrief } from "./wording.js";

const FEW_FIELDS = 6;

/** The folds that are open, so that drawing again keeps them so. */
export const opened = new Set();

const isSingle = (field) => field.shape.kind in INPUTS;
/** What must be given comes first; then switches, which line up best together; and notes last. */
const placeOf = ({ key, required, shape }) => (required || key === "name" ? 0 : isProse(key, shape) ? 3 : shape.kind === "flag" ? 2 : 1);
const hintOf = (text, shape, path, id) => text && el("small.hint", { id }, hintWords(text, shape, path));
const errorSlot = (id) => el("div.faults", { id });

export const partAt = (path) => document.querySelector(`#editor [data-path="${CSS.escape(pathKey(path))}"]`);

/** Puts the focus in the first control at or under a path. */
export function focusOn(path) {
  const part = partAt(path);
  const control = part?.querySelector("input, select, textarea") ?? part?.querySelector("summary, button");
  control?.focus();
  return control;
}

/** Its content is made when it is first opened, because a model may contain itself. */
function fold(selector, key, attributes, summary, content) {
  const body = el("div.stack", {});
  const details = el(selector, { ...attributes, open: opened.has(key), ontoggle: toggled }, el("summary", {}, summary), body);
  function toggled() {
    opened[details.open ? "add" : "delete"](key);
    if (!details.open || body.firstChild) return;
    replace(body, content());
    details.dispatchEvent(new Event("unfold", { bubbles: true }));
  }
  if (details.open) replace(body, content());
  return details;
}

function single(field, path) {
  const [id, hintId, errorId] = [newId(), newId(), newId()];
  const described = field.hint ? `${hintId} ${errorId}` : errorId;
  const input = INPUTS[field.shape.kind](field.shape, path, field.default, { id, required: field.required, "aria-describedby": described });
  const label = el("label", { for: id }, field.label);
  const head = input.type === "checkbox" ? el("div.check", {}, input, label) : [label, input];
  return el(`div.field.is-${field.shape.kind}`, { "data-path": pathKey(path) }, head, hintOf(field.hint, field.shape, path, hintId), errorSlot(errorId));
}

export function fieldsIn(fields, path) {
  const singles = fields.filter(isSingle).sort((one, other) => placeOf(one) - placeOf(other));
  const areScores = singles.length > 2 && singles.every((field) => field.shape.kind === "number" && !field.hint);
  const parts = fields.filter((field) => !isSingle(field)).sort((one, other) => (other.shape.kind === "group") - (one.shape.kind === "group"));
  return [
    singles.length > 0 && el(areScores ? "div.fields.scores" : "div.fields", {}, singles.map((field) => single(field, [...path, field.key]))),
    parts.map((field) => part(field, [...path, field.key])),
  ];
}

/** What an uploaded file has under keys that no field takes. Each can be given to a field, or removed. */
export function strays(group, path) {
  const given = draft.get(path);
  const keys = Object.keys(isMapping(given) ? given : {});
  const free = group.fields.filter(({ key }) => !keys.includes(key));
  return keys.filter((key) => !fieldOf(group, key)).map((key) => {
    const move = (to) => draft.change(() => (to && (given[to] = given[key]), delete given[key]));
    const choices = [el("option", { value: "" }, "Use it as…"), free.map((field) => el("option", { value: field.key }, field.label))];
    return el("div.notice.bad.stack.tight", { "data-path": pathKey([...path, key]) },
      el("div.row", {}, el("span.grow", {}, el("code", {}, key), `: ${inBrief(given[key])}`),
        el("select", { "aria-label": `Use ${key} as`, onchange: ({ target }) => move(target.value) }, choices),
        el("button.button.small", { "aria-label": `Remove ${key}`, onclick: () => move("") }, "Remove")),
      errorSlot());
  });
}

/** The usual fields and those that have a value, with the rest folded away. */
export function groupForm(group, path, { skip = [], whole = false } = {}) {
  const bare = draft.get(path);
  if (bare != null && !isMapping(bare) && group.shorthand) draft.write(path, { [group.shorthand]: bare });
  // What names a known thing, such as a weapon, gets its other values from that, and seldom needs them shown.
  const isReference = group.shorthand === "name" && offersChoices(fieldOf(group, "name").shape);
  const fields = group.fields.filter((field) => !skip.includes(field.key));
  const showsAll = !fields.some((field) => field.usual || field.required) || fields.every((field) => field.shape.kind === "number")
    || fields.length <= (isReference ? 2 : FEW_FIELDS);
  const isShown = (field) => field.required || field.usual || draft.get([...path, field.key]) !== undefined || (isSingle(field) && showsAll);
  const rest = fields.filter((field) => !whole && !isShown(field));
  const summary = ["More", el("span.hint.one-line", {}, rest.map((field) => field.label).join(", "))];
  return [
    strays(group, path),
    fieldsIn(fields.filter((field) => !rest.includes(field)), path),
    rest.length > 0 && fold("details.more", `more ${pathKey(path)}`, {}, summary, () => fieldsIn(rest, path)),
  ];
}

/** Numbers among which, says their hint, some points are to be shared. */
const isPointBuy = (shape, hint) => shape.kind === "group" && /\d points/.test(hint) && groupOf(shape).fields.every((field) => field.shape.kind === "number");

function pointsAt(path) {
  const points = groupOf(shapeAt(path)).fields.map((field) => Number(draft.get([...path, field.key]) ?? field.default) || 0);
  return counted(points.reduce((sum, one) => sum + one), "point");
}

const total = (path) => el("span.badge.total", { "data-sums": pathKey(path) }, pointsAt(path));

draft.addEventListener("change", () => {
  for (const badge of document.querySelectorAll("[data-sums]")) badge.textContent = pointsAt(JSON.parse(badge.dataset.sums));
});

function part(field, path) {
  const hint = field.hint || (field.shape.kind === "group" && groupOf(field.shape).hint);
  return el("fieldset.part", { "data-path": pathKey(path) }, el("legend", {}, field.label, isPointBuy(field.shape, hint) && total(path)), hintOf(hint, field.shape, path), contents(field.shape, path, field.label), errorSlot());
}

export function contents(shape, path, label, options) {
  if (shape.kind === "group") return el("div.stack", {}, groupForm(groupOf(shape), path, options));
  return (shape.kind === "list" ? list : table)(shape, path, label);
}

function remover(name, path, onclick) {
  return el("button.remove", {
    "aria-label": `Remove ${name}`,
    onclick() {
      onclick();
      document.querySelector(`#editor [data-adds="${CSS.escape(pathKey(path))}"]`)?.focus();
    },
  }, "×");
}

/** The button that adds to a list or a table, by way of a picker if there are names to offer. */
function adder(label, path, names, add) {
  function addAndFocus(name) {
    const made = add(name);
    const control = focusOn(made);
    if (control?.type === "text") control.setSelectionRange(name ? control.value.length : 0, control.value.length);
  }
  function onclick() {
    const inherited = draft.inheritedRows(path).map(([name, value]) => [name, `${inBrief(value)} unless changed.`]);
    if (offersChoices(names) || inherited.length) pickName(label, names, addAndFocus, inherited);
    else addAndFocus("");
  }
  return el("button.button.small.add", { "aria-label": `Add to ${label}`, "data-adds": pathKey(path), onclick }, "+ Add");
}

/** An entry with a form of its own, folded to its name and to what the game says of it. */
function entry(path, name, brief, form, remove) {
  const summary = [el("strong.entry-name", {}, name), el("span.brief.hint.one-line", {}, brief), el("span.explained", {})];
  return el("div.entry", { "data-path": pathKey(path) }, fold("details", pathKey(path), {}, summary, form), remove, errorSlot());
}

function blank(shape, name) {
  if (shape.kind === "number") return Math.min(shape.high ?? 1, Math.max(shape.low ?? 1, 1));
  if (shape.kind === "choice") return name || Object.keys(shape.choices)[0];
  return { list: [], table: {}, group: {}, flag: true, position: [0, 0] }[shape.kind] ?? name;
}

function list({ item }, path, label) {
  const values = draft.list(path);
  const group = item.kind === "group" && groupOf(item);
  const naming = group && fieldOf(group, group.shorthand || "name");
  const names = offersChoices(item) || !naming ? item : naming.shape;
  const isSentence = item.kind === "text" && item.long && !offersChoices(item);

  function row(value, index) {
    const here = [...path, index];
    const name = String((group ? (isMapping(value) ? value[naming?.key] : value) : inBrief(value, item)) || `${label} ${index + 1}`);
    const remove = remover(name, path, () => draft.splice(path, index, 1));
    if (!(item.kind in INPUTS)) return entry(here, name, inBrief(value, item, [naming?.key]), () => contents(item, here, name), remove);
    const input = INPUTS[item.kind](item, here, null, { "aria-label": `${label} ${index + 1}`, required: true });
    return el("div.chip", { "data-path": pathKey(here) }, input, remove);
  }

  function add(name) {
    opened.add(pathKey([...path, values.length]));
    const isNamed = naming && (name || (naming.required && naming.shape.kind === "text"));
    const value = item.kind === "number" ? (values.at(-1) ?? blank(item)) : blank(item, name);
    draft.splice(path, values.length, 0, isNamed ? { [naming.key]: name || "Unnamed" } : value);
    return [...path, values.length];
  }

  const layout = item.kind in INPUTS && !isSentence ? "div.chips" : "div.entries";
  const whole = el(layout, {}, values.map(row), adder(label, path, names, add));
  // What it inherits may be known only after it is drawn.
  return following(whole, () => draft.list(path).length !== values.length && whole.replaceWith(list({ item }, path, label)));
}

function table(shape, path, label) {
  const { item } = shape;
  const pairs = () => Object.entries(isMapping(draft.get(path)) ? draft.get(path) : {});
  const store = (changed) => draft.set(path, changed.length ? Object.fromEntries(changed) : undefined);
  const keyLike = (name) => pairs().find(([key]) => spelling(key) === spelling(name))?.[0];

  function keyInput(key) {
    const input = el("input.key", { value: key, "aria-label": `Name in ${label}`, maxlength: 80, autocomplete: "off", onchange: rename });
    function rename() {
      const name = input.value.trim();
      if (!name || (keyLike(name) ?? key) !== key) return void (input.value = key);
      opened.add(pathKey([...path, name]));
      // After the click or Tab that ended the typing has landed, since drawing again replaces its target.
      setTimeout(() => draft.change(() => {
        const [value, place] = [draft.get([...path, key]), path.join(".")];
        const leavesTheGames = isGamesOwn(place, key) && spelling(name) !== spelling(key);
        // Under another name it inherits nothing, so it takes that along. A list only added to the game's own.
        if (leavesTheGames && isMapping(value)) Object.assign(value, { ...Object.fromEntries(draft.inheritedRows([...path, key])), ...value });
        if (!(leavesTheGames && Array.isArray(value))) for (const rename of usesOf(draft.data, place, key)) rename(name);
        draft.write(path, renamedKey(draft.get(path), key, name));
      }));
    }
    return input;
  }

  function row([key, value]) {
    const here = [...path, key];
    const remove = remover(key, path, () => store(pairs().filter(([other]) => other !== key)));
    if (item.kind in INPUTS) {
      const input = INPUTS[item.kind](item, here, null, { "aria-label": key, required: true });
      return el("div.chip.pair", { "data-path": pathKey(here) }, keyInput(key), input, remove);
    }
    return entry(here, key, inBrief(value, item), () => [el("label.field", {}, el("span", {}, "Name"), keyInput(key)), contents(item, here, key)], remove);
  }

  function add(name) {
    let key = name ? (keyLike(name) ?? name) : "Unnamed";
    for (let number = 2; !name && keyLike(key); number++) key = `Unnamed ${number}`;
    opened.add(pathKey([...path, key]));
    // Adding a row changes nothing until it is edited; a new row of text begins like the last.
    const like = draft.inherited([...path, key]) ?? (item.kind === "text" ? draft.inheritedRows(path).at(-1)?.[1] : undefined);
    if (!keyLike(key)) store([...pairs(), [key, like ?? blank(item, "")]]);
    return [...path, key];
  }

  const others = el("small.hint", {});
  following(others, () => {
    const rows = draft.inheritedRows(path).filter(([name]) => !keyLike(name));
    others.textContent = `${pairs().length ? "And by" : "By"} default, ${inBrief(Object.fromEntries(rows), shape)}`;
    others.hidden = !rows.length;
  });
  return [others, el(item.kind in INPUTS ? "div.chips" : "div.entries", {}, pairs().map(row), adder(label, path, shape, add))];
}
