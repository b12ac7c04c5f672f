// What the game makes of the selected combatant, kept up to date as its form changes.

import { el, replace, update } from "../site/dom.js";
import { draft, isMapping, shapeAt } from "./draft.js";
import { preview } from "./preview.js";
import { isMember, selection } from "./selection.js";
import { inBrief } from "./wording.js";

const panel = document.getElementById("sheet");

function tile(track) {
  const isPartial = track.style === "bar" && track.value !== track.high;
  return el("div.tile", {}, el("dt", {}, track.label), el("dd", {}, track.text || (isPartial ? `${track.value}/${track.high}` : String(track.value))));
}

const isTerm = (part) => /^[+-]\d/.test(part);
const withoutTerms = (text) => text.split("; ").filter((part, index) => !index || !isTerm(part)).join("; ");

/** A headline such as a cost, then the signed terms that add up to it, then a line for each other part. */
function explanation(text) {
  const [first, ...rest] = text.split("; ");
  const line = (part) => (isTerm(part) ? el("span.term", {}, part) : el("span.clause", {}, part));
  return [el(rest.length ? "span.headline" : "span.clause", {}, first), rest.map(line)];
}

/** An entry of a list, such as a Technique, shows the fact that bears its name. */
function refreshEntries(facts) {
  for (const node of document.querySelectorAll("#editor .entry")) {
    const path = JSON.parse(node.dataset.path);
    const value = draft.get(path);
    const [title, brief, explained] = node.querySelector("summary").children;
    if (typeof path.at(-1) === "number" && isMapping(value) && value.name) title.textContent = value.name;
    brief.textContent = inBrief(value, shapeAt(path), ["name"]);
    explained.classList.toggle("outdated", !facts);
    const fact = facts?.find(({ label }) => label.toLowerCase() === title.textContent.trim().toLowerCase());
    if (facts) update(explained, fact && explanation(fact.text));
  }
}

export const drawSheet = () => drawSheetOf(selection.path);

export function drawSheetOf(path) {
  const entry = isMember(path) && preview.entry(path);
  refreshEntries(entry ? [...entry.facts, ...entry.card.sheet] : null);
  panel.hidden = !entry;
  if (!entry) return;
  const { card } = entry;
  const tracks = card.tracks.filter((track) => track.value || track.style !== "counter");
  const facts = [...card.sheet.filter((fact) => !entry.facts.some(({ label }) => label === fact.label)), ...entry.facts];
  replace(panel,
    el("div.row.spread", {}, el("h2", {}, draft.get([...path, "name"]) ?? card.name), el("span.eyebrow", {}, "As it will play")),
    tracks.length > 0 && el("dl.tiles", {}, tracks.map(tile)),
    card.badges.length > 0 && el("p.row.tight", {}, card.badges.map((badge) => el(`span.badge.${badge.tone}`, {}, badge.text))),
    facts.length > 0 && el("dl.facts", {}, facts.map((fact) => [el("dt", {}, fact.label), el("dd", {}, withoutTerms(fact.text))])));
}
