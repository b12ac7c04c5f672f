// Sends commands to the JSON API. A button or a form names its route in data-post, data-put or data-delete,
// and its body in data-body; a form adds its fields, where `edit.value` is nested and `holds[]` is a list.

import { link, post, put, refusal, remove } from "../api.js";
import { isTyped, sending } from "../typing.js";
import { all, apiPath, clearComplaints, complain, fightPath, on, one, toast } from "./page.js";
import { checkPool, withNumber } from "./pools.js";

const SETTLING_TIME = 450;
const UPDATE_PATIENCE = 1000;

/** Gives whether it went through. */
export async function attempt(work) {
  clearComplaints();
  try {
    await work();
  } catch (error) {
    complain(error);
    return false;
  }
  document.dispatchEvent(new Event("table:command"));
  return true;
}

function nowOrAfter() {
  const dialog = one("#when");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

export async function edit(change) {
  try {
    await post(`${apiPath}/edit`, { edit: change });
  } catch (error) {
    if (error.kind !== "ambiguous") throw error;
    const when = await nowOrAfter();
    if (!when) throw new DOMException("The GM thought better of it.", "AbortError");
    await post(`${apiPath}/edit`, { edit: change, when });
  }
}

/** Answers by question id, and gives whether it went through. Further taps on the same panel are ignored until the server has replied. */
export async function answer(panel, replies) {
  if (panel.hasAttribute("data-ui-busy")) return false;
  panel.toggleAttribute("data-ui-busy", true);
  const [[question, reply], another] = Object.entries(replies);
  const route = one("[name=together]:checked", panel) ? "order" : "answer";
  const done = await attempt(() => sending(panel, () => (another ? post(`${apiPath}/answers`, { replies }) : post(`${apiPath}/${route}`, { question, reply }))));
  panel.toggleAttribute("data-ui-busy", false);
  return done;
}

function bodyOf(element) {
  const body = JSON.parse(element.dataset.body ?? "{}");
  for (const field of element.elements ?? []) {
    if (!field.name || field.value === "") continue;
    const path = field.name.split(".");
    const name = path.pop();
    const holder = path.reduce((outer, key) => (outer[key] ??= {}), body);
    if (name.endsWith("[]")) holder[name.slice(0, -2)].push(...(field.checked ? [field.value] : []));
    else holder[name] = field.type === "checkbox" ? field.checked : field.type === "number" ? Number(field.value) : field.value;
  }
  return body;
}

async function send(element) {
  const { post: posted, put: replaced, delete: deleted } = element.dataset;
  const body = bodyOf(element);
  if (["set", "change"].includes(body.edit?.kind)) body.edit = withNumber(body.edit, element.elements["edit.value"]);
  if (body.edit?.kind === "change") element.reset();
  if (posted === "edit") return edit(body.edit);
  if (deleted) return remove(`${apiPath}/${deleted}`);
  const reply = await (replaced ? put(`${apiPath}/${replaced}`, body) : post(`${apiPath}/${posted}`, body));
  if (reply?.label) toast(`${posted === "undo" ? "Undone" : "Redone"}: ${reply.label}`, { lasts: 2500 });
}

async function run(element) {
  if (element.getAttribute("aria-disabled") === "true") return;
  const done = await attempt(() => sending(element, () => send(element)));
  const closes = done && "closes" in element.dataset;
  if (closes) element.closest("dialog")?.close();
  if (closes || (!done && "onChange" in element.dataset)) element.reset?.();
  return done;
}

/** An undo names the moment that the page shows, so a quick second one waits for the page to follow the first. */
async function stepThroughHistory(button) {
  const { body } = button.dataset;
  if (!(await run(button)) || button.dataset.body !== body) return;
  await new Promise((resolve) => {
    document.addEventListener("table:update", resolve, { once: true });
    setTimeout(resolve, UPDATE_PATIENCE);
  });
}

const COMMAND = ":is([data-post], [data-put], [data-delete])";
const timers = new WeakMap();

function submit(form) {
  clearTimeout(timers.get(form));
  all("[data-pool]", form).forEach(checkPool);
  const faulty = one(":is(input, select, textarea):invalid", form);
  if (!faulty) return run(form);
  // The browser's own bubble would go unseen, once the dialog has closed.
  const bounds = faulty.min && faulty.max ? `It takes a whole number from ${faulty.min} to ${faulty.max}.` : faulty.validationMessage;
  const label = faulty.getAttribute("aria-label") ?? "That";
  complain(refusal(`${label[0].toUpperCase()}${label.slice(1)} was not changed${faulty.value && ` to ${faulty.value}`}. ${bounds}`));
  if ("onChange" in form.dataset) form.reset();
  all("[data-pool]", form).forEach(checkPool);
}

function submitIn(time, form) {
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(submit, time, form));
}

let stepping = Promise.resolve();
on("click", `button${COMMAND}`, (button) => {
  if (button.closest("#history")) stepping = stepping.then(() => stepThroughHistory(button));
  else run(button);
});
on("submit", `form${COMMAND}`, (form, event) => {
  event.preventDefault();
  submit(form);
});
// Several taps on a stepper make one edit.
on("change", "form[data-on-change]", (form) => submitIn(SETTLING_TIME, form));
// Closing a dialog ends the typing in it, though the focus may never have left the field.
document.addEventListener("close", ({ target }) => {
  for (const input of all("form[data-on-change] input", target).filter(isTyped)) submitIn(0, input.form);
}, true);

on("click", "[data-visit]", ({ dataset: { visit } }) => location.assign(link(visit.startsWith("/") ? visit : `${fightPath}/${visit}`)));
