// Where a file names the things that it defines, such as weapons. A place is like `rules.weapons`.

import { isMapping, spelling } from "../site/values.js";
import { fieldOf, form, groupOf } from "./draft.js";

const COUNTED = /^(.*?)(\s+(?:[x×]\s*)?\d+)?$/i;

export const renamedKey = (table, old, name) => Object.fromEntries(Object.entries(table).map(([key, value]) => [key === old ? name : key, value]));

/** Yields each name that is of a place, with a function that changes it. */
function* namesIn(holder, key, shape, place, path, isOffered = false) {
  const value = holder[key];
  const isOfPlace = isOffered || shape.choices_from.includes(place);
  if (shape.kind === "group") {
    const group = groupOf(shape);
    const naming = fieldOf(group, group.shorthand || "name");
    if (!isMapping(value)) return naming && (yield* namesIn(holder, key, naming.shape, place, path, isOfPlace));
    for (const field of group.fields) yield* namesIn(value, field.key, field.shape, place, [...path, field.key], isOfPlace && field === naming);
  } else if (shape.kind === "list" && Array.isArray(value)) {
    for (const index of value.keys()) yield* namesIn(value, index, shape.item, place, [...path, index]);
  } else if (shape.kind === "table" && isMapping(value)) {
    for (let name of Object.keys(value)) {
      yield* namesIn(value, name, shape.item, place, [...path, name]);
      if (isOfPlace && path.join(".") !== place) yield [name, (next) => ((holder[key] = renamedKey(holder[key], name, next)), (name = next))];
    }
  } else if (isOfPlace && typeof value === "string") {
    const [, name, count] = COUNTED.exec(value) ?? [];
    yield [value, (next) => (holder[key] = next)];
    if (count) yield [name, (next) => (holder[key] = next + count)];
  }
}

/** For each use of a name in some data, a function that gives it another. */
export function usesOf(data, place, name) {
  const all = form.root.fields.flatMap(({ key, shape }) => [...namesIn(data, key, shape, place, [key])]);
  return all.filter(([used]) => spelling(used) === spelling(name)).map(([, rename]) => rename);
}

/** Whether the game has a thing of that name by itself. */
export function isGamesOwn(place, name) {
  const shapes = [form.root, ...Object.values(form.groups)].flatMap(({ fields }) => fields).flatMap(({ shape }) => [shape, shape.item]);
  return shapes.some((shape) => shape?.choices_from.includes(place) && Object.keys(shape.choices).some((own) => spelling(own) === spelling(name)));
}
