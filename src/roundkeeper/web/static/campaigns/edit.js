// One sheet of a campaign, in the builder's forms.

import { put } from "../api.js";
import { draft } from "../builder/draft.js";
import { markFields } from "../builder/faults.js";
import { focusOn } from "../builder/fields.js";
import { memberForm } from "../builder/member.js";
import { reworded } from "../builder/wording.js";
import { tryWithin } from "../site/dialogs.js";
import { replace } from "../site/dom.js";
import { path, revision } from "./common.js";

const { side, name } = document.body.dataset;
const editor = document.getElementById("editor");
const here = [side, 0];
const OF_ONE_FIGHT = side === "party" ? ["at", "count", "hidden", "arrives", "revealed"] : ["at"];
let isSaved = false;

function draw() {
  const focused = document.activeElement.closest("[data-path]")?.dataset.path;
  replace(editor, memberForm(here, OF_ONE_FIGHT));
  if (focused) focusOn(JSON.parse(focused));
}

async function save() {
  try {
    await put(`${path}/sheet`, { side, name, sheet: draft.get(here), revision });
  } catch (error) {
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
