// Problems, at their fields.

import { el } from "../site/dom.js";
import { partAt } from "./fields.js";

export const prefixes = (path) => path.map((_, index) => path.slice(0, index + 1));

/** Each goes to the innermost part on its path that is drawn. */
export function markFields(problems) {
  for (const slot of document.querySelectorAll("#editor .faults")) slot.replaceChildren();
  for (const input of document.querySelectorAll("#editor [aria-invalid]")) input.removeAttribute("aria-invalid");
  for (const { path, message, warning } of problems) {
    const parts = prefixes(path).map(partAt).filter(Boolean).reverse();
    const slot = parts.map((part) => part.querySelector(":scope > .faults")).find(Boolean);
    slot?.append(el(warning ? "p.error.warning" : "p.error", {}, message));
    if (!warning && parts[0]?.matches(".field, .chip")) parts[0].querySelector("input, select, textarea")?.setAttribute("aria-invalid", "true");
  }
}
