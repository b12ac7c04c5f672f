// The simulated difficulty, refined as bots play, and begun again when the draft changes.

import { lines } from "../api.js";
import { el, replace } from "../site/dom.js";
import { offerBalance } from "./balance.js";
import { draft, losesCharacters, stored } from "./draft.js";
import { preview } from "./preview.js";

const DELAY = 500;
/** With fewer than this, the verdict would flicker. */
const FEWEST_FIGHTS = 25;
const TONES = { easy: "good", fair: "good", hard: "warn", stalemate: "warn", deadly: "bad", hopeless: "bad" };

const panel = document.getElementById("difficulty");
const report = el("div.report.stack.tight", {}, el("div.verdict", {}, el("h2.muted", {}, "…"), el("p.muted", {}, "Bots are playing it")));
const method = el("p.hint.grow", { role: "status" });
const notes = el("div.stack.tight.hint", {});
panel.append(report, el("div.row", {}, method, el("button.button.small", { id: "balance", onclick: () => offerBalance(stop, start) }, "Balance…")),
  el("details.hint", {}, el("summary", {}, "What this assumes"), notes));

let running = new AbortController();
let timer = 0;
/** What the figures on show are of. */
let simulated = "";

/** The title and the notes cannot change the odds. */
const whatMatters = () => JSON.stringify(draft.data, (key, value) => (key === "title" || key === "notes" ? undefined : value));

function show({ grade, percent, losses_percent: losses, chance, low, high, summary, assumptions }) {
  const gauge = el("div.gauge", { "aria-hidden": "true" }, el("span.interval", {}), el("span.needle", {}));
  for (const [name, share] of Object.entries({ chance, low, high })) gauge.style.setProperty(`--${name}`, `${100 * share}%`);
  report.classList.remove("outdated");
  replace(report,
    el("div.verdict", {}, el(`h2.${TONES[grade]}`, {}, grade), el("p", {}, "the party wins ", el("strong", {}, percent))),
    gauge,
    losesCharacters && el("p.small", {}, "It loses a character for good in ", el("strong", {}, losses), " of fights."),
    el("p.small", {}, summary));
  replace(notes, assumptions.map((sentence) => el("p", {}, sentence)));
}

async function simulate(signal) {
  method.textContent = "Simulating…";
  try {
    for await (const result of lines("/api/difficulty", { encounter: draft.data }, { signal })) {
      if (signal.aborted) return;
      if (result.fights >= FEWEST_FIGHTS || result.seconds > 1) show(result);
      if (result.complete) method.textContent = result.method;
    }
  } catch (error) {
    if (signal.aborted) return;
    method.textContent = error.message;
    simulated = "";
  }
}

function stop() {
  clearTimeout(timer);
  running.abort();
  simulated = "";
}

function start() {
  panel.hidden = stored.party_only || !preview.playable;
  if (panel.hidden || !preview.current || simulated === whatMatters()) return;
  stop();
  simulated = whatMatters();
  running = new AbortController();
  timer = setTimeout(simulate, report.querySelector(".gauge") ? DELAY : 0, running.signal);
}

draft.addEventListener("change", () => {
  if (simulated === whatMatters()) return;
  stop();
  report.classList.add("outdated");
  method.textContent = "Simulating…";
});
preview.addEventListener("update", start);
