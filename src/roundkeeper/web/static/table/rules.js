// The rule behind anything that cites one, and the search of them all.

import { all, complain, on, one } from "./page.js";
import { fetchPanel } from "./panels.js";

let rulebook = null;

export async function ruleCard(id) {
  rulebook ??= await fetchPanel("rules");
  return one(`[data-id="${CSS.escape(id)}"]`, rulebook)?.cloneNode(true) ?? "";
}

on("click", "[data-rule]", async (button) => {
  try {
    one("#rule > div").replaceChildren(await ruleCard(button.dataset.rule));
    one("#rule").showModal();
  } catch (error) {
    complain(error);
  }
});

on("input", "#rule-search", ({ value }) => {
  const words = value.toLowerCase().split(/\s+/);
  for (const rule of all("#panel .rule")) rule.hidden = !words.every((word) => rule.textContent.toLowerCase().includes(word));
});
