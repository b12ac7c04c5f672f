// What the campaign pages share: their dialogs, their sources of sheets, and deleting.

import { get, link, remove } from "../api.js";
import { confirmed, showingErrors } from "../site/dialogs.js";
import { onClick } from "../site/page.js";

/** As the page now shows it. A player is not told it, since it counts the GM's secret changes too. */
export const revision = () => JSON.parse(document.querySelector("[data-revision]")?.dataset.revision ?? "null");
export const path = `/api/campaigns/${document.body.dataset.campaign}`;

export const formIn = (dialog) => document.querySelector(`#${dialog} form`);

/** From `example:NAME` or `saved:ID` to what the API takes. */
export async function sourceOf(key) {
  const [kind, name] = key.split(":");
  return kind === "example" ? { example: name } : { encounter: (await get(`/api/encounters/${name}`)).data };
}

onClick("[data-open]", ({ open }) => document.getElementById(open).showModal());
onClick("[data-close]", (_, button) => button.closest("dialog").close());

onClick("[data-delete]", showingErrors("It was not deleted", async (about) => {
  const text = "Its characters, its history and your own enemies go for good. Its fights stay. Export it first to keep a copy.";
  if (!(await confirmed(`Delete “${about.name}”?`, text, "Delete"))) return;
  await remove(`/api/campaigns/${about.delete}`);
  location.assign(link("/campaigns"));
}));

for (const roll of document.querySelectorAll(".roll-call")) {
  const select = roll.parentElement.querySelector("select");
  const show = () => (roll.textContent = select.selectedOptions[0]?.dataset.roll ?? "");
  select.addEventListener("change", show);
  show();
}
