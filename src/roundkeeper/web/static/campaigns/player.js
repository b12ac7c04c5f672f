// A player's own page. It takes them to a fight or a scene when one begins.

import { link } from "../api.js";
import { followParts } from "./following.js";
import { filterLists } from "./goods.js";

const playing = () => document.getElementById("now")?.dataset.playing;
let known = playing();

/** It waits for a dialog to be closed, and leaves alone one who has yet to make a character. */
function goToTheTable() {
  if (document.querySelector("dialog[open]")) return;
  const hasBegun = playing() && playing() !== known;
  known = playing();
  if (hasBegun && !document.querySelector("[data-stays]")) location.replace(link("/join"));
}

document.addEventListener("close", goToTheTable, true);
followParts(() => {
  filterLists();
  goToTheTable();
});
