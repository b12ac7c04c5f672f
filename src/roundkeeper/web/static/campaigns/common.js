// What the campaign pages share: their dialogs, their sources of sheets, and deleting.

import { get, link, remove } from "../api.js";
import { closeMenusByThemselves, confirmed, el, replace, showingErrors } from "../site/dom.js";

export const { campaign, revision } = document.body.dataset;
export const path = `/api/campaigns/${campaign}`;

export function onClick(selector, listener) {
  for (const button of document.querySelectorAll(selector)) button.addEventListener("click", () => listener(button.dataset, button));
}

/** Runs some work, and shows a refusal in the `.trouble` within an element. Gives whether it went through. */
export async function tryWithin(element, work) {
  const trouble = element.querySelector(".trouble");
  replace(trouble);
  try {
    await work();
    return true;
  } catch (error) {
    if (error.kind === undefined) throw error;
    const messages = error.problems.length ? error.problems.map((problem) => problem.message) : [error.message];
    replace(trouble, el("div.notice.bad", {}, messages.slice(0, 5).map((message) => el("p", {}, message))));
    return false;
  }
}

/** `work` is given the fields of the form in the dialog with this id, and is expected to leave the page. */
export function onSubmit(id, work) {
  const form = document.querySelector(`#${id} form`);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("footer button");
    const fields = new FormData(form);
    button.disabled = true;
    button.disabled = await tryWithin(form, () => work(fields));
  });
}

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

for (const roll of document.querySelectorAll(".roll")) {
  const select = roll.parentElement.querySelector("select");
  const show = () => (roll.textContent = select.selectedOptions[0]?.dataset.roll ?? "");
  select.addEventListener("change", show);
  show();
}

// The Back button would otherwise bring back the sheets as they were before a fight.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

closeMenusByThemselves();
