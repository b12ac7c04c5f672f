// The page on which one character is made, for a campaign or for the GM's shelf.

import { link, post, put } from "../api.js";
import { walkIn } from "./walk.js";

const { game, path, setting, saved_at: savedAt, back, sheet: was } = JSON.parse(document.getElementById("setup").textContent);

async function toCampaign(sheet) {
  await put(savedAt, { name: was?.name ?? "", sheet, was });
  location.assign(link(back));
}

async function toShelf(sheet) {
  const saved = await post("/api/encounters", { data: { game, title: sheet.name, ...setting, party: [sheet] }, party_only: true });
  location.assign(link(`/build/${saved.id}`));
}

const remember = JSON.stringify([path, savedAt, setting, was]);
walkIn(document.getElementById("walk"), { path, setting, sheet: was, remember, save: savedAt ? toCampaign : toShelf });
