// The dialog that searches for enemies who give the party a wanted chance.

import { lines } from "../api.js";
import { dialog } from "../site/dialogs.js";
import { el, replace } from "../site/dom.js";
import { draft, nameAt } from "./draft.js";

const TARGETS = { Easy: 90, Fair: 70, Hard: 50, Deadly: 25 };
const LEVERS = { "": "Their number and their strength", number: "Only their number", strength: "Only their strength" };

/** `pause` and `resume` are for the difficulty's own simulation, which would slow this one. */
export function offerBalance(pause, resume) {
  let running = new AbortController();
  const names = [...new Set(draft.list(["enemies"]).map((_, index) => nameAt(["enemies", index])))];
  const slider = el("input", { id: "wanted", type: "range", name: "win", min: 5, max: 95, step: 5, value: TARGETS.Fair, oninput: showTarget });
  const figure = el("strong", {});
  const presets = Object.entries(TARGETS).map(([label, value]) => el("button.button.small.grow", { value, onclick: () => ((slider.value = value), showTarget()) }, label));
  const outcome = el("div.stack.tight", { role: "status" });
  const search = el("button.button.primary", { type: "submit", autofocus: true }, "Search");
  const footer = el("footer", {}, search);
  const form = el("form.stack", { onsubmit: run },
    el("div.field", {}, el("label", { for: "wanted" }, "The party should win ", figure), slider, el("div.row", {}, presets)),
    el("label.field", {}, el("span", {}, "What may change about the enemies"), el("select", { name: "only" }, Object.entries(LEVERS).map(([value, label]) => el("option", { value }, label)))),
    names.length > 1 && el("fieldset", {}, el("legend.small", {}, "Leave as they are"),
      el("div.row", {}, names.map((value) => el("label.check", {}, el("input", { type: "checkbox", name: "keep", value }), value)))),
    outcome,
    footer);
  const box = dialog("dialog", "Balance the encounter", form);
  box.addEventListener("close", () => (running.abort(), resume()));
  showTarget();

  function showTarget() {
    figure.textContent = `${slider.value}%`;
    for (const preset of presets) preset.setAttribute("aria-pressed", preset.value === slider.value);
  }

  function offer({ message, reached, changes, encounter }) {
    const onclick = () => (draft.set(["enemies"], encounter.enemies), box.close());
    const apply = changes.length > 0 && el("button.button.primary", { onclick }, "Make these changes");
    replace(outcome, el(`p.notice.${reached ? "good" : "warn"}`, {}, message), apply && el("ul", {}, changes.map(({ text }) => el("li", {}, text))));
    search.classList.toggle("primary", !apply);
    replace(footer, search, apply);
    (apply || search).focus();
  }

  async function run(event) {
    event.preventDefault();
    running.abort();
    pause();
    const { signal } = (running = new AbortController());
    const chosen = new FormData(form);
    const wish = { encounter: draft.data, win: chosen.get("win") / 100, only: chosen.get("only") || null, keep: chosen.getAll("keep") };
    const progress = el("p.hint", { "aria-hidden": "true" }, "Starting…");
    footer.querySelector("[type=button]")?.remove();
    replace(outcome, el("progress", { "aria-label": "Searching" }), progress);
    try {
      for await (const news of lines("/api/balance", wish, { signal })) {
        if (news.complete) offer(news);
        else progress.textContent = news.message;
      }
    } catch (error) {
      if (!signal.aborted) replace(outcome, el("p.notice.bad", {}, error.message));
    }
  }
}
