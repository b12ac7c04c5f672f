// One sheet of a campaign, in the builder's forms.

import { put } from "../api.js";
import { draft, fieldOf, form, groupOf, pathKey } from "../builder/draft.js";
import { fieldsIn, groupForm } from "../builder/fields.js";
import { el, replace } from "../site/dom.js";
import { path, revision, tryWithin } from "./common.js";

const { side, name } = document.body.dataset;
const editor = document.getElementById("editor");
const group = groupOf(fieldOf(form.root, side).shape.item);
const here = [side, 0];
const OF_ONE_ENCOUNTER = side === "party" ? ["at", "count", "hidden", "revealed"] : ["at"];
const AT_THE_TABLE = side === "party" ? ["dice", "bot", "notes"] : ["dice", "hidden", "revealed", "bot", "notes"];
let isSaved = false;

function draw() {
  const focused = document.activeElement.closest("[data-path]")?.dataset.path;
  replace(editor,
    groupForm(group, here, { skip: [...OF_ONE_ENCOUNTER, ...AT_THE_TABLE] }),
    el("fieldset.part", {}, el("legend", {}, "At the table"), fieldsIn(AT_THE_TABLE.map((key) => fieldOf(group, key)), here)));
  if (focused) partAt(focused)?.querySelector("input, select, textarea")?.focus();
}

const partAt = (key) => editor.querySelector(`[data-path="${CSS.escape(key)}"]`);

function mark(problems) {
  for (const slot of editor.querySelectorAll(".faults")) slot.replaceChildren();
  for (const problem of problems) {
    const parts = problem.path.map((_, index) => partAt(pathKey([...here, ...problem.path.slice(0, index + 1)])));
    parts.findLast((part) => part?.querySelector(":scope > .faults"))?.querySelector(":scope > .faults").append(el("p.error", {}, problem.message));
  }
  editor.querySelector(".faults .error")?.scrollIntoView({ block: "center" });
}

async function save() {
  try {
    await put(`${path}/sheet`, { side, name, sheet: draft.get(here), revision: Number(revision) });
  } catch (error) {
    mark(error.problems ?? []);
    throw error;
  }
  isSaved = true;
  location.assign(document.getElementById("back").href);
}

document.getElementById("save").addEventListener("click", () => tryWithin(document.body, save));
document.getElementById("back").addEventListener("click", () => (isSaved = true));
window.addEventListener("beforeunload", (event) => draft.past.length && !isSaved && event.preventDefault());
draft.addEventListener("change", ({ detail: redraw }) => redraw && draw());
draw();
