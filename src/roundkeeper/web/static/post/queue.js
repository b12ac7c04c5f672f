// The dialog's list of who has a turn queued. A turn is drafted on the board.

import { put } from "../api.js";
import { el, replace } from "../site/dom.js";
import { attempt } from "../table/commands.js";
import { isGm, one } from "../table/page.js";
import { postPath, queuedTurn, turnInWords } from "./drafts.js";

let shown = "";

function row({ id, name, turn }, words) {
  const cancel = () => attempt(() => put(`${postPath}/turn`, { who: id }));
  return el("li.stack.tight", {},
    el("div.row", {}, el("b.grow", {}, name),
      words && el("button.button.small", { onclick: cancel }, "Cancel it"),
      el("button.button.small", { "data-plan": id, "aria-label": `${words ? "Change" : "Queue"} the turn of ${name}` }, words ? "Change" : "Queue")),
    words && el("p.notice.good.small", {}, words),
    turn?.trouble && el("p.notice.warn.small", {}, turn.trouble));
}

export async function showQueue(status) {
  const players = status.players.filter((player) => player.standing);
  const key = JSON.stringify(players);
  if (key === shown) return;
  const words = await Promise.all(players.map((player) => queuedTurn(player) && turnInWords(player.id, queuedTurn(player))));
  shown = key;
  replace(one("#post-queue"), el("h3", {}, isGm ? "Queue a turn" : "Queue your next turn"),
    players.length ? el("ul.plain-list.stack.tight", {}, players.map((player, index) => row(player, words[index]))) : el("p.muted", {}, "Nobody here has a turn to come."));
}
