// One sheet of a campaign, in the builder's forms.

import { get, put, refusal } from "../api.js";
import { draft, shapeAt } from "../builder/draft.js";
import { markFields } from "../builder/faults.js";
import { focusOn } from "../builder/fields.js";
import { memberForm } from "../builder/member.js";
import { inBrief, reworded } from "../builder/wording.js";
import { tryWithin } from "../site/dialogs.js";
import { replace } from "../site/dom.js";
import { areEqual, isMapping } from "../site/values.js";
import { path } from "./common.js";

const { side } = document.body.dataset;
let { name } = document.body.dataset;
const editor = document.getElementById("editor");
const here = [side, 0];
const OF_ONE_FIGHT = side === "party" ? ["at", "count", "hidden", "arrives", "revealed"] : ["at"];
let was = structuredClone(draft.get(here));
let isSaved = false;

function draw() {
  const focused = document.activeElement.closest("[data-path]")?.dataset.path;
  replace(editor, memberForm(here, OF_ONE_FIGHT));
  if (focused) focusOn(JSON.parse(focused));
}

/** Where both have changed a value, mine stands. */
function merged(base, mine, theirs) {
  if (areEqual(base, mine)) return theirs;
  if (!isMapping(mine) || !isMapping(theirs)) return mine;
  const pairs = Object.keys({ ...theirs, ...mine }).map((key) => [key, merged(base?.[key], mine[key], theirs[key])]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

/** Takes in what has been done to the sheet elsewhere, and says so, so that saving again goes through. */
async function catchUp() {
  const { characters, departed, enemies } = await get(path);
  const theirs = (side === "party" ? [...characters, ...departed.map(({ sheet }) => sheet)] : enemies).find((sheet) => sheet.name === name);
  if (areEqual(theirs, was)) return;
  if (!theirs) {
    name = "";
    throw refusal(`${was.name} has been renamed or deleted meanwhile. Save again to add this as a new sheet.`);
  }
  const changed = Object.keys({ ...was, ...theirs }).filter((key) => !areEqual(was[key], theirs[key]));
  const news = inBrief(Object.fromEntries(changed.map((key) => [key, theirs[key] ?? "cleared"])), shapeAt(here));
  draft.set(here, structuredClone(merged(was, draft.get(here), theirs)));
  was = theirs;
  throw refusal(`${name} has been changed meanwhile (${news}). The form now has that, with your changes over it. Check it, and save again.`);
}

async function save() {
  try {
    await put(`${path}/sheet`, { side, name, sheet: draft.get(here), was });
  } catch (error) {
    if (["stale", "not-found"].includes(error.kind)) await catchUp();
    error.problems = error.problems?.map((problem) => reworded({ ...problem, path: [...here, ...problem.path] }));
    markFields(error.problems ?? []);
    editor.querySelector(".faults .error")?.scrollIntoView({ block: "center" });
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
