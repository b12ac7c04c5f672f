// The map's picture and fog, in the draft.

import { pictureUrl } from "../pictures.js";
import { areasOf, squaresIn } from "../site/areas.js";
import { showingErrors } from "../site/dialogs.js";
import { el, svg } from "../site/dom.js";
import { lineUp } from "../site/lining.js";
import { draft } from "./draft.js";

export const FOG = ["map", "fog"];
const [PICTURE, FRAME] = [["map", "picture"], ["map", "frame"]];
const FRAME_KEYS = ["left", "top", "width", "height"];

const frame = () => draft.get(FRAME) && FRAME_KEYS.map((key) => Number(draft.get([...FRAME, key])) || 0);

export const fogged = (size) => squaresIn(draft.list(FOG), size);

export function writeFog(squares, [width, height]) {
  const count = new Set(squares.map(String)).size;
  draft.write(FOG, count === width * height ? ["all"] : count ? areasOf(squares) : undefined);
}

export function pictureLayer(size) {
  if (!draft.get(PICTURE)) return null;
  const [x, y, width, height] = frame() ?? [0, 0, ...size];
  return svg("svg", { width: size[0], height: size[1], class: "art" }, svg("image", { href: pictureUrl(draft.get(PICTURE)), x, y, width, height, preserveAspectRatio: "none" }));
}

/** `size` and `walls` give the map as it stands when the button is pressed. */
export function pictureButton(size, walls) {
  const onclick = showingErrors("That picture cannot be used", async ({ target }) => {
    const chosen = size() && await lineUp(target, { picture: draft.get(PICTURE), frame: frame(), size: size(), walls: walls() });
    if (!chosen) return;
    draft.change(() => {
      draft.write(PICTURE, chosen.picture || undefined);
      draft.write(FRAME, chosen.frame ? Object.fromEntries(FRAME_KEYS.map((key, index) => [key, chosen.frame[index]])) : undefined);
    });
  });
  return el("button.button.small", { id: "map-picture", onclick }, draft.get(PICTURE) ? "Line the picture up…" : "Use a picture…");
}
