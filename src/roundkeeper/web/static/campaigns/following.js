// Keeps each `data-part` of a page in step with its campaign, in place, so that what is typed or open stays.

import { el } from "../site/dom.js";
import { follow } from "../stream.js";
import { morphChildren, parse } from "../table/morph.js";
import { keepTyping } from "../typing.js";

const TROUBLES = {
  lost: "The connection is lost. Trying again…",
  revoked: "This link no longer works: it was revoked, or the GM has turned it away. Ask the GM for a new one.",
  deleted: "This campaign has been deleted.",
};

function showTrouble(status) {
  document.body.dataset.link = status;
  const shown = document.getElementById("link-trouble");
  if (shown?.textContent === TROUBLES[status]) return;
  shown?.remove();
  if (TROUBLES[status]) document.querySelector("main").prepend(el("p.notice.bad", { id: "link-trouble", role: "alert" }, TROUBLES[status]));
}

export function followParts(afterwards = () => {}, onStatus = showTrouble) {
  const holders = new Map([...document.querySelectorAll("[data-part]")].map((holder) => [holder.dataset.part, holder]));
  const wanted = new URLSearchParams([...holders.keys()].map((name) => ["part", name]));

  function onUpdate(changed) {
    for (const [name, html] of Object.entries(changed)) morphChildren(holders.get(name), parse(html));
    keepTyping();
    afterwards();
  }

  follow(`${document.querySelector("[data-api]").dataset.api}/parts?${wanted}`, { onUpdate, onStatus });
}
