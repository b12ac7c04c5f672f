// A dialog for picking from a long list, with a search.

import { dialog } from "../site/dialogs.js";
import { el, prose, replace } from "../site/dom.js";

/**
 * Each item is `{name, text, source, pick}`, and is listed under its source.
 * `stay` keeps it open for more, `all` offers each source whole, and `own(words)` takes what was typed.
 */
export function openPicker(title, items, { stay = false, all = false, own, actions = [] }) {
  const times = new Map();
  const results = el("div.picks.stack", {});
  const news = el("p.grow.muted.small", { role: "status" });
  const search = el("input", { type: "search", "aria-label": "Search", placeholder: own ? "Search, or type your own" : "Search", autofocus: true, oninput: list });
  const form = el("form.field", { onsubmit: pickFirst }, search);
  const done = stay && el("button.button.primary", { onclick: () => box.close() }, "Done");
  const others = actions.map(([label, act]) => el("button.button", { onclick: () => (box.close(), act()) }, label));
  const box = dialog("dialog.wide.picker", title, form, results, stay && el("footer", {}, news, others, done));

  function pickFirst(event) {
    event.preventDefault();
    if (search.value.trim()) results.querySelector(".pick")?.click();
  }

  function choose(...chosen) {
    if (!stay) box.close();
    for (const item of chosen) {
      item.pick();
      times.set(item, (times.get(item) ?? 0) + 1);
      item.mark?.();
    }
    news.textContent = `Added ${chosen.map((item) => item.name).join(", ")}.`;
  }

  function button(item) {
    const badge = el("span.badge.good", {});
    item.mark = () => {
      badge.hidden = !times.has(item);
      badge.textContent = times.get(item) > 1 ? `Added ×${times.get(item)}` : "Added";
    };
    item.mark();
    return el("button.pick", { onclick: () => choose(item) }, el("span.row.spread", {}, el("strong", {}, item.name), badge), item.text && el("small.hint", {}, prose(item.text)));
  }

  function section([source, some]) {
    const whole = all && some.length > 1 && el("button.button.small", { onclick: () => choose(...some), "aria-label": `Add all of ${source}` }, "Add all");
    return el("section.stack.tight", {}, source && el("div.row.spread", {}, el("h3.eyebrow", {}, source), whole), el("div.grid", {}, some.map(button)));
  }

  function list() {
    const typed = search.value.trim();
    const words = typed.toLowerCase().split(/\s+/);
    const bare = (text) => text.toLowerCase().replace(/[\s'’-]/g, "");
    const rank = ({ name }) => 2 - (bare(name) === bare(typed)) - bare(name).startsWith(bare(typed));
    const found = items.filter((item) => rank(item) < 2 || words.every((word) => `${item.name} ${item.text} ${item.source ?? ""}`.toLowerCase().includes(word)));
    if (typed) found.sort((one, other) => rank(one) - rank(other));
    if (own && typed && !found.some((item) => rank(item) === 0)) {
      // `Strong x2` is meant as it stands, where `stro` is the beginning of a search.
      const isWhole = found.every((item) => rank(item) === 2) && items.some(({ name }) => name.toLowerCase().split(" ")[0] === words[0]);
      found.splice(isWhole ? 0 : found.length, 0, { name: typed, text: "As you typed it.", pick: () => own(typed) });
    }
    const sources = new Map();
    for (const item of found) sources.set(item.source ?? "", [...(sources.get(item.source ?? "") ?? []), item]);
    replace(results, found.length ? [...sources].map(section) : el("p.empty", {}, own ? "Type a name." : "Nothing matches."));
  }

  list();
  // As tall as all its items need, so that it does not jump about during a search.
  box.style.height = `${box.offsetHeight}px`;
}
