// The builder: keeps its panels in step with the draft.

import { link, post } from "../api.js";
import { showingErrors } from "../site/dialogs.js";
import { el, replace, update } from "../site/dom.js";
import "../site/page.js";
import { offerStart } from "../site/start.js";
import "./difficulty.js";
import { blanks, draft, roll, stored } from "./draft.js";
import { drawEditor, retitleEditor } from "./editor.js";
import { markFields } from "./faults.js";
import { formation } from "./lines.js";
import { drawMap, mapSize, smallMap } from "./map.js";
import { partyData } from "./members.js";
import { drawOutline } from "./outline.js";
import { preview } from "./preview.js";
import { drawProblems, goTo } from "./problems.js";
import { save, saveChanges } from "./saving.js";
import { hasMap, pageOf, selection } from "./selection.js";
import { drawSheet } from "./sheet.js";

const byId = (id) => document.getElementById(id);
const CONTROLS = "input, select, textarea, summary, button";

/** Drawing replaces elements, so the focus goes to whichever stands where the focused one did. */
function keepingFocus(draw) {
  const before = document.activeElement;
  const controls = () => [...byId("editor").querySelectorAll(CONTROLS)];
  const place = controls().indexOf(before);
  draw();
  if (document.activeElement !== document.body || before === document.body) return;
  (byId(before.id) ?? controls()[place])?.focus({ preventScroll: true });
}

function drawBoard() {
  const panel = byId("small-board");
  const showsMap = hasMap && mapSize() && selection.path[0] !== "map";
  const showsLines = !stored.party_only && preview.board?.kind === "lines" && preview.entries.length > 0;
  panel.hidden = !showsMap && !showsLines;
  if (showsLines) update(panel, formation());
  else if (showsMap && !panel.contains(smallMap[0])) replace(panel, smallMap);
  if (hasMap) drawMap();
}

function draw(withForm) {
  keepingFocus(() => {
    if (withForm) {
      selection.path = pageOf(selection.path);
      drawEditor();
      markFields(preview.problems);
      byId("title").value = draft.data.title ?? "";
    }
    retitleEditor();
    drawOutline();
    drawBoard();
    drawSheet();
  });
  byId("undo").disabled = !draft.past.length;
  byId("redo").disabled = !draft.future.length;
}

draft.addEventListener("change", ({ detail: withForm }) => draw(withForm));

selection.addEventListener("select", ({ detail: focus }) => {
  draw(true);
  byId("editor").scrollTop = 0;
  if (!focus) return;
  byId("editor-heading").focus({ preventScroll: true });
  // On a phone the form is under the list of parts.
  const { top } = byId("editor").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) byId("editor").scrollIntoView();
});

preview.addEventListener("update", () => {
  draw(false);
  drawProblems();
});

byId("editor").addEventListener("unfold", drawSheet);
byId("title").addEventListener("input", ({ target }) => draft.type(["title"], target.value.trim() ? target.value : undefined));
byId("undo").addEventListener("click", () => draft.undo());
byId("redo").addEventListener("click", () => draft.redo());

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea");
  if (event.key?.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || isTyping || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (event.shiftKey) draft.redo();
  else draft.undo();
});

byId("download").addEventListener("click", async () => {
  const id = await save();
  if (id) el("a", { href: link(`/api/encounters/${id}/file`), download: true }).click();
});

byId("start")?.addEventListener("click", async ({ target }) => {
  if (preview.current && !preview.playable) return goTo(preview.problems[0]);
  const about = { game: stored.game, title: draft.data.title ?? "Untitled", party: roll("party"), enemies: roll("enemies"), notice: target.dataset.notice };
  await saveChanges();
  offerStart(about, { encounter: draft.data });
});

byId("found")?.addEventListener("click", async () => {
  if (preview.current && !preview.playable) return goTo(preview.problems[0]);
  const id = await save();
  if (id) location.assign(link("/campaigns", { from: id }));
});

byId("use-party")?.addEventListener("click", showingErrors("No encounter was made", async () => {
  await saveChanges();
  const data = { ...partyData("A new encounter"), ...(blanks.map.width && { map: blanks.map }) };
  location.assign(link(`/build/${(await post("/api/encounters", { data })).id}`));
}));

draw(true);
preview.refresh(0);
