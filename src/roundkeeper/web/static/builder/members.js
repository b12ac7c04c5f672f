// Adding, ordering and removing characters and enemies.

import { get, link, post } from "../api.js";
import { dialog, showingErrors } from "../site/dialogs.js";
import { el } from "../site/dom.js";
import { areEqual } from "../site/values.js";
import { openWalk } from "../walk/walk.js";
import { bring } from "./bringing.js";
import { blanks, draft, form, hasWalk, nameAt, shapeAt, stored } from "./draft.js";
import { focusOn } from "./fields.js";
import { openPicker } from "./picker.js";
import { select } from "./selection.js";
import { inBrief } from "./wording.js";

const NOUNS = { party: "character", enemies: "enemy" };

/** A count may be dice, like 1d4+1. */
const oneMore = (count) => (/d/i.test(count ?? 1) ? `${count}+1` : (Number(count) || 1) + 1);
const unplaced = (member) => ({ ...member, at: undefined, count: undefined });

function add(side, picked, brings = []) {
  const members = draft.list([side]);
  let twin = -1;
  draft.change(() => {
    const sheet = bring(side, picked, brings);
    if (side === "enemies") twin = members.findIndex((member) => areEqual(unplaced(member), unplaced(sheet)));
    if (twin < 0) draft.write([side], [...members, sheet]);
    else draft.write([side, twin, "count"], oneMore(members[twin].count));
  });
  select([side, twin < 0 ? members.length : twin]);
}

function walk(sheet, save) {
  const { game, title, party, ...setting } = partyData();
  openWalk(sheet ? "Change a character" : "Make a character", { path: `/api/games/${game}/walk`, setting, sheet, save });
}

export const pickMembers = showingErrors("Nobody can be added just now", async (side) => {
  const picks = (await get(`/api/games/${stored.game}/picks`)).filter((pick) => pick.side === side);
  const items = picks.map(({ sheet, source, brings, brief }) => ({ name: sheet.name, text: brief || inBrief(sheet, shapeAt([side, 0]), ["name", "notes"]), source, pick: () => add(side, sheet, brings) }));
  function fromScratch() {
    add(side, blanks[side]);
    focusOn([side, draft.list([side]).length - 1, "name"])?.select();
  }
  const options = { stay: true, all: side === "party", actions: [[`New ${NOUNS[side]}, from scratch`, fromScratch]] };
  if (side === "party" && hasWalk) options.actions.unshift(["New character, step by step", () => walk(undefined, (sheet) => add(side, sheet))]);
  openPicker(side === "party" ? "Add characters" : "Add enemies", items, options);
});

/** The characters, with whatever their sheets may name, and without their places on this map. */
export function partyData(title) {
  const brought = form.party_brings.filter((key) => key in draft.data).map((key) => [key, draft.data[key]]);
  return { game: stored.game, title, ...Object.fromEntries(brought), party: draft.list(["party"]).map(({ at, ...sheet }) => sheet) };
}

export const keepParty = showingErrors("The party was not saved", async () => {
  const names = draft.list(["party"]).map((_, index) => nameAt(["party", index]));
  const saved = await post("/api/encounters", { data: partyData(names.join(", ").slice(0, 80)), party_only: true });
  const text = "It is on the home page, and comes first whenever you add characters to an encounter.";
  dialog("dialog", "The party is saved", el("p", {}, text), el("footer", {}, el("a.button", { href: link(`/build/${saved.id}`) }, "Open it")));
});

export function memberActions([side, index]) {
  const count = draft.list([side]).length;
  function move(step) {
    draft.swap([side], index, index + step);
    select([side, index + step]);
  }
  function copy() {
    const { at, ...sheet } = structuredClone(draft.get([side, index]));
    draft.splice([side], index + 1, 0, sheet);
    select([side, index + 1]);
  }
  function remove() {
    draft.splice([side], index, 1);
    select(count > 1 ? [side, Math.min(index, count - 2)] : [], { focus: true });
  }
  const stepByStep = () => walk(draft.get([side, index]), (sheet) => draft.splice([side], index, 1, sheet));
  return [
    side === "party" && hasWalk && el("button.button.small.quiet", { onclick: stepByStep }, "Step by step"),
    el("button.button.small.quiet", { id: "move-up", disabled: index === 0, onclick: () => move(-1) }, "Move up"),
    el("button.button.small.quiet", { id: "move-down", disabled: index === count - 1, onclick: () => move(1) }, "Move down"),
    el("button.button.small.quiet", { id: "duplicate", onclick: copy }, "Duplicate"),
    el("button.button.small.quiet.danger", { onclick: remove }, "Remove"),
  ];
}
