// Draws what a game says of a step. `touch(control, {entry, by, text})` sends a change.

import { el, prose } from "../site/dom.js";

const idOf = (...parts) => ({ "data-id": JSON.stringify(parts) });

export const meters = (all) => el("ul.walk-meters.plain-list", { "aria-label": "Left to spend" },
  all.map(({ label, left, out_of }) => el("li", { class: left < 0 ? "over" : left === 0 && "spent" },
    el("span", {}, el("b", {}, Math.abs(left)), left < 0 ? " too many" : out_of === null ? " left" : ` of ${out_of} left`), el("span", {}, label))));

export const block = ({ heading, aside, text, tables }) => el("div.block", {},
  heading && el("p.block-head", {}, el("b", {}, heading), el("span", {}, aside)),
  text && el("p.block-text", {}, text),
  tables.map(({ caption, facts }) => [
    caption && el("p.block-caption", {}, caption),
    facts.length > 0 && el("dl.block-rows", {}, facts.map((fact) => [el("dt", {}, fact.label), el("dd", {}, fact.text)])),
  ]));

export const part = ({ title, blocks, style }) => el(`section.part.${style}`, {}, title && el("h3", {}, title), el("div.blocks", {}, blocks.map(block)));

const about = (entry) => el("span.walk-about", {},
  el("span", {}, el("b", {}, entry.name), entry.tag && [" ", el("span.badge", {}, entry.tag)]),
  entry.text && el("span.hint", {}, prose(entry.text)),
  entry.refusal && el("span.hint.refusal", {}, entry.refusal));

const toggle = (selector, control, entry, touch, content) => el(selector, {
  ...idOf(control.key, entry.name),
  "aria-pressed": String(entry.count > 0),
  disabled: Boolean(entry.refusal),
  onclick: () => touch(control, { entry: entry.name, by: entry.count ? -1 : 1 }),
}, content);

function stepper(control, entry, touch) {
  const button = (by, sign, word, disabled) => el("button.button", {
    ...idOf(control.key, entry.name, by),
    "aria-label": `${word} ${entry.name}`,
    "aria-disabled": disabled && "true",
    "data-repeats": true,
    onclick: () => disabled || touch(control, { entry: entry.name, by }),
  }, sign);
  return el("span.walk-stepper", {}, button(-1, "−", "Less", !entry.count), el("b", {}, entry.count), button(1, "+", "More", Boolean(entry.refusal)));
}

/** An entry in a list. Outside a search, one that was picked has only a button to give it back. */
export function row(control, entry, touch, searching) {
  if (control.kind === "tally") return el("li.walk-row", { class: entry.count > 0 && searching && "taken" }, about(entry), stepper(control, entry, touch));
  if (searching) return el("li", {}, toggle("button.walk-row", control, entry, touch, about(entry)));
  const remove = el("button.close", { "aria-label": `Remove ${entry.name}`, onclick: () => touch(control, { entry: entry.name, by: -1 }) }, "×");
  return el("li.walk-row", {}, about(entry), remove);
}

function entries(control, touch, search) {
  const { kind, label, hint } = control;
  const shown = control.search ? control.entries.filter((entry) => entry.count) : control.entries;
  const list = kind === "pick" && !control.search
    ? el("div.row", {}, shown.map((entry) => toggle("button.button", control, entry, touch, entry.name)))
    : shown.length > 0 && el("ul.plain-list", {}, shown.map((entry) => row(control, { ...entry, refusal: "" }, touch, false)));
  return el("div.field", { role: "group", "aria-label": label || null }, label && el("span", {}, label), hint && el("p.hint", {}, hint), list,
    control.search && el("button.button.walk-open", { ...idOf(control.key), onclick: () => search(control) }, control.search));
}

function text(control, touch) {
  const input = el("input", {
    ...idOf(control.key), value: control.text, autocomplete: "off", enterkeyhint: "done",
    onchange: ({ target }) => touch(control, { text: target.value }),
  });
  return el("label.field", {}, el("span", {}, control.label), input, control.hint && el("span.hint", {}, control.hint));
}

function phrase(control, touch) {
  const options = control.entries.map(({ name, group }) => el("option", { value: name }, group ? `${name} · ${group}` : name));
  const select = options.length > 0 && el("select", { ...idOf(control.key, "entry"), "aria-label": `${control.label}: under` }, options);
  const input = el("input.grow", { ...idOf(control.key), "aria-label": control.label, placeholder: control.hint, autocomplete: "off", required: true });
  function onsubmit(event) {
    event.preventDefault();
    touch(control, { entry: select ? select.value : "", text: input.value });
    input.value = "";
  }
  return el("form.field", { onsubmit }, el("span", {}, control.label), select, el("div.row", {}, input, el("button.button", { type: "submit" }, "Add")));
}

const button = (control, touch) => el("button.button.quiet.danger.small", { onclick: () => touch(control, {}) }, control.label);
const KINDS = { pick: entries, tally: entries, text, phrase, button };

export const section = ({ title, controls, shows }, touch, search) => (controls.length > 0 || shows.length > 0) && el("section.card.stack", {},
  title && el("h3", {}, title), shows.map(block), controls.map((control) => KINDS[control.kind](control, touch, search)));
