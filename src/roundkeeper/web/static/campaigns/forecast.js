// How the line-up will go. Once asked for, it is begun again whenever the party or the line-up changes.

import { lines } from "../api.js";
import { el, replace } from "../site/dom.js";
import { path } from "./common.js";

const DELAY = 600;
/** With fewer than this, the verdict would flicker. */
const FEWEST_RUNS = 25;

const button = el("button.button", { onclick: () => (running ? stop("Stopped early.") : start()) });
const progress = el("progress", { max: 1, "aria-label": "The forecast's progress" });
const status = el("p.hint.grow", { role: "status" });
const figures = el("div.figures.stack.tight", {});
const notes = el("div.stack.tight", {});
const more = el("details.hint", { hidden: true }, el("summary", {}, "Each fight, and what this assumes"), notes);
const parts = [el("div.row", {}, button, progress, status), figures, more];

let running = null;
let timer = 0;
let basis = "";
let isWanted = false;

function table({ headings, rows, labels, note }) {
  const cell = (words, column) => (column
    ? el(column < labels ? "td.words" : "td.number", { "data-heading": headings[column], "data-grade": words }, words)
    : el("th", { scope: "row" }, words));
  return [
    el("table", {},
      el("thead", {}, el("tr", {}, headings.map((words, column) => el(column < labels ? "th" : "th.number", { scope: "col" }, words)))),
      el("tbody", {}, rows.map((row) => el("tr", {}, row.map(cell))))),
    el("p.hint", {}, note),
  ];
}

function show({ grade, text, summary, tables, details, assumptions }) {
  const [, headline, rest] = text.match(/^([^:]*)(.*)$/s);
  figures.classList.remove("outdated");
  replace(figures, el("p.outlook", {}, el("strong", { "data-grade": grade }, headline), rest), summary && el("p", {}, summary), tables.flatMap(table));
  replace(notes, [...details, ...assumptions].map((sentence) => el("p", {}, sentence)));
  more.hidden = false;
}

function clear() {
  replace(figures);
  more.hidden = true;
}

function rest(words) {
  clearTimeout(timer);
  running?.abort();
  running = null;
  button.textContent = "How will this go?";
  progress.hidden = true;
  status.textContent = words;
}

function stop(words) {
  isWanted = false;
  if (figures.classList.contains("outdated")) clear();
  rest(words);
}

async function simulate(signal) {
  try {
    for await (const result of lines(`${path}/line-up/forecast`, {}, { signal })) {
      if (signal.aborted) return;
      progress.value = result.progress;
      if (result.runs >= FEWEST_RUNS || result.seconds > 2) show(result);
      if (result.complete) return rest(result.method);
    }
  } catch (error) {
    if (!signal.aborted) stop(error.message);
  }
}

function start(delay = 0) {
  rest("Bots are playing it…");
  isWanted = true;
  running = new AbortController();
  button.textContent = "Stop";
  progress.hidden = false;
  progress.removeAttribute("value");
  figures.classList.add("outdated");
  timer = setTimeout(simulate, delay, running.signal);
}

export function keepForecastInStep(now) {
  const holder = document.getElementById("forecast");
  if (holder && !holder.contains(button)) replace(holder, parts);
  if (now === basis) return;
  basis = now;
  if (holder && isWanted) return start(DELAY);
  clear();
  stop("");
}
