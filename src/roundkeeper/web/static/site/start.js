// The dialog that starts a fight.

import { get, link, post } from "../api.js";
import { dialog, el, prose, replace } from "./dom.js";

const WAYS = [
  { label: "We play both sides", hint: "You run the enemies, and your players the party.", bots: [] },
  { label: "Bots run the enemies", hint: "You can take any of them back at any time.", bots: ["@enemies"] },
  { label: "Bots play it all", hint: "Then step through the fight, to see how it might go.", bots: ["@all"] },
];

const choice = (attributes, label, hint) =>
  el("label.choice", {}, el("input", attributes), el("span", {}, el("strong", {}, label), el("small.hint", {}, hint)));

/** The last fight of this game, if players were seated at it. */
async function lastTable(game) {
  const fight = (await get("/api/fights")).find((one) => one.game === game);
  return fight && (await get(`/api/fights/${fight.id}/seats`)).length ? fight : null;
}

/** `source()` resolves to `{example}` or `{encounter}`. `edit` is the address at which it can be changed. */
export function offerStart({ game, title, party, enemies, notice, edit }, source) {
  const trouble = el("div", { role: "alert" });
  const extras = el("div.stack.tight", {}, choice({ type: "checkbox", name: "dice" }, "The party rolls real dice", "They type in what they rolled."));
  const start = el("button.button.primary", { type: "submit", autofocus: true }, "Start the fight");
  const form = el("form.stack", { onsubmit: submit },
    el("dl.sides", {}, el("dt.party", {}, "Party"), el("dd", {}, party || "Nobody"), el("dt.enemies", {}, "Enemies"), el("dd", {}, enemies || "Nobody")),
    notice && el("p.notice.warn.small", {}, prose(notice)),
    el("fieldset.stack.tight", {}, el("legend.sr-only", {}, "Who plays"),
      WAYS.map((way, index) => choice({ type: "radio", name: "way", value: index, checked: !index }, way.label, way.hint))),
    extras,
    trouble,
    el("footer", {}, edit && el("a.button", { href: edit }, "Change it first"), start));
  dialog("dialog", title, form);
  lastTable(game).then((fight) => {
    const attributes = { type: "checkbox", name: "seats", value: fight?.id, checked: fight?.finished };
    if (fight) extras.append(choice(attributes, "Bring the players along", `Their links move here from “${fight.title}”.`));
  }, () => {});

  async function submit(event) {
    event.preventDefault();
    const chosen = new FormData(form);
    const controls = Object.fromEntries(WAYS[chosen.get("way")].bots.map((scope) => [scope, { bot: "default" }]));
    if (chosen.has("dice")) controls["@party"] = { dice: "manual" };
    start.disabled = true;
    try {
      const { fight } = await post("/api/fights", { ...(await source()), controls, seats_from: chosen.get("seats") ?? "" });
      location.assign(link(`/fights/${fight}`));
    } catch (error) {
      const messages = error.problems?.length ? error.problems.map((problem) => problem.message) : [error.message];
      replace(trouble, el("div.notice.bad", {}, messages.slice(0, 5).map((message) => el("p", {}, message))));
      start.disabled = false;
    }
  }
}
