// Dialogs, most of which the server draws on request.

import { ApiError, link, offline, post } from "../api.js";
import { keepTyping } from "../typing.js";
import { morphChildren, parse } from "./morph.js";
import { apiPath, clearComplaints, complain, on, one, toast } from "./page.js";

const POLL_TIME = 3000;
const panel = one("#panel");
let showing = null;
let latest = 0;

export async function fetchPanel(name, query) {
  const response = await fetch(link(`${apiPath}/panels/${name}`, query)).catch(() => null);
  if (!response) throw offline();
  if (!response.ok) throw new ApiError(response.status, await response.json());
  return parse(await response.text());
}

export async function openPanel(name, query = {}) {
  const turn = ++latest;
  try {
    if (name === "invite" && !one(".seats li", await fetchPanel(name))) await post(`${apiPath}/seats/fill`);
    const content = await fetchPanel(name, query);
    if (turn !== latest) return;
    panel.replaceChildren(content);
    // While it is still closed, so that it opens afresh.
    keepTyping();
    // The builder's scripts read the panel as they load.
    if (name === "add") (await import("./newcomer.js")).showNewcomer();
  } catch (error) {
    return complain(error);
  }
  showing = [name, query];
  panel.setAttribute("aria-label", one("h2", panel).textContent);
  if (!panel.open) panel.showModal();
}

export async function refreshPanel() {
  if (!panel.open || !one("[data-live]", panel)) return;
  const turn = ++latest;
  try {
    const content = await fetchPanel(...showing);
    if (turn === latest) morphChildren(panel.firstElementChild, content.firstElementChild);
  } catch (error) {
    if (error.kind === "not-found") panel.close();
  }
}

/** With no id, that of whoever is asked, or else the seat's own character. */
export function openSheet(who) {
  who ||= one(".question[data-ui-shown]")?.dataset.asks || one("#mine .who, .who.now")?.dataset.who;
  if (who) openPanel("sheet", { who });
}

document.addEventListener("table:command", refreshPanel);
setInterval(() => one("[data-polls]", panel) && refreshPanel(), POLL_TIME);

on("click", "[data-panel]", (button) => openPanel(button.dataset.panel));
on("click", "[data-sheet]", (button) => !button.closest("[data-ui-aimed]") && openSheet(button.dataset.sheet));
on("click", "[data-dialog]", (button) => one(`#${button.dataset.dialog}`).showModal());
on("click", "[data-close]", (button) => button.closest("dialog").close());
document.addEventListener("close", clearComplaints, true);

on("pointerdown", "dialog", (dialog, { target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});

// The async clipboard needs a secure context, which plain http on the room's Wi-Fi is not.
on("click", "[data-copy]", (button) => {
  one("input", button.parentElement).select();
  if (!document.execCommand("copy")) return toast("Copy the selected link by hand.");
  button.textContent = "Copied";
});
