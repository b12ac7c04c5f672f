// Problems, at their fields and in one list that leads to them.

import { counted, el, update } from "../site/dom.js";
import { SIDES, draft, nameAt, pathKey } from "./draft.js";
import { focusOn, opened } from "./fields.js";
import { pickMembers } from "./members.js";
import { preview } from "./preview.js";
import { chapters, isMember, pageOf, select } from "./selection.js";

const MOST_LISTED = 6;
const panel = document.getElementById("problems");
const editor = document.getElementById("editor");

const prefixes = (path) => path.map((_, index) => path.slice(0, index + 1));
const partAt = (path) => editor.querySelector(`[data-path="${CSS.escape(pathKey(path))}"]`);
const isEmptySide = (path) => path.length === 1 && SIDES.includes(path[0]) && !draft.list(path).length;

export function markFields() {
  for (const slot of editor.querySelectorAll(".faults")) slot.replaceChildren();
  for (const input of editor.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  for (const { path, message, warning } of preview.problems) {
    const parts = prefixes(path).map(partAt).filter(Boolean).reverse();
    const slot = parts.map((part) => part.querySelector(":scope > .faults")).find(Boolean);
    slot?.append(el(warning ? "p.error.warning" : "p.error", {}, message));
    if (!warning && parts[0]?.matches(".field, .chip")) parts[0].querySelector("input, select, textarea").setAttribute("aria-invalid", "true");
  }
}

export function goTo({ path }) {
  if (isEmptySide(path)) return pickMembers(path[0]);
  for (const prefix of prefixes(path)) opened.add(pathKey(prefix));
  select(path, { focus: true });
  prefixes(path).reverse().some(focusOn);
}

function item(problem) {
  const page = pageOf(problem.path);
  const where = isMember(page) ? nameAt(page) : page[0] === "map" ? "Map" : chapters.find(({ key }) => key === page[0])?.label;
  const message = isEmptySide(problem.path) ? `Add at least one ${problem.path[0] === "party" ? "character" : "enemy"}.` : problem.message;
  const tone = problem.warning ? "warn" : isEmptySide(problem.path) ? "to-do" : "bad";
  const named = where && !message.includes(where) && el("strong", {}, `${where}: `);
  return el("li", {}, el(`button.notice.${tone}`, { "data-leads-to": pathKey(problem.path), onclick: () => goTo(problem) }, el("span", {}, named, message)));
}

export function drawProblems() {
  const { problems, playable } = preview;
  markFields();
  panel.hidden = !problems.length;
  update(panel,
    el("h2", {}, playable ? "Against the rules, but playable" : "Before it can be played"),
    el("ul.plain-list.stack.tight", {}, problems.slice(0, MOST_LISTED).map(item)),
    problems.length > MOST_LISTED && el("p.hint", {}, `And ${counted(problems.length - MOST_LISTED, "other")}.`));
}

editor.addEventListener("unfold", markFields);
