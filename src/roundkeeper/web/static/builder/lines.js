// A board of formation lines, seen from the side. Its order is that of the lists.

import { el } from "../site/dom.js";
import { draft, nameAt, pathKey } from "./draft.js";
import { preview } from "./preview.js";
import { select, selection } from "./selection.js";

function figure(line, id) {
  const entry = preview.entries.find(({ ids }) => ids.includes(id));
  if (!entry) return null;
  const path = [entry.side, entry.index];
  const isAloft = line.aloft.includes(id);
  const name = nameAt(path);
  return el(`button.face.${entry.side}`, {
    id: `figure-${path.join("-")}-${id}`, class: isAloft && "aloft", title: name, "aria-label": isAloft ? `${name}, aloft` : name,
    "aria-current": pathKey(path) === pathKey(selection.path) && "true", "data-portrait": draft.get([...path, "portrait"]), onclick: () => select(path),
  }, preview.initialsOf(path, id));
}

export function formation() {
  const lines = preview.board.lines.map((line) => el(`div.file.${line.side === "party" ? "party" : "enemies"}`, {}, line.members.map((id) => figure(line, id))));
  return [el("div.formation", {}, lines), el("p.hint", {}, "The first of each list stands in front.")];
}
