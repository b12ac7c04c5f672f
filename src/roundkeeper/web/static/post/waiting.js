// Play by post, outside its dialog: the times in the line above the log, what a returning player missed,
// and a webhook that has stopped.

import { get, post } from "../api.js";
import { dialog } from "../site/dialogs.js";
import { el, replace } from "../site/dom.js";
import { duration } from "../site/words.js";
import { all, apiPath, isGm, one } from "../table/page.js";

const postLine = one("#post-line");

function clock(moment) {
  const date = new Date(1000 * moment);
  const day = date.toDateString() === new Date().toDateString() ? {} : { day: "numeric", month: "short" };
  return date.toLocaleString([], { ...day, hour: "numeric", minute: "2-digit" });
}

function tellTimes() {
  for (const time of all("time", postLine)) {
    const left = time.dataset.due - Date.now() / 1000;
    time.textContent = time.dataset.moment ? clock(time.dataset.moment) : left > 0 ? `in ${duration(left)}` : "now";
  }
}

let isReturning = true;

const markRead = () => post(`${apiPath}/post/visit`).catch(() => {});

function missedDialog(left) {
  const box = dialog("dialog", `Since you left, at ${clock(left)}`,
    el("p.notice.warn.small", {}, "Some of what you had read was taken back."),
    el("ol.missed.plain-list", { tabindex: 0, "aria-label": "What happened" }),
    el("footer", {}, el("button.button.primary", { autofocus: true, onclick: () => box.close() }, "To the fight")));
  box.id = "missed";
  box.addEventListener("close", markRead);
  return box;
}

/** The server remembers how far this seat has read. What was missed counts as read only once it is dismissed. */
async function visit() {
  if (!("byPost" in postLine.dataset) || document.hidden) return;
  if (!isReturning && !one("#missed")) return markRead();
  const missed = await get(`${apiPath}/post/visit`).catch(() => null);
  if (!missed || !(isReturning || one("#missed"))) return;
  isReturning = false;
  if (!missed.lines.length && !missed.undone) return markRead();
  const box = one("#missed") ?? missedDialog(missed.left);
  one(".notice", box).hidden = !missed.undone;
  replace(one(".missed", box), missed.lines.map((line) => el("li", { class: line.heading && "heading" }, line.text)));
}

const SENDING_TIME = 3000;
const hookNotice = el("button.notice.bad.small", { id: "post-alarm", type: "button", "data-dialog": "post", hidden: true });
let hookTimer = 0;

/** A post fails after the update that caused it, and nothing in the fight changes then. */
async function watchHook() {
  const status = await get(`${apiPath}/post`).catch(() => null);
  if (!status) return;
  hookNotice.textContent = status.webhook?.notice ? `Discord: ${status.webhook.notice}` : "";
  hookNotice.hidden = !hookNotice.textContent;
  if (status.webhook?.on && status.webhook.waiting) watchHookIn(10 * SENDING_TIME);
}

function watchHookIn(time) {
  clearTimeout(hookTimer);
  hookTimer = setTimeout(watchHook, time);
}

if (isGm) {
  postLine.before(hookNotice);
  for (const type of ["table:command", "table:update"]) document.addEventListener(type, () => watchHookIn(SENDING_TIME));
  watchHook();
}

document.addEventListener("table:update", ({ detail }) => {
  tellTimes();
  if (detail.log || isReturning) visit();
});
document.addEventListener("visibilitychange", () => (isReturning ||= document.hidden));

setInterval(tellTimes, 30_000);
tellTimes();
visit();
