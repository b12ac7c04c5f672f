// The form that queues a whole turn, with a fallback.

import { get, put, refusal } from "../api.js";
import { el, replace } from "../site/dom.js";
import { readSquare, squareName } from "../site/words.js";
import { attempt } from "../table/commands.js";
import { apiPath, complain, isGm, one } from "../table/page.js";

const path = `${apiPath}/post`;
const section = one("#post-queue");
const note = el("div.stack.tight", { role: "status" });
let latest = null;
let chosen = "";
let drawn = "";
/** By character. Each lasts as long as the page, so that nothing half filled is lost. */
const forms = new Map();
let options = [];

function squareIn({ value }) {
  if (!readSquare(value)) throw refusal("Name a square by its column and row, like D4.");
  return readSquare(value);
}

const optionOf = ({ action, target }) => options.find((option) => option.action === action && option.target === target);

function described(move) {
  const option = optionOf(move);
  const shares = Object.entries(move.shares ?? {}).map(([key, share]) => `${option?.slots.find((slot) => slot.key === key)?.label ?? key} ${share}`);
  const details = [option?.target_label ?? move.target, move.square && squareName(move.square), move.amount && `${move.amount} ${option?.amount_unit ?? ""}`.trim(), ...shares, move.text];
  return [option?.label ?? move.action, ...details].filter(Boolean).join(", ");
}

/** What was chosen stays, though the fight has moved on: it may be on offer again by that turn. */
function offer(select, entries, wanted) {
  const was = select.selectedOptions[0];
  replace(select, entries);
  if (wanted && ![...select.options].some(({ value }) => value === wanted)) {
    const label = was?.value === wanted ? (was.dataset.label ?? was.text) : wanted;
    select.append(el("option", { value: wanted, "data-label": label }, `${label} (not on offer now)`));
  }
  if (wanted) select.value = wanted;
}

function actionEntries() {
  const firsts = options.filter((option, index) => options.findIndex((other) => other.action === option.action) === index);
  const kinds = [...new Set(firsts.map((option) => option.kind))];
  const ofKind = (kind) => firsts.filter((option) => option.kind === kind).map((option) => el("option", { value: option.action }, option.label));
  return [el("option", { value: "" }, "Choose…"), kinds.map((kind) => (kind ? el("optgroup", { label: kind }, ofKind(kind)) : ofKind(kind)))];
}

/** One move. Its `read()` gives the reply, or null if nothing is chosen. */
function moveRow(move = {}) {
  const action = el("select", { "aria-label": "Action" });
  const target = el("select", { "aria-label": "Target", onchange: showDetails });
  const amount = el("input", { type: "number", min: 1, max: 9999, value: move.amount });
  const square = el("input", { "aria-label": "Square", placeholder: "D4", maxlength: 5, autocomplete: "off", value: move.square && squareName(move.square) });
  const text = el("input.deed-text", { maxlength: 2000, autocomplete: "off", value: move.text });
  const shares = el("div.row.shares", { role: "group" });
  const option = () => optionOf({ action: action.value, target: target.value });

  function showTargets(wanted) {
    const same = options.filter((one) => one.action === action.value);
    offer(target, same.map((one) => el("option", { value: one.target }, one.target_label || (one.needs_square ? "to a square" : "no target"))), wanted);
    target.hidden = ![...target.options].some(({ value }) => value);
    showDetails();
  }

  function showDetails() {
    if (action.value && !option()) return;
    const { amount_unit = "", needs_square = false, text_prompt = "", points = 0, slots = [] } = option() ?? {};
    Object.assign(amount, { hidden: !amount_unit, placeholder: amount_unit, ariaLabel: `${amount_unit}, if not the usual` });
    Object.assign(text, { hidden: !text_prompt, placeholder: text_prompt, ariaLabel: text_prompt });
    square.hidden = !needs_square;
    const share = ({ key, label, most }) => el("label.check", {}, label, el("input", { type: "number", name: key, min: 0, max: Math.min(most, points), value: move.shares?.[key] }));
    move = { ...move, shares: { ...move.shares, ...Object.fromEntries([...shares.querySelectorAll("input")].map(({ name, value }) => [name, value])) } };
    Object.assign(replace(shares, el("span.hint", {}, `Spread up to ${points}:`), slots.map(share)), { hidden: !slots.length, ariaLabel: "Shares" });
  }

  const drop = el("button.close", { "aria-label": "Remove this move", onclick: () => (row.closest("fieldset").querySelector(".add-move").focus(), row.remove()) }, "×");
  const row = el("li", {}, el("div.row.grow", {}, action, target, square, amount, text, shares), drop);
  action.addEventListener("change", () => showTargets(optionOf({ action: action.value, target: target.value })?.target));
  row.refresh = (wanted = { action: action.value, target: target.value }) => {
    offer(action, actionEntries(), wanted.action);
    showTargets(wanted.target);
  };
  showDetails();
  row.refresh(move);
  row.read = () => action.value && {
    action: action.value,
    target: target.value,
    amount: amount.hidden || !amount.value ? null : Number(amount.value),
    square: square.hidden ? null : squareIn(square),
    shares: Object.fromEntries([...shares.querySelectorAll("input")].filter(({ value }) => value > 0).map(({ name, value }) => [name, Number(value)])),
    text: text.hidden ? "" : text.value,
  };
  return row;
}

