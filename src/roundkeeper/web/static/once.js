// Makes every button and form of every page apply once, with no help from them.
//
// The second click of a double click is dropped, whatever it lands on; and a control is deaf until the requests
// that it set going have come back. `data-repeats` marks one that is meant to be tapped in a run, like a stepper's,
// and `data-queues` one that lines up its own requests.

import { sending } from "./typing.js";

const DOUBLE_CLICK_TIME = 500;
const DOUBLE_TAP_TIME = 350;
const FINGER_WIDTH = 24;
const LEAVING_TIME = 5000;
const CONTROL = "button, a, summary, input, select, textarea, [role=button]";

/** The last click that counted, and the pointer that has gone down since. */
let last = null;
let down = null;
/** The press whose listeners are running, or whose request has just come back. */
let current = null;
const presses = new WeakMap();
let leaving = -Infinity;

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const follows = (event, time) => last !== null && event.timeStamp - last.timeStamp < time
  && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < FINGER_WIDTH;

// Safari does not count taps.
const isEcho = (event) => down !== null && (event.detail > 1 ? follows(event, DOUBLE_CLICK_TIME) : down === "touch" && follows(event, DOUBLE_TAP_TIME));

// An update may make another button of the same element, as Stop takes the place of Go.
const purposeOf = (control) => (control.matches("button") ? control.textContent : "");

function isBusy(control) {
  const press = presses.get(control);
  if (press?.purpose !== purposeOf(control) || control.matches("[data-repeats], [data-queues]")) return false;
  return press.waiting > 0 || (press.hasCommanded && performance.now() - leaving < LEAVING_TIME);
}

function resume(press) {
  current = press;
  setTimeout(() => current === press && (current = null));
}

function begin(control, fields) {
  presses.set(control, { purpose: purposeOf(control), fields, waiting: 0, hasCommanded: false });
  resume(presses.get(control));
}

/** Every request goes through here, and is put down to the press that led to it. */
export async function onBehalfOfPress(isCommand, request) {
  const press = current;
  // What a page reads after a command only brings it up to date.
  if (!press || (press.hasCommanded && !isCommand)) return request();
  press.waiting += 1;
  try {
    const reply = await (isCommand && press.fields ? sending(press.fields, request) : request());
    press.hasCommanded ||= isCommand;
    return reply;
  } finally {
    press.waiting -= 1;
    resume(press);
  }
}

const listen = (type, listener) => window.addEventListener(type, listener, true);

listen("pointerdown", (event) => {
  down = event.pointerType;
  // It would close the dialog that the first click opened.
  if (event.target.matches("dialog") && follows(event, DOUBLE_CLICK_TIME)) event.stopImmediatePropagation();
});

// It would take the focus from where the first click put it.
listen("mousedown", (event) => isEcho(event) && !last.target.matches("input, textarea") && last.target.closest(CONTROL) && event.preventDefault());

listen("click", (event) => {
  const control = event.target.closest(CONTROL);
  const byPointer = down !== null && event.detail > 0;
  const isDropped = byPointer && isEcho(event) && !(control?.matches("[data-repeats]") && control.contains(last.target));
  if (byPointer) down = null;
  if (isDropped || (control?.matches("button, a, [role=button]") && isBusy(control))) return drop(event);
  if (byPointer) last = event;
  if (control) begin(control, control.form);
});

listen("submit", (event) => (isBusy(event.target) ? drop(event) : begin(event.target, event.target)));
listen("change", ({ target }) => begin(target, target));
listen("keydown", (event) => event.repeat && event.key === "Enter" && !event.target.matches("textarea, [data-repeats]") && drop(event));

// A command that loads another page is not over until that page has come.
listen("beforeunload", () => (leaving = performance.now()));
listen("pageshow", () => (leaving = -Infinity));
