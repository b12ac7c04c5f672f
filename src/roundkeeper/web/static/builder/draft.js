// The encounter being built, as a file would hold it, with undo. A path is a list of keys and positions.

import { isMapping, spelling } from "../site/values.js";

export { isMapping };

const setup = JSON.parse(document.getElementById("setup").textContent);
export const { draft: stored, form, blanks, has_walk: hasWalk, loses_characters: losesCharacters } = setup;
export const SIDES = stored.party_only ? ["party"] : ["party", "enemies"];

const MOST_UNDOS = 200;

export const pathKey = (path) => JSON.stringify(path);
export const startsWith = (path, prefix) => prefix.every((step, index) => String(step) === String(path[index]));
export const fieldOf = (group, key) => group.fields.find((field) => field.key === key);
export const groupOf = (shape) => form.groups[shape.group];

const looseKey = (path) => pathKey(path.map(spelling));

/** Sends "write" with each path that is written, and then "change", which says whether the form has to be drawn again. */
class Draft extends EventTarget {
  data = stored.data;
  past = [];
  future = [];
  #burst = "";
  #inherited = new Map();

  /** Takes the server's word, as pairs of a path and a value, for what keys come to when they are left out. */
  inherit(pairs) {
    this.#inherited = new Map(pairs.map(([path, value]) => [looseKey(path), { path, value }]));
  }

  /** `undefined` where the field's own default applies. What a whole group inherits goes once the group is given. */
  inherited(path) {
    const [own, above] = [this.#inherited.get(looseKey(path)), path.slice(0, -1)];
    if (own || !above.length) return own?.value;
    return this.get(above) === undefined ? this.inherited(above)?.[path.at(-1)] : undefined;
  }

  /** The rows that a table has without their being given. */
  inheritedRows(path) {
    return [...this.#inherited.values()].filter((one) => looseKey(one.path.slice(0, -1)) === looseKey(path)).map((one) => [one.path.at(-1), one.value]);
  }

  get(path) {
    return path.reduce((value, step) => (value && typeof value === "object" && Object.hasOwn(value, step) ? value[step] : undefined), this.data);
  }

  list(path) {
    const value = this.get(path) ?? this.inherited(path) ?? [];
    return Array.isArray(value) ? value : [value];
  }

  /** `undefined` leaves the key out, and with it any mapping that it was alone in. */
  write(path, value) {
    const [last, above] = [path.at(-1), path.slice(0, -1)];
    let holder = this.get(above);
    if (typeof last === "number" ? !Array.isArray(holder) : !isMapping(holder)) {
      if (value === undefined) return;
      this.write(above, (holder = typeof last === "number" ? this.list(above) : structuredClone(this.inherited(above) ?? {})));
    }
    if (value !== undefined) holder[last] = value;
    else delete holder[last];
    // Leaving it out would bring back what was inherited, and has been cleared.
    const mustStay = this.inherited(above) !== undefined && !groupOf(shapeAt(above))?.shorthand;
    if (!Object.keys(holder).length && isOptionalGroup(above) && !mustStay) this.write(above, undefined);
    this.dispatchEvent(new CustomEvent("write", { detail: path }));
  }

  /** One thing to undo. Changes in a row with the same `burst`, such as typing in a field, count as one. */
  change(edit, { redraw = true, burst = "" } = {}) {
    const before = JSON.stringify(this.data);
    edit();
    if (before === JSON.stringify(this.data)) return;
    if (!burst || burst !== this.#burst) this.past = [...this.past.slice(-MOST_UNDOS), before];
    this.#burst = burst;
    this.future = [];
    this.dispatchEvent(new CustomEvent("change", { detail: redraw }));
  }

  /** From a field that already shows the value. */
  type(path, value) {
    this.change(() => this.write(path, value), { redraw: false, burst: pathKey(path) });
  }

  set(path, value) {
    this.change(() => this.write(path, value));
  }

  splice(path, index, count, ...items) {
    const list = [...this.list(path)];
    list.splice(index, count, ...items);
    this.set(path, list.length || this.inherited(path) ? list : undefined);
  }

  swap(path, index, other) {
    const list = [...this.list(path)];
    [list[index], list[other]] = [list[other], list[index]];
    this.set(path, list);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(JSON.stringify(this.data));
    this.data = JSON.parse(from.pop());
    this.#burst = "";
    this.dispatchEvent(new CustomEvent("change", { detail: true }));
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }
}

export function shapeAt(path) {
  const inside = (shape, step) => (shape?.kind === "group" ? fieldOf(groupOf(shape), step)?.shape : shape?.item);
  return path.slice(1).reduce(inside, fieldOf(form.root, path[0])?.shape);
}

/** An entry of a list or a table stays, however empty: only a group's own fields may be left out. */
function isOptionalGroup(path) {
  return path.length === 1 || (path.length > 1 && shapeAt(path.slice(0, -1))?.kind === "group");
}

export const draft = new Draft();
draft.inherit(setup.inherited);

export const nameAt = (path, fallback = "Unnamed") => String(draft.get([...path, "name"]) || fallback);

/** `Ogre, Hobgoblin ×2`. */
export function roll(side) {
  return draft.list([side]).map((member, index) => nameAt([side, index]) + ((member?.count ?? 1) !== 1 ? ` ×${member.count}` : "")).join(", ");
}
