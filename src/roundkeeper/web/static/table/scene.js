// Puts the parts that the server has drawn on the page.

import { centreOnTheTurn, fitBoard } from "./board.js";
import { showLog } from "./log.js";
import { morph, parse } from "./morph.js";
import { watchChanges } from "./motion.js";
import { one } from "./page.js";

const shown = {};
let acting = "";

/**
 * A name with a colon is a piece, which stands in a part as a comment.
 * `isLively` is false when the page is only catching up, and nothing should be acted out.
 */
export function showParts({ log, ...parts }, isLively) {
  const actOut = isLively ? watchChanges() : () => {};
  for (const [id, part] of Object.entries(parts)) {
    const element = !id.includes(":") && document.getElementById(id);
    const html = element && part.replace(/<!--(.+?)-->/g, (_, piece) => parts[piece]);
    if (!element || html === shown[id]) continue;
    morph(element, parse(html).firstElementChild);
    shown[id] = html;
  }
  if (log !== shown.log) showLog((shown.log = log), isLively);
  fitBoard();
  followTheTurn();
  actOut();
}

function followTheTurn() {
  const card = one(".who.now");
  if (!card || card.id === acting) return;
  acting = card.id;
  centreOnTheTurn();
  card.scrollIntoView({ block: "nearest", inline: "nearest" });
  one("#order .now")?.scrollIntoView({ block: "nearest", inline: "center" });
}
