// The page of whichever part is selected.

import { el, replace } from "../site/dom.js";
import { SIDES, blanks, draft, fieldOf, form, groupOf, nameAt, pathKey, roll, stored } from "./draft.js";
import { contents, fieldsIn, strays } from "./fields.js";
import { largeMap, mapPictureButton } from "./map.js";
import { memberForm } from "./member.js";
import { memberActions, pickMembers } from "./members.js";
import { chapters, hasMap, isMember, overviewFields, select, selection } from "./selection.js";
import { hintWords } from "./wording.js";

const editor = document.getElementById("editor");

function step(title, done, text, label, onclick, isNeeded = true) {
  return el("li", { class: done && "done" },
    el("div.grow", {}, el("strong", {}, title), el("p.muted.small", {}, done || text)),
    el(done || !isNeeded ? "button.button.small" : "button.button.small.primary", { id: `step-${title.replaceAll(" ", "-")}`, onclick }, label));
}

function overview() {
  const steps = [
    step("The party", roll("party"), "Pick characters that you have used before, borrow an example’s, or make new ones.", "Add characters", () => pickMembers("party")),
    SIDES.includes("enemies") && step("The enemies", roll("enemies"), "Pick from the game’s profiles and your earlier encounters.", "Add enemies", () => pickMembers("enemies")),
    hasMap && step("The map", "", "If you like, drag everyone to their places, and add walls, a picture and fog.", "Open the map", () => select(["map"], { focus: true }), false),
  ];
  const advice = stored.party_only ? "Changes are saved as you make them." : "Changes are saved as you make them. Once it can be played, bots play it to tell you how hard it is.";
  // Everything else is read by the edition, so it is asked for first.
  const rules = fieldOf(form.root, "rules");
  const edition = rules && fieldOf(groupOf(rules.shape), "edition");
  return { title: "Overview", body: [edition && fieldsIn([edition], ["rules"]), el("ol.steps.plain-list", {}, steps), el("p.hint", {}, advice), strays(form.root, []), fieldsIn(overviewFields.filter(({ key }) => key !== "backdrop" || !draft.get(["map"]) || draft.get([key])), [])] };
}

function mapPage() {
  const field = fieldOf(form.root, "map");
  if (!draft.get(["map"])) {
    const add = el("button.button.primary", { id: "map-switch", onclick: () => draft.set(["map"], { ...blanks.map }) }, "Use a map");
    return { title: "Map", body: [el("p.empty", {}, field.hint), el("p", {}, add)] };
  }
  const sizes = groupOf(field.shape).fields.filter(({ key }) => ["width", "height"].includes(key))
    .map((size) => ({ ...size, shape: { ...size.shape, step: form.scale }, hint: form.scale > 1 ? `${form.scale} to a square.` : "In squares." }));
  return {
    title: "Map",
    actions: [mapPictureButton(), el("button.button.small.quiet.danger", { id: "map-switch", onclick: () => draft.set(["map"], undefined) }, "Play without a map")],
    body: [largeMap, strays(groupOf(field.shape), ["map"]), fieldsIn(sizes, ["map"]), el("div", { "data-path": pathKey(["party_at"]) }, el("div.faults", {}))],
  };
}

function chapterPage({ key, label, hint, shape }) {
  const about = hint || (shape.kind === "group" && groupOf(shape).hint);
  return { title: label, body: [about && el("p.muted", {}, hintWords(about, shape, [key])), contents(shape, [key], label, { whole: true })] };
}

function pageAt(path) {
  if (isMember(path)) return { title: nameAt(path), actions: memberActions(path), body: memberForm(path) };
  if (path[0] === "map") return mapPage();
  return path.length ? chapterPage(chapters.find(({ key }) => key === path[0])) : overview();
}

export function drawEditor() {
  const { title, actions, body } = pageAt(selection.path);
  replace(editor,
    el("header.row.spread", {}, el("h2", { id: "editor-heading", tabindex: -1 }, title), el("div.row.tight", {}, actions)),
    el("div.stack.body", { "data-path": pathKey(selection.path) }, el("div.faults", {}), body));
}

export function retitleEditor() {
  if (isMember(selection.path)) document.getElementById("editor-heading").textContent = nameAt(selection.path);
}
