// Keeps the log in step, and its latest line in view.

import { announce } from "./herald.js";
import { parse } from "./morph.js";
import { complain, isGm, on, one, wantsMotion } from "./page.js";
import { ruleCard } from "./rules.js";

const NEAR_THE_END = 20;
const GESTURE_TIME = 1000;

const log = one("#log");
const list = one("ol", log);
let shown = null;
let isPinned = true;
let touched = -Infinity;

function keepInView() {
  if (isPinned) log.scrollTop = log.scrollHeight;
}

// A browser scrolls by itself too, as when the log's room changes, so only the reader's own hand lets go.
for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) log.addEventListener(type, (event) => (touched = event.timeStamp), { passive: true });
log.addEventListener("scroll", (event) => {
  if (log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END) isPinned = true;
  else if (event.timeStamp - touched < GESTURE_TIME) isPinned = false;
  else keepInView();
});

// On a phone, whoever leaves the log's own pane is back at the present.
on("click", ".panes button", () => (isPinned = true));
document.addEventListener("table:command", () => ((isPinned = true), keepInView()));
new ResizeObserver(keepInView).observe(log);

export function showLog(lines, isLively) {
  const differs = shown?.findIndex((line, index) => line !== lines[index]) ?? 0;
  const kept = differs < 0 ? shown.length : differs;
  while (list.children.length > kept) list.lastElementChild.remove();
  const added = [...parse(lines.slice(kept).join("")).children];
  // A screen reader is told of new lines, and not of the whole story again.
  log.setAttribute("aria-live", isLively ? "polite" : "off");
  for (const line of added) list.append(line);
  shown = lines;
  keepInView();
  if (!isLively) return;
  if (wantsMotion()) {
    added.slice(-12).forEach((line, index) => {
      line.classList.add("fresh");
      line.style.setProperty("--delay", `${index * 50}ms`);
    });
  }
  announce(added);
}

/** Marks what has happened since the last turn of whoever is asked. */
export function markSince(question) {
  // Until the stream has come, the page holds only the end of the log.
  const first = shown && list.children[question?.dataset.since];
  one(".since", list)?.classList.remove("since");
  first?.classList.add("since");
  if (first) first.dataset.since = `Since ${isGm ? "their" : "your"} last turn`;
  keepInView();
}

on("click", "#log summary", async ({ parentElement: details }) => {
  if (details.open) return;
  try {
    const card = await ruleCard(details.dataset.cites);
    if (!one(".rule", details)) details.append(card);
    details.scrollIntoView({ block: "nearest" });
  } catch (error) {
    complain(error);
  }
});
