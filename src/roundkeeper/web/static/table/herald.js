// Says beside the board, for a moment, what has just happened.

import { el } from "../site/dom.js";
import { all, one } from "./page.js";

const BEAT = 650;
const LINGER = 2600;
const MOST_HERALDED = 9;

const herald = one("#herald");
let timers = [];

/** When each numbered step of what is being announced is told, in milliseconds from its start. */
export const stepTimes = new Map();

function hush() {
  timers.forEach(clearTimeout);
  timers = [];
  stepTimes.clear();
  herald.replaceChildren();
}

/** The lines in runs that each begin with one of the given class. */
function runs(lines, ...classes) {
  const found = [];
  for (const line of lines) {
    if (classes.some((name) => line.classList.contains(name))) found.push([]);
    found.at(-1)?.push(line);
  }
  return found;
}

/** The latest roll with what came of it, then a chapter, such as a Reset, one step at a time. */
function scenesOf(lines) {
  const chapters = runs(lines, "chapter");
  const before = chapters.length ? lines.slice(0, lines.indexOf(chapters[0][0])) : lines;
  const paragraph = runs(before, "leads").at(-1) ?? before;
  const roll = paragraph.findLastIndex((line) => one(".die", line));
  const steps = chapters.slice(-2).map((chapter) => {
    const untilSomeoneActs = chapter.findIndex((line) => one(".avatar", line));
    const told = untilSomeoneActs < 0 ? chapter : chapter.slice(0, untilSomeoneActs);
    return told.length > MOST_HERALDED ? told.filter((line) => !line.classList.contains("follows")) : told;
  });
  return [...(roll < 0 ? [] : [paragraph.slice(roll, roll + 4)]), ...steps];
}

/** `lines` are the log's new elements. */
export function announce(lines) {
  hush();
  let at = 0;
  const later = (work) => timers.push(setTimeout(work, at));
  for (const scene of scenesOf(lines)) {
    const isChapter = scene[0].classList.contains("chapter");
    for (const line of scene.slice(0, MOST_HERALDED)) {
      const words = all("summary > span", line).at(-1).cloneNode(true);
      const { number } = one("summary", line).dataset;
      if (number) stepTimes.set(number, at);
      later(() => herald.append(el("p", { class: isChapter && line.classList[0] }, words)));
      at += isChapter && !line.nextElementSibling?.classList.contains("follows") ? BEAT : BEAT / 3;
    }
    at += scene.length > 1 ? LINGER : BEAT;
    later(() => herald.replaceChildren());
  }
}

for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, hush);
