// Stepping through a fight, scene by scene.

import { get, link } from "../api.js";
import "./commands.js";
import { apiPath, complain, on, one } from "./page.js";
import "./retry.js";
import { showParts } from "./scene.js";

const SCENE_TIME = 1800;
const slider = one("#scene");
let shown = -2;
let isFetching = false;
let playing = 0;

/** One request at a time, always for where the slider now is. */
async function catchUp() {
  if (isFetching) return;
  isFetching = true;
  try {
    while (shown !== slider.valueAsNumber) show(await get(`${apiPath}/replay/${slider.value}`));
  } catch (error) {
    complain(error);
  }
  isFetching = false;
}

function show({ parts, scene, step }) {
  showParts(parts, scene === shown + 1);
  shown = scene;
  one("#scene-number").value = scene;
  history.replaceState(null, "", link(location.pathname, { scene }));
  const retry = one("[data-retry]");
  if (!retry) return;
  retry.disabled = step === null;
  retry.dataset.retry = step ?? "";
}

function skip(by) {
  slider.valueAsNumber += by;
  if (slider.value === slider.max) play(false);
  catchUp();
}

function play(isOn) {
  clearInterval(playing);
  playing = isOn ? setInterval(skip, SCENE_TIME, 1) : 0;
  one("#autoplay").setAttribute("aria-pressed", isOn);
  if (isOn) skip(slider.value === slider.max ? -Number(slider.max) : 1);
}

on("input", "#scene", catchUp);
on("click", "[data-skip]", (button) => skip(Number(button.dataset.skip)));
on("click", "#autoplay", () => play(!playing));
catchUp();
