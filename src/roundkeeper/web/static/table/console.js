// The command line, with completion and a history; and the dice of a free roll.

import { get, post } from "../api.js";
import { el, replace } from "../site/dom.js";
import { attempt } from "./commands.js";
import { parse } from "./morph.js";
import { all, apiPath, on, one, showPane } from "./page.js";

const DELAY = 80;
const [input, list, hint, replies] = ["#console input", "#completions", "#line-hint", "#replies"].map((selector) => one(selector));
const history = [];
let recalled = 0;
let isUnfinished = false;
let advice = { text: null, completions: [] };
let active = -1;
let timer = 0;
let lastLine = Promise.resolve();

function showAdvice(found = { text: null, completions: [] }) {
  advice = found;
  replace(list, found.completions.map(([phrase], index) => el("li", { id: `completion-${index}`, role: "option", "data-index": index }, phrase)));
  list.hidden = !found.completions.length;
  input.ariaExpanded = !list.hidden;
  hint.replaceChildren(parse(found.hint ?? ""));
  highlight(-1);
}

function highlight(index) {
  active = index;
  all("li", list).forEach((item, at) => (item.ariaSelected = at === index));
  if (index < 0) return input.removeAttribute("aria-activedescendant");
  input.setAttribute("aria-activedescendant", list.children[index].id);
  list.children[index].scrollIntoView({ block: "nearest" });
}

async function advise() {
  clearTimeout(timer);
  const text = input.value;
  // Advice is a nicety: sending the line reports whatever is wrong.
  const found = await get(`${apiPath}/line?${new URLSearchParams({ text })}`).catch(() => null);
  if (found && input.value === text && document.activeElement === input) showAdvice({ ...found, text, ...(text.trim() || isUnfinished ? {} : { completions: [] }) });
}

async function complete(index) {
  if (advice.text !== input.value) await advise();
  if (advice.text !== input.value || !advice.completions[index]) return;
  const [phrase, length] = advice.completions[index];
  input.value = `${[...input.value].slice(0, length ? -length : undefined).join("")}${phrase} `;
  advise();
}

async function send(text) {
  let failed = true;
  await attempt(async () => {
    const reply = await post(`${apiPath}/line`, { text });
    ({ failed, is_unfinished: isUnfinished } = reply);
    replies.lastElementChild.replaceChildren(parse(reply.html));
    replies.hidden = !reply.html;
    replies.lastElementChild.scrollTop = 0;
  });
  // A chain may be half done, and must not be offered again whole.
  if (failed && !input.value && !text.includes(";")) input.value = text;
  else if (document.activeElement === input) advise();
}

function recall(by) {
  recalled = Math.min(history.length, Math.max(0, recalled + by));
  input.value = history[recalled] ?? "";
}

on("submit", "#console form", (_, event) => {
  event.preventDefault();
  const text = input.value;
  // An empty line takes the suggestion, but only once the hint has said what that is.
  if (!text.trim() && !isUnfinished && advice.text !== text) return;
  if (text.trim() && text !== history.at(-1)) history.push(text);
  recalled = history.length;
  input.value = "";
  showAdvice();
  lastLine = lastLine.then(() => send(text));
});

on("input", "#console input", () => {
  clearTimeout(timer);
  highlight(-1);
  timer = setTimeout(advise, DELAY);
});

input?.addEventListener("keydown", (event) => {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const mayComplete = advice.text === input.value ? !list.hidden : input.value.trim();
  if (event.isComposing) return;
  if (by && list.hidden) recall(by);
  else if (by) highlight((Math.max(active, by < 0 ? 0 : -1) + by + list.children.length) % list.children.length);
  else if ((event.key === "Tab" && !event.shiftKey && mayComplete) || (event.key === "Enter" && active >= 0)) complete(Math.max(active, 0));
  else if (event.key !== "Escape") return;
  else if (!list.hidden) showAdvice({ text: input.value, completions: [] });
  else if (!replies.hidden) replies.hidden = true;
  else (showPane("board"), one("#dock").focus());
  event.preventDefault();
  event.stopPropagation();
});

document.addEventListener("table:update", () => {
  if (document.activeElement !== input) return;
  advice.text = null;
  advise();
});
input?.addEventListener("focus", advise);
input?.addEventListener("blur", () => showAdvice());
on("mousedown", "#completions", (_, event) => event.preventDefault());
on("click", "#completions li", (item) => complete(Number(item.dataset.index)));
on("click", "#replies .close", () => ((replies.hidden = true), input.focus()));

on("click", "[data-adds-die]", ({ form, dataset: { addsDie: die } }) => {
  const { dice } = form.elements;
  const last = new RegExp(`(^|\\+)(\\d*)${die}$`);
  const sum = dice.value.trim();
  dice.value = last.test(sum) ? sum.replace(last, (_, sign, count) => `${sign}${Number(count || 1) + 1}${die}`) : `${sum && `${sum}+`}${die}`;
});
