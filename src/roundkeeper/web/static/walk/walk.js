// The walk through the making of one character, for any game that describes its steps.

import { post } from "../api.js";
import { confirmed, dialog } from "../site/dialogs.js";
import { el, replace, update } from "../site/dom.js";
import { meters, part, row, section } from "./controls.js";

const stylesLoaded = Promise.all(["parts", "walk"].map((name) => new Promise((resolve) => {
  document.head.append(el("link", { rel: "stylesheet", href: `/static/walk/${name}.css`, onload: resolve, onerror: resolve }));
})));

const plain = (text) => text.normalize("NFD").replace(/[\p{M}'’.-]/gu, "").toLowerCase();
const refusalOf = (error) => el("div.notice.bad", {}, (error.problems.length ? error.problems : [error]).slice(0, 3).map(({ message }) => el("p", {}, message)));

/**
 * Replaces only what has changed, since a tap is lost if its button goes while it is down, and typing if its box does.
 * A button's listeners follow from its attributes, so one that looks the same acts the same.
 */
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const isBox = old.nodeType === Node.ELEMENT_NODE && !old.matches("button, input, select, form");
  if (!isBox || !old.cloneNode().isEqualNode(fresh.cloneNode())) return old.replaceWith(fresh);
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  olds.forEach((child, place) => (news[place] ? patch(child, news[place]) : child.remove()));
  old.append(...news.slice(olds.length));
}

function redraw(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.id;
  patch(node, replace(node.cloneNode(), children));
  if (focused) [...node.querySelectorAll("[data-id]")].find((one) => one.dataset.id === focused)?.focus({ preventScroll: true });
}

/** The searchable list of one control. It gives a function that brings it up to date. */
function openSearch(control, walk, touch, onclose) {
  const [list, gauges, trouble] = [el("ul.plain-list"), el("div"), el("div", { role: "alert" })];
  const input = el("input", { type: "search", "aria-label": "Search", placeholder: "Search", oninput: () => draw() });
  const done = el("button.button.primary", { onclick: () => box.close() }, "Done");
  const box = dialog("dialog.walk-search", control.search, el("div.walk-finder", {}, input, gauges, trouble), list, !control.single && el("footer", {}, done));
  box.addEventListener("close", onclose);
  const order = control.entries.map((entry) => entry.name);

  async function take(...given) {
    if ((await touch(...given)) && control.single) box.close();
  }
  function draw() {
    const words = plain(input.value).split(/\s+/);
    const has = (text) => words.every((word) => plain(text).includes(word));
    const found = control.entries.filter(({ name, text, group }) => has(`${name} ${text} ${group}`));
    found.sort((one, other) => has(other.name) - has(one.name) || order.indexOf(one.name) - order.indexOf(other.name));
    const heading = ({ group }, place) => !input.value && group && group !== found[place - 1]?.group && el("li.eyebrow", {}, group);
    redraw(list, found.map((entry, place) => [heading(entry, place), row(control, entry, take, true)]), !found.length && el("li.empty", {}, "Nothing matches."));
    update(gauges, walk.meters.length > 0 && meters(walk.meters), !control.single && el("p.small.muted", {}, walk.sections.find((one) => one.controls.includes(control))?.title));
  }
  draw();
  return (latest, error) => {
    walk = latest;
    control = walk.sections.flatMap((one) => one.controls).find((one) => one.key === control.key) ?? control;
    replace(trouble, error && refusalOf(error));
    draw();
  };
}

/**
 * Fills an element with the walk, which is served at `path`. A game's own takes a `setting`, such as its rules.
 * `sheet` is one to change, and `save` is given the finished one. With `remember`, a key, it outlasts a reload.
 */
export async function walkIn(root, { path, setting, sheet, save, remember }) {
  const memory = remember && `walk ${remember}`;
  const [bar, body, trouble, foot] = [el("div.walk-bar.no-print"), el("div.stack"), el("div", { role: "alert" }), el("div.row.spread")];
  let walk = { sheet, step: "", ...JSON.parse((memory && sessionStorage.getItem(memory)) || "{}") };
  let queue = Promise.resolve();
  let refreshSearch = null;

  /** Changes go one at a time, each to the sheet that the last one left. Resolves to whether it went through. */
  function inTurn(work) {
    queue = queue.then(async () => {
      let refused;
      try {
        await work();
      } catch (error) {
        if (error.kind === undefined) throw error;
        refused = error;
      }
      replace(trouble, refused && !refreshSearch && refusalOf(refused));
      refreshSearch?.(walk, refused);
      return !refused;
    });
    return queue;
  }

  async function ask(more) {
    walk = await post(path, { setting, sheet: walk.sheet, step: walk.step, ...more });
    if (memory) sessionStorage.setItem(memory, JSON.stringify({ sheet: walk.sheet, step: walk.step }));
    draw();
  }

  const touch = (control, how) => inTurn(() => ask({ control: control.key, ...how }));

  const go = (step) => inTurn(async () => {
    await ask({ step });
    root.scrollIntoView();
    bar.querySelector("[aria-current]").scrollIntoView({ inline: "center", block: "nearest" });
    body.querySelector("h2").focus({ preventScroll: true });
  });

  async function search({ key }) {
    await queue;
    const control = walk.sections.flatMap((one) => one.controls).find((one) => one.key === key);
    if (control && !refreshSearch) refreshSearch = openSearch(control, walk, touch, () => (refreshSearch = null));
  }

  const finish = () => inTurn(async () => {
    await save(walk.sheet);
    if (memory) sessionStorage.removeItem(memory);
  });

  async function startAgain() {
    if (await confirmed("Start again?", "The choices made here are lost.", "Start again")) inTurn(() => ask({ sheet, step: "" }));
  }

  function loose() {
    const lines = walk.steps.flatMap(({ key, title, wanting, warnings }) => [wanting, ...warnings].filter(Boolean).map((text) =>
      el("p", {}, el("button.button.small", { "data-id": key, onclick: () => go(key) }, title), " ", text)));
    return lines.length ? el("div.notice.warn.stack.tight.no-print", {}, lines) : el("p.notice.good.no-print", {}, "This character is complete, and within the rules.");
  }

  function draw() {
    const place = walk.steps.findIndex(({ key }) => key === walk.step);
    const [previous, here, next] = [-1, 0, 1].map((by) => walk.steps[place + by]);
    const stop = ({ key, title, wanting, warnings }) => el("button", {
      "data-id": key, "aria-current": key === walk.step && "step", class: warnings.length ? "warned" : wanting && "wanting", onclick: () => go(key),
    }, title);
    const turn = (selector, to, label) => el(selector, { "data-id": to.key, onclick: () => go(to.key) }, label);
    redraw(bar, el("nav", { "aria-label": "Steps" }, walk.steps.map(stop)), walk.meters.length > 0 && meters(walk.meters));
    redraw(body,
      el("header", {}, el("h2", { tabindex: -1 }, next ? here.title : walk.sheet.name), walk.hint && el("p.muted", {}, walk.hint)),
      next ? el("div.stack", { "data-step": walk.step }, walk.sections.map((one) => section(one, touch, search))) : [loose(), el("div.card.stack", {}, walk.paper.map(part))],
      next && here.warnings.length > 0 && el("div.notice.warn", { role: "status" }, here.warnings.map((text) => el("p", {}, text))));
    redraw(foot,
      previous ? turn("button.button", previous, "Back") : el("button.button.quiet", { onclick: startAgain }, "Start again"),
      !next && el("button.button", { onclick: () => print() }, "Print"),
      next ? turn("button.button.primary", next, `Next: ${next.title}`) : el("button.button.primary", { onclick: finish }, "Save"));
  }

  await stylesLoaded;
  root.classList.add("walk");
  replace(root, bar, body, el("div.walk-foot.stack.tight.no-print", {}, trouble, foot));
  const isResumed = walk.sheet !== sheet;
  if (!(await inTurn(ask)) && isResumed) await inTurn(() => ask({ sheet, step: "" }));
}

/** The walk over the page that is open. It closes once the sheet is saved. */
export function openWalk(title, { save, ...options }) {
  const root = el("div");
  const box = dialog("dialog.walk-over", title, root);
  return walkIn(root, { ...options, save: async (sheet) => { await save(sheet); box.close(); } });
}
