// The GM's form for bringing someone into the fight: the builder's, for a draft with one member.

import { draft, stored } from "../builder/draft.js";
import { markFields } from "../builder/faults.js";
import { focusOn } from "../builder/fields.js";
import { memberForm } from "../builder/member.js";
import { reworded } from "../builder/wording.js";
import { replace } from "../site/dom.js";
import { attempt, edit } from "./commands.js";
import { all, on, one } from "./page.js";

const bare = structuredClone(stored.data);
let here = ["enemies", 0];

function draw() {
  const focused = document.activeElement.closest("[data-path]")?.dataset.path;
  if (one("#editor")) replace(one("#editor"), memberForm(here));
  if (focused) focusOn(JSON.parse(focused));
}

function begin(side, sheet) {
  here = [side, 0];
  one("#newcomer").elements.side.value = side;
  draft.change(() => (draft.data = { ...structuredClone(bare), [side]: [sheet] }));
  draw();
}

export function showNewcomer() {
  const like = one("#newcomer [name=like]");
  begin(like.selectedOptions[0].dataset.side, JSON.parse(like.value));
}

async function add() {
  try {
    await edit({ kind: "add", side: here[0], sheet: draft.get(here) });
  } catch (error) {
    const problems = (error.problems ?? []).map((problem) => reworded({ ...problem, path: [...here, ...problem.path] }));
    markFields(problems);
    if (problems.length) error.message = problems.map(({ message }) => message).join("\n");
    throw error;
  }
}

draft.addEventListener("change", ({ detail: redraw }) => redraw && draw());
on("change", "#newcomer [name=like]", showNewcomer);
on("change", "#newcomer [name=side]", (select) => begin(select.value, draft.get(here)));
on("submit", "#newcomer", async (_, event) => {
  event.preventDefault();
  if (await attempt(add)) all("dialog[open]").forEach((dialog) => dialog.close());
});
one("#panel").addEventListener("close", () => !one("#panel").open && one("#panel link")?.remove());
