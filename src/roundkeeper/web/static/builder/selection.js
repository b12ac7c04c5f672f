// Which part of the draft is being edited. Sends "select".

import { SIDES, draft, fieldOf, form, stored } from "./draft.js";
import { INPUTS } from "./inputs.js";

const ON_THE_BOARD = ["map", "party_at"];
const ELSEWHERE = ["game", "title", "party", "enemies", ...ON_THE_BOARD];

const others = form.root.fields.filter((field) => !ELSEWHERE.includes(field.key) && (!stored.party_only || ["notes", ...form.party_brings].includes(field.key)));

export const hasMap = !stored.party_only && Boolean(fieldOf(form.root, "map"));
/** The top-level keys that have a page to themselves, with the house rules last. */
export const chapters = others.filter((field) => !(field.shape.kind in INPUTS)).sort((one, other) => (one.key === "rules") - (other.key === "rules"));
/** The rest share the overview, whose path is empty. */
export const overviewFields = others.filter((field) => field.shape.kind in INPUTS);

export const isMember = (path) => SIDES.includes(path[0]) && draft.get(path.slice(0, 2)) !== undefined && path.length > 1;

/** The page that a path is edited on. */
export function pageOf(path) {
  if (isMember(path)) return path.slice(0, 2);
  if (hasMap && ON_THE_BOARD.includes(path[0])) return ["map"];
  return chapters.some((field) => field.key === path[0]) ? [path[0]] : [];
}

export const selection = Object.assign(new EventTarget(), { path: [] });

export function select(path, { focus = false } = {}) {
  selection.path = pageOf(path);
  selection.dispatchEvent(new CustomEvent("select", { detail: focus }));
}