function moveList(legend, moves, adding) {
  const list = el("ol.queued-moves.plain-list", {}, moves.map(moveRow));
  const add = () => list.appendChild(moveRow()).querySelector("select").focus();
  const fieldset = el("fieldset.stack.tight", {}, el("legend", {}, legend), list, el("button.button.small.quiet.add-move", { onclick: add }, adding));
  fieldset.read = () => [...list.children].map((row) => row.read()).filter(Boolean);
  return fieldset;
}

function turnForm(turn) {
  const moves = moveList("The moves, in order", turn?.moves ?? [{}], "+ Another move");
  const fallback = moveList("If a move is no longer allowed, instead", turn?.fallback ?? [], "+ A fallback move");
  const narration = el("input", { maxlength: 2000, autocomplete: "off", value: turn?.moves[0].narration });
  const bot = el("input", { type: "checkbox", checked: turn?.otherwise === "bot" });

  async function submit(event) {
    event.preventDefault();
    form.isQueued = await attempt(() => {
      const [first, ...rest] = moves.read();
      if (!first) throw refusal("Choose at least one move.");
      const told = [{ ...first, narration: narration.value }, ...rest];
      return put(`${path}/turn`, { who: chosen, moves: told, fallback: fallback.read(), otherwise: bot.checked ? "bot" : "ask" });
    });
  }

  const form = el("form.stack.tight", { onsubmit: submit, oninput: () => (form.isQueued = false), "data-bound": true }, moves, fallback,
    el("label.field", {}, el("span", {}, "Narration"), narration),
    el("label.check", {}, bot, "A bot answers whatever else the turn asks"),
    el("p.hint", {}, "Otherwise, if the turn is not over when the moves run out, it waits for an answer."),
    el("div.row.end", {}, el("button.button.primary", { type: "submit" }, "Queue the turn")));
  form.isQueued = Boolean(turn);
  form.refresh = () => form.querySelectorAll(".queued-moves > li").forEach((row) => row.refresh());
  return form;
}

function showNote({ id, name, turn }) {
  const cancel = el("button.button.small", { onclick: () => attempt(() => put(`${path}/turn`, { who: id })) }, "Cancel it");
  const isLive = turn && turn.stage !== "played";
  replace(note,
    isLive && el("p.notice.good.small.row.spread", {}, el("span.grow", {}, `Queued: ${turn.turn.moves.map(described).join("; ")}.`), cancel),
    turn && !isLive && !turn.trouble && el("p.hint", {}, "The last queued turn was played."),
    turn?.trouble && el("p.notice.warn.small", {}, `A queued move was not allowed: ${turn.trouble}`),
    latest.awaited.some((one) => one.who === id) && el("p.hint", {}, `${name} is awaited now, so a turn that you queue begins at once.`));
}

const whose = el("select", { "aria-label": "Whose turn", onchange: () => ((chosen = whose.value), showQueue().catch(complain)) });
const nothing = el("p.muted", {});
replace(section, el("div.row.spread", {}, el("h3", {}, isGm ? "Queue a turn" : "Queue your next turn"), whose), note, nothing);

export async function showQueue(status = latest) {
  latest = status;
  const players = status.players.filter((player) => player.standing);
  const player = players.find(({ id }) => id === chosen) ?? players[0];
  chosen = player?.id ?? "";
  const offered = player ? await get(`${path}/options?who=${encodeURIComponent(chosen)}`) : [];
  if (chosen !== (player?.id ?? "")) return;
  options = offered;
  if (player) showNote(player);
  const key = JSON.stringify([chosen, players.map(({ id }) => id), options.map(({ action, target }) => [action, target])]);
  const isSpent = player?.turn?.stage === "played" && forms.get(chosen)?.isQueued && forms.delete(chosen);
  if (key === drawn && !isSpent) return;
  drawn = key;
  offer(whose, players.map(({ id, name }) => el("option", { value: id }, name)), chosen);
  whose.hidden = players.length < 2;
  nothing.textContent = player ? `${player.name} has no turn in sight.` : "Nobody here has a turn to come.";
  note.hidden = !(nothing.hidden = options.length > 0);
  if (options.length && !forms.has(chosen)) forms.set(chosen, turnForm(player.turn?.stage === "played" ? null : player.turn?.turn));
  const form = options.length ? forms.get(chosen) : null;
  if (form === section.querySelector("form")) return form?.refresh();
  section.querySelector("form")?.remove();
  form?.refresh();
  section.append(form ?? "");
}
