// The dialog that searches for enemies who give the party a wanted chance.

import { lines } from "../api.js";
import { dialog } from "../site/dialogs.js";
import { el, newId, replace } from "../site/dom.js";
import { draft, losesCharacters, nameAt } from "./draft.js";

/** Each has the chance of winning, and the cap on losses, that earn its grade. A cap of 100 is none. */
const TARGETS = { Easy: [90, 5], Fair: [70, 25], Hard: [50, 75], Deadly: [25, 100] };
const LEVERS = { "": "Their number and their strength", number: "Only their number", strength: "Only their strength" };

/** `pause` and `resume` are for the difficulty's own simulation, which would slow this one. */
export function offerBalance(pause, resume) {
  let running = new AbortController();
  const names = [...new Set(draft.list(["enemies"]).map((_, index) => nameAt(["enemies", index])))];
  const slider = el("input", { id: "wanted", type: "range", name: "win", min: 5, max: 95, step: 5, value: TARGETS.Fair[0] });
  const cap = el("input", { id: "cap", type: "range", name: "cap", min: 5, max: 100, step: 5, value: TARGETS.Fair[1] });
  const figure = el("strong", {});
  const capFigure = el("strong", {});
  const presets = Object.entries(TARGETS).map(([label, target]) => el("button.button.small.grow", { value: target.join(), onclick: () => aimAt(target) }, label));
  const outcome = el("div.stack.tight", { role: "status" });
  const search = el("button.button.primary", { type: "submit", autofocus: true }, "Search");
  const form = el("form.stack", { onsubmit: run, oninput: retarget },
    el("div.row", {}, presets),
    el("div.field", {}, el("label", { for: "wanted" }, "The party should win ", figure), slider),
    losesCharacters && el("div.field", {}, el("label", { for: "cap" }, "It may lose a character for good in ", capFigure), cap,
      el("p.hint", {}, "This comes first: to keep to it, the party may win more often.")),
    el("label.field", {}, el("span", {}, "What may change about the enemies"), el("select", { name: "only" }, Object.entries(LEVERS).map(([value, label]) => el("option", { value }, label)))),
    names.length > 1 && el("fieldset", {}, el("legend.small", {}, "Leave as they are"),
      el("div.row", {}, names.map((value) => el("label.check", {}, el("input", { type: "checkbox", name: "keep", value }), value)))),
    outcome,
    el("footer", {}, search));
  const box = dialog("dialog", "Balance the encounter", form);
  box.addEventListener("close", () => (running.abort(), resume()));
  showTarget();

  function showTarget() {
    figure.textContent = `${slider.value}%`;
    capFigure.textContent = cap.value < 100 ? `under ${cap.value}% of fights` : "any share of fights";
    for (const preset of presets) preset.setAttribute("aria-pressed", preset.value === `${slider.value},${cap.value}`);
  }

  function aimAt(target) {
    if (target.join() === `${slider.value},${cap.value}`) return;
    [slider.value, cap.value] = target;
    retarget();
  }

  function retarget() {
    showTarget();
    forget();
  }

  /** A result, or a search under way, answers only what was asked when it began. */
  function forget() {
    running.abort();
    replace(outcome);
    search.classList.add("primary");
  }

  function card({ title, message, changes, encounter }, isBest) {
    const onclick = () => (draft.set(["enemies"], encounter.enemies), box.close());
    const heading = el("strong", { id: newId() }, title);
    return el("div.card.stack.tight", { role: "group", "aria-labelledby": heading.id },
      el("div.row.spread", {}, heading, el(`button.button.small${isBest ? ".primary" : ""}`, { onclick, "aria-describedby": heading.id }, "Make these changes")),
      el("ul", {}, changes.map(({ text }) => el("li", {}, text))),
      message && el("p.hint", {}, message));
  }

  /** Cards are only ever added: a click is lost if its button is replaced while it is down. */
  function offer(cards, offers) {
    for (const one of offers.filter(({ changes }) => changes.length).slice(cards.children.length)) {
      const isFirst = !cards.children.length;
      cards.append(card(one, isFirst));
      search.classList.remove("primary");
      if (isFirst && document.activeElement === search) cards.querySelector("button").focus();
    }
  }

  async function run(event) {
    event.preventDefault();
    forget();
    pause();
    const { signal } = (running = new AbortController());
    const chosen = new FormData(form);
    const wish = { encounter: draft.data, win: chosen.get("win") / 100, max_losses: cap.value < 100 ? cap.value / 100 : null, only: chosen.get("only") || null, keep: chosen.getAll("keep") };
    const [cards, guess] = [el("div.stack.tight"), el("p.small")];
    const progress = el("p.hint", {}, "Starting…");
    const status = el("div.stack.tight", {}, el("progress", { "aria-label": "Searching" }), el("div", { "aria-hidden": "true" }, progress, guess));
    replace(outcome, cards, status);
    try {
      for await (const news of lines("/api/balance", wish, { signal })) {
        if (signal.aborted) return;
        progress.textContent = news.message;
        guess.textContent = news.likeliest ? `Likeliest, and not yet confirmed: ${news.likeliest.join("; ") || "as written"}.` : "";
        offer(cards, news.offers ?? []);
        if (!news.complete) continue;
        if (!news.reached) offer(cards, [{ ...news, title: "The closest", message: "" }]);
        const isTold = news.reached && cards.children.length;
        replace(status, !isTold && el(`p.notice.${news.reached ? "good" : "warn"}`, {}, news.message), el("p.hint", {}, news.method));
      }
    } catch (error) {
      if (!signal.aborted) replace(status, el("p.notice.bad", {}, error.message));
    }
  }
}
