// One sheet of a campaign, in the builder's forms.

import { get, put, refusal } from "../api.js";
import { draft, shapeAt, startsWith } from "../builder/draft.js";
import { markFields } from "../builder/faults.js";
import { focusOn } from "../builder/fields.js";
import { memberForm } from "../builder/member.js";
import { preview } from "../builder/preview.js";
import { drawSheetOf } from "../builder/sheet.js";
import { inBrief, reworded } from "../builder/wording.js";
import { tryWithin } from "../site/dialogs.js";
import { replace } from "../site/dom.js";
import { areEqual, isMapping } from "../site/values.js";
import { path } from "./common.js";
import { followParts } from "./following.js";

const { side } = document.body.dataset;
let { name } = document.body.dataset;
const editor = document.getElementById("editor");
const here = [side, 0];
const OF_ONE_FIGHT = side === "party" ? ["at", "count", "hidden", "arrives", "revealed"] : ["at"];
const isOwn = "own" in document.body.dataset;
const THE_GMS = isOwn ? ["notes", "bot"] : [];
let was = structuredClone(draft.get(here));
let isSaved = false;

function draw() {
  const focused = document.activeElement.closest("[data-path]")?.dataset.path;
  replace(editor, memberForm(here, [...OF_ONE_FIGHT, ...THE_GMS]));
  if (focused) focusOn(JSON.parse(focused));
}

/** The card's first fact stays in sight, since that is where a game says how many points are left to spend. */
function showCard() {
  const [fact] = preview.entry(here)?.card.sheet ?? [];
  Object.assign(document.getElementById("headline"), { hidden: !fact, textContent: fact ? `${fact.label}: ${fact.text}` : "" });
  drawSheetOf(here);
}

/** Where both have changed a value, mine stands. */
function merged(base, mine, theirs) {
  if (areEqual(base, mine)) return theirs;
  if (!isMapping(mine) || !isMapping(theirs)) return mine;
  const pairs = Object.keys({ ...theirs, ...mine }).map((key) => [key, merged(base?.[key], mine[key], theirs[key])]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

async function storedSheets() {
  if (isOwn) return (await get(`${path}/home`)).characters.map(({ sheet }) => sheet);
  const { characters, departed, enemies } = await get(path);
  return side === "party" ? [...characters, ...departed.map(({ sheet }) => sheet)] : enemies;
}

/** Takes in what has been done to the sheet elsewhere, and says so, so that saving again goes through. */
async function catchUp() {
  const theirs = (await storedSheets()).find((sheet) => sheet.name === name);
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
    const body = { name, sheet: draft.get(here), was };
    await (isOwn ? put(`${path}/own-sheet`, body) : put(`${path}/sheet`, { ...body, side }));
  } catch (error) {
    if (name && ["stale", "not-found"].includes(error.kind)) await catchUp();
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
draft.addEventListener("change", () => replace(document.querySelector(".saving .trouble")));
preview.addEventListener("update", showCard);
draw();
preview.refresh(0);
if (isOwn) {
  // The game says at once what it thinks of the build, since a player has no difficulty panel or list of problems.
  preview.addEventListener("update", () => markFields(preview.problems.filter((problem) => startsWith(problem.path, here))));
  followParts();
}
