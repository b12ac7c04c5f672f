// The dialog for play by post: its pace and its webhook.

import { get, put, remove } from "../api.js";
import { el, replace } from "../site/dom.js";
import { counted, duration } from "../site/words.js";
import { attempt } from "../table/commands.js";
import { apiPath, complain, isGm, on, one } from "../table/page.js";
import "./planner.js";
import { showQueue } from "./queue.js";
import { showText } from "./text.js";

const path = `${apiPath}/post`;
const panel = one("#post");
const DEADLINE_HOURS = [0, 1, 6, 12, 24, 48, 72, 168];

function showPace({ by_post, deadline, held }) {
  const lengths = [...new Set([...DEADLINE_HOURS.map((hours) => 3600 * hours), deadline])].sort((one, other) => one - other);
  one("#post-on").checked = by_post;
  replace(one("#post-deadline"), lengths.map((length) => el("option", { value: length, selected: length === deadline }, length ? duration(length) : "never")));
  one("#post-held").hidden = !held;
}

function showHook(hook) {
  const waiting = hook?.waiting ? ` ${counted(hook.waiting, "post")} waiting.` : "";
  const refused = hook?.refused ? ` ${counted(hook.refused, "post")} set aside.` : "";
  const stop = el("button.button.small", { onclick: () => attempt(() => remove(`${path}/webhook`)) }, "Disconnect");
  one("#post-address").hidden = Boolean(hook?.on);
  if (hook?.on) one("#post-address").reset();
  replace(one("#post-hook"),
    !hook && el("p.hint", {}, "A webhook posts the public log to a channel, and pings whoever is awaited. Its address is kept secret."),
    hook?.on && el("p.notice.good.small.row.spread", {}, `The log is being posted.${waiting}${refused}`, stop),
    hook?.notice && el(hook.on ? "p.notice.warn.small" : "p.notice.bad.small", {}, hook.notice));
}

function showPings({ pings, players, gm_discord_user }) {
  const box = one("#post-pings");
  if (box.contains(document.activeElement)) return;
  const people = players.filter((player) => !isGm || player.side === "party").map(({ id, name, discord_user }) => [id, name, discord_user]);
  const field = ([who, name, value]) => el("label.ping", {}, name, el("input", {
    value, inputmode: "numeric", placeholder: "User id", autocomplete: "off",
    onchange: ({ target }) => attempt(() => put(`${path}/ping`, { who, user: target.value })),
  }));
  one("#post-discord").hidden = !pings && !isGm;
  replace(box, pings && [
    el("p.hint", {}, "Whom to ping. In Discord, turn on Developer Mode and choose Copy User ID."),
    [...people, ...(isGm ? [["@gm", "The GM, and the enemies", gm_discord_user]] : [])].map(field),
  ]);
}

async function showPanel() {
  if (!panel.open) return;
  try {
    const status = await get(path);
    if (isGm) showPace(status);
    if (isGm) showHook(status.webhook);
    showPings(status);
    await Promise.all([showQueue(status), showText()]);
  } catch (error) {
    complain(error);
  }
}

function setPace(change) {
  attempt(() => put(path, change)).then((done) => done || showPanel());
}

on("change", "#post-on", ({ checked }) => setPace({ by_post: checked }));
on("change", "#post-deadline", ({ value }) => setPace({ deadline: Number(value) }));
new MutationObserver(showPanel).observe(panel, { attributeFilter: ["open"] });
for (const type of ["table:command", "table:update"]) document.addEventListener(type, showPanel);
