// Everything in the draft that has, or could have, a place on the map.

import { SIDES, draft, form, groupOf, isMapping } from "./draft.js";
import { preview } from "./preview.js";
import { sameSquare, squareOf } from "./squares.js";

function* placesIn(group, path, label) {
  for (const { key, shape, label: own } of group.fields) {
    const here = [...path, key];
    if (shape.kind === "position") yield { path: here, name: key === "at" ? String(draft.get([...path, "name"]) || label) : own };
    if (shape.kind === "group" && key !== "map") yield* placesIn(groupOf(shape), here, own);
    if (shape.kind !== "list" || shape.item.kind !== "group") continue;
    for (const [index, value] of draft.list(here).entries()) {
      if (isMapping(value)) yield* placesIn(groupOf(shape.item), [...here, index], own);
    }
  }
}

/** Each is `{path, name, kind, squares, ids}`. Where the game has stood copies and the unplaced comes from the preview. */
export function markers() {
  const tokens = preview.board?.tokens ?? [];
  // A spot, such as where the party gathers, lies under whoever stands on it.
  const places = [...placesIn(form.root, [], "")].sort((one, other) => (other.path.length === 1) - (one.path.length === 1));
  return places.map(({ path, name }) => {
    const written = squareOf(draft.get(path));
    const side = SIDES.includes(path[0]) && path[0];
    const ids = side ? (preview.entry(path)?.ids ?? []) : [];
    const isGoal = !side && path.length === 2;
    const stood = tokens.filter((token) => ids.includes(token.id) || (isGoal && token.kind === "goal"));
    const isSettled = preview.current || !written || stood.some(({ at }) => sameSquare(at, written));
    const squares = stood.length && isSettled ? stood.map(({ at }) => at) : [written].filter(Boolean);
    const { span, portrait } = (side && draft.get(path.slice(0, 2))) || {};
    return { path, name, squares, span: stood[0]?.span ?? (Number(span) || 1), portrait, ids: stood.map(({ id }) => id), kind: side || (isGoal ? "goal" : path.length === 1 ? "spot" : "object"), hidden: draft.get([...path.slice(0, -1), "hidden"]) === true || draft.get([...path.slice(0, -1), "arrives"]) > 0 };
  });
}
