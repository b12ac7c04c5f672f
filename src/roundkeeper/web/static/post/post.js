// Play by post: the line above the log, what a returning player missed, and the panel.

import { get, post, put, remove } from "../api.js";
import { dialog } from "../site/dialogs.js";
import { el, replace } from "../site/dom.js";
import { counted } from "../site/words.js";
import { attempt } from "../table/commands.js";
import { all, apiPath, complain, isGm, on, one } from "../table/page.js";
import { showQueue } from "./queue.js";
import { showText } from "./text.js";

const path = `${apiPath}/post`;
const panel = one("#post");
const postLine = one("#post-line");
const DEADLINE_HOURS = [0, 1, 6, 12, 24, 48, 72, 168];
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];

function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size || (seconds >= size && seconds % size === 0)) ?? UNITS.at(-1);
  return counted(Math.max(1, Math.round(seconds / size)), unit);
}

function clock(moment) {
  const date = new Date(1000 * moment);
  const day = date.toDateString() === new Date().toDateString() ? {} : { day: "numeric", month: "short" };
  return date.toLocaleString([], { ...day, hour: "numeric", minute: "2-digit" });
}

function tellTimes() {
  for (const time of all("time", postLine)) {
    const left = time.dataset.due - Date.now() / 1000;
    time.textContent = time.dataset.moment ? clock(time.dataset.moment) : left > 0 ? `in ${duration(left)}` : "now";
  }
}

let isReturning = true;

/** The server remembers how far this seat has read. Only a seat that was away is shown the difference. */
async function visit() {
  if (!("byPost" in postLine.dataset) || document.hidden) return;
  const wasAway = isReturning;
  isReturning = false;
  const { lines, left, undone } = await post(`${path}/visit`).catch(() => ({ lines: [] }));
  if (!wasAway || !(lines.length || undone)) return;
  one("#missed")?.close();
  const box = dialog("dialog", `Since you left, at ${clock(left)}`,
    undone && el("p.notice.warn.small", {}, "Some of what you had read was taken back."),
    el("ol.missed.plain-list", { tabindex: 0, "aria-label": "What happened" }, lines.map((line) => el("li", { class: line.heading && "heading" }, line.text))),
    el("footer", {}, el("button.button.primary", { autofocus: true, onclick: () => box.close() }, "To the fight")));
  box.id = "missed";
}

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
document.addEventListener("table:command", showPanel);
document.addEventListener("table:update", ({ detail }) => {
  tellTimes();
  if (detail.log || isReturning) visit();
  showPanel();
});
document.addEventListener("visibilitychange", () => (isReturning ||= document.hidden));

setInterval(tellTimes, 30_000);
tellTimes();
visit();
