// The live table: follows the fight's stream, and calls whoever is awaited.

import { get, link, post } from "../api.js";
import { follow } from "../stream.js";
import { keepTyping } from "../typing.js";
import { ring, timeTurn } from "./alerts.js";
import { fightChanged } from "./choosing.js";
import "./console.js";
import { all, apiPath, clearComplaints, complain, isGm, on, one, showPane, toast } from "./page.js";
import { refreshPanel } from "./panels.js";
import "./portraits.js";
import "./retry.js";
import { showParts } from "./scene.js";

const LINK_STATES = {
  live: "",
  lost: "The connection is lost. Trying again…",
  revoked: "This link has been revoked. Ask the GM for a new one.",
  deleted: "This fight has been deleted.",
};

const title = document.title;
const dock = one("#dock");
let isInStep = false;
let asked = new Set();
let reckoning = null;

function onStatus(status) {
  if (status === document.body.dataset.link) return;
  const wasLost = document.body.dataset.link === "lost";
  document.body.dataset.link = status;
  one("#link-state").textContent = LINK_STATES[status];
  isInStep = false;
  // The link outlasts the fight, unless that was all it opened.
  if (status === "deleted" && !isGm) get("/api/me").then(() => location.replace(link("/join")), () => {});
  if (status === "live" && wasLost) clearComplaints();
}

function onUpdate(changed, parts) {
  const focus = document.activeElement;
  const hadFocus = dock.contains(focus);
  showParts(parts, isInStep);
  isInStep = true;
  fightChanged();
  keepTyping();
  // The button that was pressed has gone with its question.
  if (hadFocus && !dock.contains(document.activeElement)) (one(".question[data-ui-shown] .answers") ?? dock).focus({ preventScroll: true });
  else if (hadFocus && focus === dock) one(".question[data-ui-shown] .answers")?.focus({ preventScroll: true });
  call();
  if (changed.log) forgetChance();
  refreshPanel();
  document.dispatchEvent(new CustomEvent("table:update", { detail: changed }));
}

function call() {
  const ids = all("[data-question]:not([data-any-time])").map((question) => question.dataset.question);
  const wasWaiting = !asked.size;
  const isNew = ids.some((id) => !asked.has(id));
  asked = new Set(ids);
  if (isNew) one("#announcer").textContent = one(".question[data-ui-shown] .prompt .grow").textContent;
  timeTurn(one("[data-question]:not([data-any-time])"));
  if (isNew && wasWaiting) ring();
  if (isGm) return;
  document.title = ids.length ? `▶ Your turn · ${title}` : title;
  if (!isNew || !wasWaiting) return;
  showPane("board");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
}

function forgetChance() {
  reckoning?.abort();
  one("#chance output")?.replaceChildren();
}

on("click", "#chance", async (button) => {
  forgetChance();
  const output = one("output", button);
  reckoning = new AbortController();
  output.value = "…";
  try {
    const { percent, losses, losses_percent: lost, text } = await post(`${apiPath}/chance`, {}, { signal: reckoning.signal });
    output.value = losses.chance ? `${percent} · †${lost}` : percent;
    toast(text, { lasts: 9000 });
  } catch (error) {
    if (error.name !== "AbortError") output.value = "";
    complain(error);
  }
});

if (isGm) import("./placing.js");
if (isGm) import("./hand.js");
if (isGm) import("./scenery.js");
fightChanged();
follow(`${apiPath}/parts`, { onUpdate, onStatus });
