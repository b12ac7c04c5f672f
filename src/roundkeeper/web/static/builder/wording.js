// Games speak of files: of keys, and of positions as pairs. This says the same in the words that the forms show.

import { el } from "../site/dom.js";
import { squareName } from "../site/words.js";
import { draft, fieldOf, form, groupOf, isMapping, shapeAt } from "./draft.js";
import { squareOf } from "./squares.js";

export const inWords = (word) => word.replaceAll("-", " ").replace(/\b[afhs]p\b|^./g, (part) => part.toUpperCase());

/** The label of a key, as the nearest group to a path has it; empty if no group has the key. */
function labelOf(key, path) {
  const above = path.map((_, index) => shapeAt(path.slice(0, path.length - index))).filter((shape) => shape?.kind === "group");
  const groups = [...above.map(groupOf), form.root, ...Object.values(form.groups)];
  return groups.map((group) => fieldOf(group, key)).find(Boolean)?.label ?? "";
}

/** A value in a few words, for the line that stands for it while it is folded. */
export function inBrief(value, shape, skip = []) {
  const named = (inner, kind) => (isMapping(inner) && inner.name) || inBrief(inner, kind);
  if (shape?.kind === "position" && squareOf(value)) return squareName(squareOf(value));
  if (shape?.kind === "picture") return "a picture";
  if (Array.isArray(value)) return value.map((item) => named(item, shape?.item)).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (!isMapping(value)) return (shape?.kind === "number" && shape.choices[value]) || String(value ?? "");
  function part([key, inner]) {
    const field = shape?.kind === "group" ? fieldOf(groupOf(shape), key) : null;
    return (field?.label ?? key) + (inner === true ? "" : `${typeof inner === "number" ? "" : ":"} ${named(inner, field?.shape ?? shape?.item)}`);
  }
  return Object.entries(value).filter(([key]) => !skip.includes(key)).map(part).join(" · ");
}

export function reworded(problem) {
  const { path } = problem;
  const isNoSquare = path.length > 0 && shapeAt(path)?.kind === "position" && !squareOf(draft.get(path));
  const message = isNoSquare ? "Name a square by its column and row, like C4." : problem.message
    .replace(/^(There is no key .* here\.) Choose from: .*/, "$1")
    .replace(/(?<!not )'([a-z_]+)(?::|: true)?'/g, (whole, key) => (labelOf(key, path) ? `“${labelOf(key, path)}”` : whole))
    .replace(/\[(\d+), (\d+)\]/g, (_, x, y) => squareName(squareOf([Number(x), Number(y)])));
  return { ...problem, message };
}

/** What a docstring has between backticks is one of the field's choices, another field, or something to type. */
export function hintWords(text, { kind, choices }, path) {
  return text.split("`").map((part, index) => {
    if (index % 2 === 0) return part;
    if (Object.hasOwn(choices, part)) return kind === "choice" ? el("b", {}, inWords(part)) : el("code", {}, part);
    const label = labelOf(part.replace(/:$/, ""), path);
    return label ? `“${label}”` : el("code", {}, part);
  });
}
