// The list of problems, each of which leads to its field.

import { el, update } from "../site/dom.js";
import { counted } from "../site/words.js";
import { SIDES, draft, nameAt, pathKey } from "./draft.js";
import { markFields, prefixes } from "./faults.js";
import { focusOn, opened } from "./fields.js";
import { pickMembers } from "./members.js";
import { preview } from "./preview.js";
import { chapters, isMember, pageOf, select } from "./selection.js";

const MOST_LISTED = 6;
const panel = document.getElementById("problems");

const isEmptySide = (path) => path.length === 1 && SIDES.includes(path[0]) && !draft.list(path).length;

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
  markFields(problems);
  panel.hidden = !problems.length;
  update(panel,
    el("h2", {}, playable ? "Against the rules, but playable" : "Before it can be played"),
    el("ul.plain-list.stack.tight", {}, problems.slice(0, MOST_LISTED).map(item)),
    problems.length > MOST_LISTED && el("p.hint", {}, `And ${counted(problems.length - MOST_LISTED, "other")}.`));
}

document.addEventListener("unfold", () => markFields(preview.problems));
