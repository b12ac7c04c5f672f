// Makes a standing order out of a question that keeps coming, from the question itself.

import { post } from "../api.js";
import { el } from "../site/dom.js";
import { attempt } from "./commands.js";
import { apiPath, one, toast } from "./page.js";

const TOPICS = document.body.dataset.topics.split(" ");

/** `order` is `auto`, or an action. */
async function give({ asks, topic }, order) {
  const isGiven = await attempt(() => post(`${apiPath}/control`, { scope: asks || "@gm", control: { orders: { [topic]: order } } }));
  if (isGiven) toast(`That is a standing order now. Change it ${asks ? "on the sheet" : "under Table"}.`);
}

export function offerOrder(question) {
  const place = one(".order:empty", question);
  if (!place || !TOPICS.includes(question.dataset.topic)) return;
  place.append(one(".real-dice", question)
    ? el("button.button.small.quiet", { onclick: () => give(question.dataset, "auto") }, "Always roll these for me")
    : el("label.check.small", {}, el("input", { type: "checkbox" }), "Always give this answer"));
}

/** Call once the question has been answered with this action. */
export function keepAsOrder(question, action) {
  if (one(".order :checked", question)) give(question.dataset, action || "auto");
}
