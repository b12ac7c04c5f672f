// A chime when one's turn comes, and a timer for it. Both are this device's own, and off until asked for.

import { all, on, one } from "./page.js";

const KEY = "roundkeeper:alerts";
const form = one("#alerts form");
const { sound, seconds } = form.elements;
let audio = null;
let turn = null;

function chime(...pitches) {
  if (!sound.checked || audio?.state !== "running") return;
  pitches.forEach((frequency, index) => {
    const at = audio.currentTime + index * 0.16;
    const [note, loudness] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    loudness.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 0.7);
    note.connect(loudness).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.7);
  });
}

// A browser lets a page make sound only once it has been touched.
const wake = () => sound.checked && (audio ??= new AudioContext()).resume();
for (const type of ["click", "keydown"]) document.addEventListener(type, wake);

export const ring = () => chime(660, 880);

function tick() {
  const allowed = Number(seconds.value);
  const left = turn && allowed ? allowed - Math.floor((performance.now() - turn.began) / 1000) : null;
  const clock = `${left < 0 ? "+" : ""}${Math.floor(Math.abs(left) / 60)}:${String(Math.abs(left) % 60).padStart(2, "0")}`;
  for (const timer of all(".timer")) {
    timer.textContent = left === null ? "" : clock;
    timer.toggleAttribute("data-ui-over", left !== null && left <= 0);
  }
  if (left === null || left > 0 || turn.isOver) return;
  turn.isOver = true;
  chime(440, 330);
}

/** The timer runs on through all the questions of one turn. `question` is null while nothing is asked. */
export function timeTurn(question) {
  const name = question && `${question.dataset.asks} ${question.dataset.since}`;
  if (!question) turn = null;
  else if ("turn" in question.dataset && turn?.name !== name) turn = { name, began: performance.now() };
  tick();
}

on("change", "#alerts form", async (_, { target }) => {
  localStorage.setItem(KEY, JSON.stringify({ sound: sound.checked, seconds: seconds.value }));
  tick();
  if (target !== sound) return;
  await wake();
  ring();
});

const kept = JSON.parse(localStorage.getItem(KEY) ?? "{}");
sound.checked = sound.defaultChecked = Boolean(kept.sound);
seconds.value = kept.seconds ?? "0";
setInterval(() => turn && Number(seconds.value) && tick(), 500);
