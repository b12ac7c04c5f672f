// A campaign's page. It is drawn by the server, so every change ends by loading it again.

import { get, link, post, put, refusal, remove } from "../api.js";
import { confirmed, onSubmit, showingErrors } from "../site/dialogs.js";
import { el, replace } from "../site/dom.js";
import { onClick } from "../site/page.js";
import { bringAlong, chosenWays, lastTable, waysFields } from "../site/ways.js";
import { undertake } from "./activity.js";
import { formIn, path, revision, sourceOf } from "./common.js";

function atLeastOne(names) {
  if (!names.length) throw refusal("Choose at least one.");
  return names;
}

const ways = replace(document.getElementById("ways"), waysFields({ botsAlone: false }));

// Links come along from the campaign's own fights unasked, but the players may last have sat at another.
Promise.all([get(path), lastTable(document.body.dataset.game)]).then(([{ fights }, last]) => {
  if (last && !fights.some(({ fight }) => fight === last.id)) ways.append(bringAlong(last));
}, () => {});

onSubmit(formIn("next"), async (fields) => {
  const cast = { characters: atLeastOne(fields.getAll("characters")), enemies: fields.getAll("enemies") };
  const { fight } = await post(`${path}/fights`, { ...(await sourceOf(fields.get("source"))), ...cast, ...chosenWays(fields) });
  location.assign(link(`/fights/${fight}`));
});

onSubmit(formIn("rename"), async (fields) => {
  await put(path, { name: fields.get("name") });
  location.reload();
});

for (const offered of document.querySelectorAll(".offered")) {
  const { side } = offered.dataset;
  const select = offered.form.elements.source;
  const box = (name) => el("label.check", {}, el("input", { type: "checkbox", name: "names", value: name }), name);
  const show = () => replace(offered, el("legend.small", {}, "Who"), JSON.parse(select.selectedOptions[0]?.dataset.names ?? "[]").map(box));
  select.addEventListener("change", show);
  show();
  onSubmit(offered.form, async (fields) => {
    await post(`${path}/sheets`, { side, names: atLeastOne(fields.getAll("names")), ...(await sourceOf(fields.get("source"))) });
    location.reload();
  });
}

onClick("[data-activity]", undertake);

onClick("[data-undo]", showingErrors("Nothing was undone", async ({ undo }) => {
  if (!(await confirmed(`Undo “${undo}”?`, "The sheets and the history go back to how they were before it.", "Undo it"))) return;
  await post(`${path}/undo`, { revision });
  location.reload();
}));

onClick("[data-send]", showingErrors("Nothing was changed", async ({ send, body }) => {
  await post(`${path}/${send}`, JSON.parse(body));
  location.reload();
}));

onClick("[data-delete-sheet]", showingErrors("It was not deleted", async ({ deleteSheet: name, side }) => {
  const advice = side === "party" ? " To keep it but leave them out of fights, retire them instead." : "";
  if (!(await confirmed(`Delete ${name}?`, `Only Undo can bring the sheet back, until the next fight ends.${advice}`, "Delete"))) return;
  await remove(`${path}/sheet?${new URLSearchParams({ side, name })}`);
  location.reload();
}));

document.getElementById("note").addEventListener("submit", showingErrors("The note was not added", async (event) => {
  event.preventDefault();
  await post(`${path}/history`, { text: event.target.elements.text.value });
  event.target.reset();
  location.reload();
}));
