// Puts the parts that the server has drawn on the page.

import { fitBoard } from "./board.js";
import { showLog } from "./log.js";
import { morph, parse } from "./morph.js";
import { watchChanges } from "./motion.js";
import { one } from "./page.js";

let acting = "";

/** `isLively` is false when the page is only catching up, and nothing should be acted out. */
export function showParts({ log, ...parts }, isLively) {
  const actOut = isLively ? watchChanges() : () => {};
  for (const [id, html] of Object.entries(parts)) {
    const element = document.getElementById(id);
    if (element) morph(element, parse(html).firstElementChild);
  }
  if (log) showLog(log, isLively);
  fitBoard();
  followTheTurn();
  actOut();
}

function followTheTurn() {
  const card = one(".who.now");
  if (!card || card.id === acting) return;
  acting = card.id;
  card.scrollIntoView({ block: "nearest", inline: "nearest" });
  one("#order .now")?.scrollIntoView({ block: "nearest", inline: "center" });
}
