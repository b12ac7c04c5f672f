// A pick brings the definitions that its sheet names. Where the draft means something else by a name, both are kept.

import { areEqual, isMapping, spelling } from "../site/values.js";
import { draft } from "./draft.js";
import { isGamesOwn, usesOf } from "./references.js";

const LONGEST_NAME = 80;

function inDraft({ path, listed }, name) {
  const entries = listed ? draft.list(path).map((one) => [one?.name, one]) : Object.entries(isMapping(draft.get(path)) ? draft.get(path) : {});
  return entries.find(([key]) => spelling(key) === spelling(name))?.[1];
}

const body = ({ listed }, value) => (listed ? { ...value, name: undefined } : value);
const isDefinedOtherwise = (one, name, value) => inDraft(one, name) !== undefined && !areEqual(body(one, inDraft(one, name)), body(one, value));

function clashes(one) {
  const place = one.path.join(".");
  if (!isGamesOwn(place, one.name)) return isDefinedOtherwise(one, one.name, one.value);
  // A list only adds to the game's own, and cannot stand without it.
  if (Array.isArray(one.value)) return false;
  return inDraft(one, one.name) === undefined ? usesOf(draft.data, place, one.name).length > 0 : isDefinedOtherwise(one, one.name, one.value);
}

/** The sheet and its definitions as one file, whose parts are the same objects. */
function asFile(side, sheet, brings) {
  const file = { [side]: [sheet] };
  for (const { path, name, value, listed } of brings) {
    const holder = path.reduce((outer, key, index) => (outer[key] ??= listed && index === path.length - 1 ? [] : {}), file);
    holder[listed ? holder.length : name] = value;
  }
  return file;
}

/** Writes the definitions in the draft, and gives the sheet as it now names them. */
export function bring(side, picked, definitions) {
  const [sheet, brings] = structuredClone([picked, definitions]);
  const usesOfOne = (one) => usesOf(asFile(side, sheet, brings), one.path.join("."), one.name);
  const apart = new Set();
  const next = () => brings.find((one) => !apart.has(one) && clashes(one) && usesOfOne(one).length);
  // One that is renamed changes those that name it, which may then clash too.
  for (let one = next(); one; one = next()) {
    apart.add(one);
    const uses = usesOfOne(one);
    // Under another name, it no longer gets the rest from the game's own.
    if (isGamesOwn(one.path.join("."), one.name)) one.value = { ...one.inherits, ...one.value };
    const wish = `${sheet.name} ${one.name}`.slice(-(LONGEST_NAME - 4)).trim();
    one.name = wish;
    for (let number = 2; isDefinedOtherwise(one, one.name, one.value); number++) one.name = `${wish} #${number}`;
    if (one.listed) one.value.name = one.name;
    for (const rename of uses) rename(one.name);
  }
  for (const one of brings.filter((other) => inDraft(other, other.name) === undefined && !clashes(other))) {
    if (one.listed) draft.write(one.path, [...draft.list(one.path), one.value]);
    else draft.write([...one.path, one.name], one.value);
  }
  return sheet;
}
