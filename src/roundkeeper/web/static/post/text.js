// The fight as text to paste.

import { get, put } from "../api.js";
import { el, replace } from "../site/dom.js";
import { apiPath, complain, on, one } from "../table/page.js";

const STYLES = { markdown: "for Discord", bbcode: "for a forum", plain: "plain" };
const box = one("#post-text");
let shown = "";

// Phones on plain http have no navigator.clipboard, and every browser can copy a selection.
function copy(text, what, lines) {
  box.value = text;
  box.select();
  const copied = document.execCommand("copy");
  box.scrollTop = 0;
  put(`${apiPath}/post/copied`, { lines }).catch(complain);
  one("#post-copied").textContent = copied ? `Copied ${what}.` : "It is selected: copy it from here.";
}

/** Every style is fetched beforehand, because a browser copies only within the click. */
export async function showText() {
  const rounds = one("#post-rounds").value;
  const span = rounds === "copy" ? "since_copy=true" : `rounds=${rounds}`;
  const styles = Object.entries(STYLES);
  const texts = await Promise.all(styles.map(([style]) => get(`${apiPath}/post/text?style=${style}&${span}`)));
  if (texts[0].text === shown) return;
  shown = box.value = texts[0].text;
  replace(one("#post-styles"), texts.map(({ parts, lines }, index) => parts.map((part, number) => {
    const what = styles[index][1] + (parts.length > 1 ? ` (${number + 1} of ${parts.length})` : "");
    return el("button.button", { onclick: ({ target }) => (copy(part, what, lines), target.focus()) }, `Copy ${what}`);
  })));
}

on("change", "#post-rounds", () => showText().catch(complain));
