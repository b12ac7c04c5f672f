// Keeps the log in step and in view, and says over the board what has just happened.

import { parse } from "./morph.js";
import { all, complain, make, on, one, wantsMotion } from "./page.js";
import { ruleCard } from "./panels.js";

const BEAT = 650;
const LINGER = 2600;
const MOST_HERALDED = 9;

const log = one("#log");
const list = one("ol", log);
const herald = one("#herald");
let shown = null;
let isPinned = true;
let [lastTop, lastHeight] = [0, 0];
let timers = [];

function keepInView() {
  if (isPinned) log.scrollTop = log.scrollHeight;
}

log.addEventListener("scroll", () => {
  // Only scrolling up lets go of the latest line; new lines and a change of size do not.
  if (log.scrollHeight - log.scrollTop - log.clientHeight < 20) isPinned = true;
  else if (log.scrollTop < lastTop && log.clientHeight === lastHeight) isPinned = false;
  [lastTop, lastHeight] = [log.scrollTop, log.clientHeight];
});
new ResizeObserver(keepInView).observe(log);

export function showLog(lines, isLively) {
  const differs = shown?.findIndex((line, index) => line !== lines[index]) ?? 0;
  const kept = differs < 0 ? shown.length : differs;
  while (list.children.length > kept) list.lastElementChild.remove();
  const added = [...parse(lines.slice(kept).join("")).children];
  // A screen reader is told of new lines, and not of the whole story again.
  log.setAttribute("aria-live", isLively ? "polite" : "off");
  for (const line of added) list.append(line);
  shown = lines;
  keepInView();
  if (!isLively) return;
  if (wantsMotion()) {
    added.slice(-12).forEach((line, index) => {
      line.classList.add("fresh");
      line.style.setProperty("--delay", `${index * 50}ms`);
    });
  }
  announce(added);
}

function hush() {
  timers.forEach(clearTimeout);
  timers = [];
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

function announce(lines) {
  hush();
  let at = 0;
  const later = (work) => timers.push(setTimeout(work, at));
  for (const scene of scenesOf(lines)) {
    const isChapter = scene[0].classList.contains("chapter");
    for (const line of scene.slice(0, MOST_HERALDED)) {
      const words = all("summary > span", line).at(-1).cloneNode(true);
      later(() => herald.append(make("p", { className: isChapter ? line.classList[0] : "" }, words)));
      at += isChapter && !line.nextElementSibling?.classList.contains("follows") ? BEAT : BEAT / 3;
    }
    at += scene.length > 1 ? LINGER : BEAT;
    later(() => herald.replaceChildren());
  }
}

for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, hush);

on("click", "#log summary", async ({ parentElement: details }) => {
  if (details.open) return;
  try {
    const card = await ruleCard(details.dataset.cites);
    if (!one(".rule", details)) details.append(card);
    details.scrollIntoView({ block: "nearest" });
  } catch (error) {
    complain(error);
  }
});
