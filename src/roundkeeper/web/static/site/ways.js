// The fields that say how a new fight is played. A table seldom changes its ways, so the browser remembers them.

import { get } from "../api.js";
import { withStorage } from "../typing.js";
import { el } from "./dom.js";

const MEMORY = "roundkeeper-ways";
const PLAYERS = {
  "": ["We play both sides", "You run the enemies, and your players the party."],
  "@enemies": ["Bots run the enemies", "You can take any of them back at any time."],
  "@all": ["Bots play it all", "Then step through the fight, to see how it might go."],
};
const SWITCHES = { party_dice: "The party rolls real dice", enemies_dice: "The enemies roll real dice", by_post: "By post, over days" };

/** The last fight of this game, if players were seated at it. */
export async function lastTable(game) {
  const fight = (await get("/api/fights")).find((one) => one.game === game);
  return fight && (await get(`/api/fights/${fight.id}/seats`)).length ? fight : null;
}

const check = (attributes, label) => el("label.check", {}, el("input", { type: "checkbox", ...attributes }), label);

export function bringAlong(fight) {
  return fight && check({ name: "seats", value: fight.id, checked: fight.finished }, `Bring the players along from “${fight.title}”`);
}

/** `botsAlone` offers a fight that no person plays. `without` names a switch that the form has already. */
export function waysFields({ botsAlone, without }) {
  const last = new URLSearchParams(withStorage(() => localStorage.getItem(MEMORY)) ?? "");
  const player = ([value, [label, hint]]) => el("label.choice", {},
    el("input", { type: "radio", name: "bots", value, checked: value === (last.get("bots") ?? "") }),
    el("span", {}, el("strong", {}, label), el("small.hint", {}, hint)));
  return [
    el("fieldset.stack.tight", {}, el("legend.sr-only", {}, "Who plays"), Object.entries(PLAYERS).filter(([scope]) => botsAlone || scope !== "@all").map(player)),
    el("div.row.names", {}, Object.entries(SWITCHES).filter(([name]) => name !== without).map(([name, label]) => check({ name, checked: last.has(name) }, label))),
  ];
}

/** As a request to start a fight takes them. */
export function chosenWays(fields) {
  const bots = fields.get("bots");
  const controls = bots ? { [bots]: { bot: "default" } } : {};
  for (const side of ["party", "enemies"]) {
    if (fields.has(`${side}_dice`)) controls[`@${side}`] = { ...controls[`@${side}`], dice: "manual" };
  }
  const kept = new URLSearchParams([...fields].filter(([name]) => name === "bots" || name in SWITCHES));
  if (bots !== "@all") withStorage(() => localStorage.setItem(MEMORY, kept));
  return { controls, by_post: fields.has("by_post"), seats_from: fields.get("seats") ?? "", keep_controls: true };
}
