// Shows a change as movement: dice fly between pools, harm floats up, and those who change places glide.

import { el } from "../site/dom.js";
import { stepTimes } from "./herald.js";
import { all, isShown, one, wantsMotion } from "./page.js";

const MOST_FLYING = 24;
const GLIDING = ".figure, #order li";

const centre = ({ left, top, width, height }) => ({ x: left + width / 2, y: top + height / 2 });
const nameOf = (element) => element.id || `order-${element.dataset.key}`;
const trackName = (track) => `${track.closest(".who")?.dataset.who ?? ""} ${track.dataset.key}`;
const counterOf = (track) => one(".scale > svg", track);
const tracks = () => all("main .track");

/** Call before the page changes, and call the result afterwards. */
export function watchChanges() {
  if (!wantsMotion()) return () => {};
  const values = new Map(tracks().map((track) => [trackName(track), Number(track.dataset.value)]));
  const counters = new Map(tracks().filter(counterOf).map((track) => [trackName(track), counterOf(track).cloneNode(true)]));
  const places = new Map(all(GLIDING).map((element) => [nameOf(element), element.getBoundingClientRect()]));
  return () => {
    const changes = tracks()
      .map((track) => ({ track, by: Number(track.dataset.value) - values.get(trackName(track)) }))
      .filter(({ by }) => by);
    flyDice(changes.filter(({ track }) => track.matches(".dice")));
    for (const { track, by } of changes) if (track === one(".bar, .boxes", track.closest(".who"))) floatChange(track, by);
    for (const track of tracks().filter((track) => counters.has(trackName(track)))) slide(track, counters.get(trackName(track)));
    for (const element of all(GLIDING)) glide(element, places.get(nameOf(element)));
  };
}

function tokenOf(track) {
  return document.getElementById(`token-${track.closest(".who")?.dataset.who}`);
}

/** The end of a heap of dice; or, where the card is out of sight, its owner's token. */
function spotOf(track) {
  const spot = [one(".heap i:last-child", track), one(".heap", track), tokenOf(track)].find((place) => place && isShown(place));
  return spot && centre(spot.getBoundingClientRect());
}

function flyDice(changes) {
  const pool = one("#pools .dice");
  const middle = pool && spotOf(pool);
  if (!middle) return;
  const flights = changes
    .filter(({ track }) => track !== pool && spotOf(track))
    .sort((a, b) => a.by - b.by)
    .flatMap(({ track, by }) => Array(Math.min(8, Math.abs(by))).fill(by < 0 ? [spotOf(track), middle] : [middle, spotOf(track)]));
  flights.slice(0, MOST_FLYING).forEach(([from, to], index) => {
    const die = document.body.appendChild(el("i.flying-die"));
    const at = (x, y, turn, size) => `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${size})`;
    const path = [at(from.x, from.y, 0, 0.7), at((from.x + to.x) / 2, (from.y + to.y) / 2 - 30, 200, 1.3), at(to.x, to.y, 360, 0.8)];
    const timing = { duration: 850, delay: index * 70, easing: "ease-in-out", fill: "both" };
    die.animate({ transform: path }, timing).finished.finally(() => die.remove());
  });
}

function floatChange(track, by) {
  const over = [tokenOf(track), track].find((place) => place && isShown(place));
  if (!over) return;
  const { x, y } = centre(over.getBoundingClientRect());
  const size = track.matches(".boxes") ? String(Math.abs(by) / 2).replace(/0?\.5/, "½") : Math.abs(by);
  const label = el("span.floating-change", { class: by > 0 && "gain", "aria-hidden": "true" }, `${by > 0 ? "+" : "−"}${size}`);
  label.style.setProperty("left", `${x}px`);
  label.style.setProperty("top", `${y}px`);
  const frames = { translate: ["-50% -60%", "-50% -190%"], opacity: [1, 1, 1, 0] };
  document.body.appendChild(label).animate(frames, { duration: 1500, easing: "ease-out" }).finished.finally(() => label.remove());
  if (by < 0) track.closest(".who").animate({ translate: [0, "-4px", "4px", "-2px", 0] }, 300);
}

/** A counter slides to its new place. In a phase that is told in steps, it waits for its own. */
function slide(track, before) {
  const counter = counterOf(track);
  if (!counter || counter.isEqualNode(before)) return;
  const scale = counter.parentElement.getBoundingClientRect().width;
  const from = `${((parseFloat(before.getAttribute("x")) - parseFloat(counter.getAttribute("x"))) * scale) / 100}px`;
  const delay = stepTimes.get(track.dataset.movesAt) ?? 0;
  const timing = { duration: 450, delay, easing: "ease-in-out", fill: "backwards" };
  one(".chip", counter).animate({ translate: [from, "0"] }, timing);
  one("text", counter).animate({ translate: [from, "0"], opacity: [delay ? 0 : 1, 1] }, timing);
  if (!stepTimes.has(track.dataset.movesAt)) return;
  track.animate({ backgroundColor: ["transparent", "var(--warn-soft)", "transparent"] }, { duration: 1300, delay });
}

function glide(element, before) {
  const after = element.getBoundingClientRect();
  if (!before?.width || Math.abs(before.left - after.left) < 2) return;
  element.animate({ translate: [`${before.left - after.left}px ${before.top - after.top}px`, "0 0"] }, { duration: 400, easing: "ease-in-out" });
}

// Whoever is playing on has no use for counters that are still waiting to move.
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, () => all(".track.counter").forEach((track) => track.getAnimations({ subtree: true }).forEach((motion) => motion.finish())));
}
