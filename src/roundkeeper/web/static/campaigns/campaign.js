// A campaign's page. The server draws it, and keeps it in step.

import { get, link, post, put, refusal, remove } from "../api.js";
import { confirmed, onSubmit, showingErrors } from "../site/dialogs.js";
import { el, replace } from "../site/dom.js";
import { onClick } from "../site/page.js";
import { bringAlong, chosenWays, lastTable, waysFields } from "../site/ways.js";
import { formIn, path, revision, sourceOf } from "./common.js";
import { followParts } from "./following.js";
import { filterLists } from "./goods.js";
import { keepLineUpInStep } from "./line-up.js";
import { stockShop } from "./stocking.js";

function atLeastOne(names) {
  if (!names.length) throw refusal("Choose at least one.");
  return names;
}

const ways = replace(document.getElementById("ways"), waysFields({ botsAlone: false, without: "by_post" }));

// The players may last have sat at a fight of no campaign. If this one has its own, those are another group.
Promise.all([get(`${path}/players`), lastTable(document.body.dataset.game)]).then(([players, last]) => {
  if (last && !last.campaign && !players.length) ways.append(bringAlong(last));
}, () => {});

const next = formIn("next");
const nothing = el("option", { value: "", "data-roll": "Only the party: checks, healing and talk." }, "None");
const showTitle = () => (document.getElementById("scene-title").hidden = next.elements.source.value !== "");

// One form starts both fights and scenes.
onClick("[data-open=next]", ({ scene }) => {
  const [isScene, { source }] = [scene !== undefined, next.elements];
  document.getElementById("next-heading").textContent = isScene ? "A scene" : "The next fight";
  next.querySelector("footer .primary").textContent = isScene ? "Start the scene" : "Start the fight";
  if (isScene === nothing.isConnected) return;
  if (isScene) source.prepend(nothing);
  else nothing.remove();
  source.selectedIndex = 0;
  source.dispatchEvent(new Event("change"));
});
next.elements.source.addEventListener("change", showTitle);

onSubmit(next, async (fields) => {
  const empty = { game: document.body.dataset.game, title: fields.get("title").trim() || "A scene", scene: true };
  const source = fields.get("source") ? await sourceOf(fields.get("source")) : { encounter: empty };
  const cast = { characters: atLeastOne(fields.getAll("characters")), enemies: fields.getAll("enemies") };
  const { fight } = await post(`${path}/fights`, { ...source, scene: nothing.isConnected, ...cast, ...chosenWays(fields) });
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

onClick("[data-undo]", showingErrors("Nothing was undone", async ({ undo }) => {
  const seen = revision();
  if (!(await confirmed(`Undo “${undo}”?`, "The sheets and the history go back to how they were before it.", "Undo it"))) return;
  await post(`${path}/undo`, { revision: seen });
}));

onClick("[data-delete-sheet]", showingErrors("It was not deleted", async ({ deleteSheet: name, side }) => {
  const advice = side === "party" ? " To keep it but leave them out of fights, retire them instead." : "";
  if (!(await confirmed(`Delete ${name}?`, `Only Undo can bring the sheet back, until the next fight ends.${advice}`, "Delete"))) return;
  await remove(`${path}/sheet?${new URLSearchParams({ side, name })}`);
}));

onClick("[data-stock]", showingErrors("The catalogue cannot be read", stockShop));

// A catalogue may hold hundreds, so its names are fetched only once they are wanted.
document.addEventListener("focusin", ({ target: { list } }) => {
  if (list && !list.children.length) get(`${path}/wares`).then((wares) => replace(list, wares.map(({ name }) => el("option", { value: name }))), () => {});
});

followParts(() => {
  filterLists();
  keepLineUpInStep();
});
