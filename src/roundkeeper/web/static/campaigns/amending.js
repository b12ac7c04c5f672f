// Sends a campaign's commands. A button or a form names its method and route in `data-amend`, under the nearest
// `data-api`. The body is its `data-body`, with a form's fields and the `data-body` of the button that sent it.
// A field with `data-into` goes in that mapping, under the key in its `data-as`.

import { post, put, remove } from "../api.js";
import { confirmed, showingErrors } from "../site/dialogs.js";

const SAID_TIME = 4000;
const METHODS = { POST: post, PUT: put, DELETE: (path) => remove(path) };
let saidTimer = 0;

export function say(words) {
  const said = document.getElementById("said");
  if (!said) return;
  said.textContent = words;
  clearTimeout(saidTimer);
  saidTimer = setTimeout(() => said.replaceChildren(), SAID_TIME);
}

/** A player's command gives what it did, or no title if it waits. */
export const acknowledge = (reply) => reply?.title !== undefined && say(reply.title || "Sent to the GM for approval");

function bodyOf(element, submitter) {
  const body = Object.assign(...[element, submitter].map((one) => JSON.parse(one?.dataset.body ?? "{}")));
  for (const field of element.elements ?? []) {
    if (!field.name || (field.type === "checkbox" && !field.checked)) continue;
    const holder = field.dataset.into ? body[field.dataset.into] : body;
    const value = field.type === "number" ? Number(field.value) : field.value;
    if (Array.isArray(holder[field.name])) holder[field.name].push(value);
    else holder[field.dataset.as ?? field.name] = value;
  }
  return body;
}

const send = showingErrors("That was not done", async (element, submitter) => {
  // The page may change while the question is open, so what is meant is read first.
  const [[method, route], body] = [element.dataset.amend.split(" "), bodyOf(element, submitter)];
  const path = `${element.closest("[data-api]").dataset.api}/${route}`;
  if (element.dataset.confirm && !(await confirmed(...JSON.parse(element.dataset.confirm)))) return;
  acknowledge(await METHODS[method](path, body));
  if ("resets" in element.dataset) element.reset();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-amend]");
  if (button) send(button);
});
document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-amend]")) return;
  event.preventDefault();
  send(event.target, event.submitter);
});
