// Shows one shelf of a turn's actions at a time, and numbers what is on it for the keyboard.

import { all, on, one } from "./page.js";

export function showShelf(question) {
  const tabs = all("[data-shelf]", question);
  if (!tabs.length) return;
  const chosen = tabs.find((tab) => tab.hasAttribute("data-ui-open")) ?? tabs[0];
  const next = tabs[(tabs.indexOf(chosen) + 1) % tabs.length];
  for (const tab of tabs) {
    tab.setAttribute("aria-pressed", tab === chosen);
    tab.dataset.hotkey = tab === next ? "." : "";
  }
  const shelved = JSON.parse(chosen.dataset.shelf);
  let number = 0;
  for (const button of all(".action", question)) {
    const isHere = shelved.includes(button.dataset.action);
    (button.closest(".tile") ?? button).toggleAttribute("data-ui-here", isHere);
    if (button.dataset.hotkey === "0") continue;
    if (isHere && !button.matches(".refused") && number < 9) button.dataset.hotkey = ++number;
    else delete button.dataset.hotkey;
  }
  one(".repeats", question)?.toggleAttribute("data-ui-here", chosen === tabs[0]);
}

on("click", "[data-shelf]", (chosen) => {
  const question = chosen.closest(".question");
  for (const tab of all("[data-shelf]", question)) tab.toggleAttribute("data-ui-open", tab === chosen);
  showShelf(question);
  question.dispatchEvent(new Event("shelved", { bubbles: true }));
});
