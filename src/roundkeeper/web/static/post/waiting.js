// Play by post, outside its dialog: the times in the line above the log, and what a returning player missed.

import { post } from "../api.js";
import { dialog } from "../site/dialogs.js";
import { el } from "../site/dom.js";
import { duration } from "../site/words.js";
import { all, apiPath, one } from "../table/page.js";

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

/** The server remembers how far this seat has read. Only a seat that was away is shown the difference. */
async function visit() {
  if (!("byPost" in postLine.dataset) || document.hidden) return;
  const wasAway = isReturning;
  isReturning = false;
  const { lines, left, undone } = await post(`${apiPath}/post/visit`).catch(() => ({ lines: [] }));
  if (!wasAway || !(lines.length || undone)) return;
  one("#missed")?.close();
  const box = dialog("dialog", `Since you left, at ${clock(left)}`,
    undone && el("p.notice.warn.small", {}, "Some of what you had read was taken back."),
    el("ol.missed.plain-list", { tabindex: 0, "aria-label": "What happened" }, lines.map((line) => el("li", { class: line.heading && "heading" }, line.text))),
    el("footer", {}, el("button.button.primary", { autofocus: true, onclick: () => box.close() }, "To the fight")));
  box.id = "missed";
}

document.addEventListener("table:update", ({ detail }) => {
  tellTimes();
  if (detail.log || isReturning) visit();
});
document.addEventListener("visibilitychange", () => (isReturning ||= document.hidden));

setInterval(tellTimes, 30_000);
tellTimes();
visit();
