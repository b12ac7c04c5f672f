// The form of one character or enemy.

import { el } from "../site/dom.js";
import { draft, fieldOf, form, groupOf } from "./draft.js";
import { fieldsIn, groupForm } from "./fields.js";

/** The keys that every game's sheets have, beside the name. They concern the table rather than the rules. */
const AT_THE_TABLE = { party: ["dice", "at", "span", "bot", "hidden", "arrives", "count", "revealed", "health_in_words", "notes"], enemies: ["at", "span", "dice", "hidden", "arrives", "revealed", "health_in_words", "bot", "notes"] };
const RARE_FOR_CHARACTERS = ["count", "arrives", "revealed", "health_in_words"];
const DICE = { auto: "Rolled here", manual: "Real dice" };

/** `without` lists any of those keys that are not to be offered. */
export function memberForm(path, without = []) {
  const [side] = path;
  const group = groupOf(fieldOf(form.root, side).shape.item);
  const isUsual = (key) => (["at", "span"].includes(key) ? "map" in draft.data : side === "enemies" || !RARE_FOR_CHARACTERS.includes(key));
  const fields = AT_THE_TABLE[side]
    .filter((key) => !without.includes(key) && (isUsual(key) || draft.get([...path, key]) !== undefined))
    .map((key) => fieldOf(group, key))
    .filter(Boolean)
    .map((field) => (field.key === "dice" ? { ...field, hint: "", shape: { ...field.shape, names: DICE } } : field));
  return [
    fieldsIn([fieldOf(group, "portrait")], path),
    groupForm(group, path, { skip: [...AT_THE_TABLE[side], "portrait"] }),
    el("fieldset.part", {}, el("legend", {}, "At the table"), fieldsIn(fields, path)),
  ];
}
