// Saves the draft a moment after each change, problems and all.

import { link, post, put } from "../api.js";
import { el, replace } from "../site/dom.js";
import { draft, stored } from "./draft.js";

const DELAY = 400;
const RETRY_DELAY = 5000;
const status = document.getElementById("saved");
const warning = document.getElementById("unsaved");

let { id, revision } = stored;
let saved = JSON.stringify(draft.data);
let queue = Promise.resolve();
let timer = 0;

const isSaved = () => saved === JSON.stringify(draft.data);

async function send() {
  if (id && isSaved()) return;
  const data = structuredClone(draft.data);
  ({ id, revision } = await (id ? put(`/api/encounters/${id}`, { data, revision }) : post("/api/encounters", { data, party_only: stored.party_only })));
  saved = JSON.stringify(data);
  history.replaceState(null, "", link(`/build/${id}`));
}

function saveAsNew() {
  id = "";
  save();
}

function complain(error) {
  const isLost = ["stale", "not-found"].includes(error.kind);
  status.textContent = "Not saved";
  warning.hidden = false;
  replace(warning, el("p", {}, `Not saved. ${error.message}`), isLost && el("button.button.small", { onclick: saveAsNew }, "Save this as a new one"));
  if (!isLost) timer = setTimeout(save, RETRY_DELAY);
}

/** Resolves to the draft's id, or to nothing if it could not be saved. */
export function save() {
  clearTimeout(timer);
  queue = queue.then(send).then(() => {
    warning.hidden = true;
    if (isSaved()) status.textContent = "Saved";
    return id;
  }, complain);
  return queue;
}

/** An untouched copy of an example is not worth a place on the shelf. */
export const saveChanges = async () => isSaved() || save();

draft.addEventListener("change", () => {
  status.textContent = "Saving…";
  clearTimeout(timer);
  timer = setTimeout(save, DELAY);
});

document.addEventListener("click", async (event) => {
  const anchor = event.target.closest(".masthead a");
  if (!anchor || isSaved() || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  await save();
  location.assign(anchor.href);
});

window.addEventListener("beforeunload", (event) => isSaved() || event.preventDefault());
status.textContent = id ? "Saved" : "";
