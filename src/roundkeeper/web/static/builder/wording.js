// Games speak of files: of keys, and of positions as pairs. This says the same in the words that the forms show.

import { el } from "../site/dom.js";
import { squareName } from "../site/words.js";
import { draft, fieldOf, form, groupOf, shapeAt } from "./draft.js";
import { squareOf } from "./squares.js";

export const inWords = (word) => word.replaceAll("-", " ").replace(/\b[afhs]p\b|^./g, (part) => part.toUpperCase());

/** The label of a key, as the nearest group to a path has it; empty if no group has the key. */
function labelOf(key, path) {
  const above = path.map((_, index) => shapeAt(path.slice(0, path.length - index))).filter((shape) => shape?.kind === "group");
  const groups = [...above.map(groupOf), form.root, ...Object.values(form.groups)];
  return groups.map((group) => fieldOf(group, key)).find(Boolean)?.label ?? "";
}

export function reworded(problem) {
  const { path } = problem;
  const isNoSquare = path.length > 0 && shapeAt(path)?.kind === "position" && !squareOf(draft.get(path));
  const message = isNoSquare ? "Name a square by its column and row, like C4." : problem.message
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
