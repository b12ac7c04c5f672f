// The list of the draft's parts.

import { el, update } from "../site/dom.js";
import { counted } from "../site/words.js";
import { SIDES, draft, form, isMapping, nameAt, pathKey, stored } from "./draft.js";
import { keepParty, pickMembers } from "./members.js";
import { preview } from "./preview.js";
import { chapters, hasMap, pageOf, select, selection } from "./selection.js";

function line(path, ...content) {
  const key = pathKey(path);
  const problems = preview.problems.filter((problem) => path.length && pathKey(pageOf(problem.path)) === key);
  const isError = problems.some((problem) => !problem.warning);
  const attributes = { id: `page-${path.join("-")}`, "aria-current": key === pathKey(selection.path) && "true", onclick: () => select(path, { focus: true }) };
  const flag = problems.length > 0 && el(`span.badge.${isError ? "bad" : "warn"}`, {}, "!", el("span.sr-only", {}, isError ? " has a problem" : " has a warning"));
  return el("li", {}, el("button.line", attributes, content, flag));
}

function memberLine(side, member, index) {
  const name = nameAt([side, index]);
  return line([side, index],
    el(`span.face.${side}`, { "aria-hidden": "true", "data-portrait": member?.portrait }, preview.initialsOf([side, index])),
    el("span.grow.one-line", {}, name),
    (member?.hidden === true || member?.arrives > 0) && el("span.badge", {}, member.arrives > 0 ? `${form.round_word} ${member.arrives}` : "hidden"),
    (member?.count ?? 1) !== 1 && el("span.tally", {}, `×${member.count}`));
}

function sideList(side) {
  const members = draft.list([side]);
  const keep = side === "party" && members.length > 0 && !stored.party_only && el("button.button.small.quiet", { id: "keep-party", onclick: keepParty }, "Save as a party");
  return el("section.stack.tight", {},
    el("div.row.spread", {}, el("h2.eyebrow", {}, side === "party" ? "Party" : "Enemies"), keep),
    members.length > 0 && el("ul.plain-list", {}, members.map((member, index) => memberLine(side, member, index))),
    el("button.button.small.add", { id: `add-${side}`, onclick: () => pickMembers(side) }, side === "party" ? "+ Add characters" : "+ Add enemies"));
}

function chapterLine({ key, label, shape }) {
  const value = draft.get([key]);
  const size = isMapping(value) ? Object.keys(value).filter((one) => key !== "rules" || one !== "edition").length : draft.list([key]).length;
  const note = shape.kind !== "group" ? String(size) : key === "rules" && counted(size, "change");
  return line([key], el("span.grow", {}, label), size > 0 && note && el("span.tally", {}, note));
}

export function drawOutline() {
  const { width, height } = draft.get(["map"]) ?? {};
  update(document.getElementById("outline"),
    SIDES.map(sideList),
    el("section.stack.tight", {}, el("h2.eyebrow", {}, "Setting"), el("ul.plain-list", {},
      line([], el("span.grow", {}, "Overview")),
      hasMap && line(["map"], el("span.grow", {}, "Map"), el("span.tally", {}, width && height ? `${width} × ${height}` : "none")),
      chapters.map(chapterLine))));
}
