// What the GM's page and a player's both do by hand: giving, searching a list and copying a link.

import { post } from "../api.js";
import { dialog, tryWithin } from "../site/dialogs.js";
import { el } from "../site/dom.js";
import { onClick } from "../site/page.js";
import { spelling } from "../site/values.js";
import { undertake } from "./activity.js";
import { acknowledge, say } from "./amending.js";
import { path } from "./common.js";

onClick("[data-activity]", undertake);

onClick("[data-give]", ({ give }) => {
  const { who, others, thing, most, label } = JSON.parse(give);
  const amount = el("input", { type: "number", min: 1, max: most, inputmode: "numeric", required: true, autofocus: true });
  const taker = (name) => el("label.choice", {}, el("input", { type: "radio", name: "to", value: name, required: true, checked: others.length === 1 }), el("strong", {}, name));
  const form = el("form.stack", { onsubmit },
    !thing && el("label.field", {}, el("span", {}, `How many, of ${most}`), amount),
    el("fieldset.stack.tight", {}, el("legend.small", {}, "To"), others.map(taker)),
    el("div.trouble", { role: "alert" }),
    el("footer", {}, el("button.button.primary", { type: "submit" }, "Hand it over")));
  const box = dialog("dialog", `${who} gives ${thing ?? label}`, form);

  async function onsubmit(event) {
    event.preventDefault();
    const gift = { who, to: new FormData(form).get("to"), thing, money: Number(amount.value) };
    if (await tryWithin(form, async () => acknowledge(await post(`${path}/give`, gift)))) box.close();
  }
});

/** Whether each word that was typed is somewhere in the text. */
export const matches = (typed, text) => typed.split(/\s+/).every((word) => spelling(text).includes(spelling(word)));

/** Call it again when the lists have changed. */
export function filterLists() {
  for (const search of document.querySelectorAll("[data-filters]")) {
    for (const row of document.querySelectorAll(`#${search.dataset.filters} [data-words]`)) {
      row.toggleAttribute("data-ui-filtered", !matches(search.value, row.dataset.words));
    }
  }
  if (!document.querySelector("[data-filters]")) for (const row of document.querySelectorAll("[data-ui-filtered]")) row.removeAttribute("data-ui-filtered");
}

document.addEventListener("input", ({ target }) => target.matches("[data-filters]") && filterLists());

// The async clipboard needs a secure context, which plain http on the room's Wi-Fi is not.
onClick("[data-copy-link]", (_, button) => {
  button.previousElementSibling.select();
  say(document.execCommand("copy") ? "Copied" : "Copy the selected link by hand.");
});
