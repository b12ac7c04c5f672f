// The home page.

import { get, link, post, remove } from "../api.js";
import { confirmed, showingErrors } from "./dialogs.js";
import { onClick } from "./page.js";
import { offerStart } from "./start.js";
import { importFight, upload } from "./uploads.js";

onClick("[data-example]", (about) => offerStart({ ...about, edit: link("/build", { example: about.example }) }, { example: about.example }));

onClick("[data-saved]", showingErrors("It cannot be opened", async (about) => {
  const { data } = await get(`/api/encounters/${about.saved}`);
  const edit = link(`/build/${about.saved}`);
  // The builder shows each problem at its field.
  if ((await post("/api/encounters/check", { data })).playable) offerStart({ ...about, edit }, { encounter: data });
  else location.assign(edit);
}));

onClick("[data-copy]", showingErrors("It was not copied", async ({ copy }) => {
  const { data, party_only } = await get(copy);
  const title = `${(data.title ?? "Untitled").slice(0, 73)} (copy)`;
  location.assign(link(`/build/${(await post("/api/encounters", { data: { ...data, title }, party_only })).id}`));
}));

onClick("[data-delete]", showingErrors("It was not deleted", async (about) => {
  if (!(await confirmed(`Delete “${about.title}”?`, `${about.loses} This cannot be undone.`, "Delete"))) return;
  await remove(about.delete);
  location.reload();
}));

onClick("#renew", showingErrors("The link was not revoked", async () => {
  const text = "It stops working everywhere, and this page moves to a new one. Players’ links are not affected.";
  if (await confirmed("Revoke the GM’s link?", text, "Revoke")) location.replace(`/?token=${(await post("/api/gm/renew")).token}`);
}));

onClick("[data-choose]", ({ choose }) => document.getElementById(choose).click());

for (const [id, send] of [["upload", upload], ["import", ([file]) => importFight(file)]]) {
  document.getElementById(id).addEventListener("change", async ({ target }) => {
    if (target.files.length) await send([...target.files]);
    // Or choosing the same file again, once it is mended, would do nothing.
    target.value = "";
  });
}

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer.files.length) upload([...event.dataTransfer.files]);
});
