// Writes each option's odds on its button. They are fetched once the question is drawn, and never awaited.

import { get } from "../api.js";
import { el } from "../site/dom.js";
import { all, apiPath, one } from "./page.js";

let asked = { id: "", key: "", odds: [], fetching: null };

const SETS_DIFFICULTY = '[data-any-time][data-asks=""], [data-topic="proposal"]';

/** Twenty Skills at every difficulty would take too long, so these are fetched as the GM comes to them. */
function wantCheckOdds(question, version, whenKnown) {
  const id = question.dataset.question;
  if (asked.key !== `${id} ${version}`) {
    asked.fetching?.abort();
    asked = { id, key: `${id} ${version}`, odds: [], fetching: new AbortController(), wanted: new Set() };
  }
  const [mine, form] = [asked, one('.details[data-ui-open]:is([data-for^="check-"], [data-for="allow"])', question)];
  const fields = all("[name=amount]", form).map(({ value }) => value).filter((value) => /^-?\d+$/.test(value));
  const at = fields.length ? fields : [one("[data-amount]", form)?.dataset.amount.split(" ")[1]];
  const query = form && `${new URLSearchParams([["question", id], ["action", form.dataset.for], ...at.map((value) => ["at", value])])}`;
  if (!query || mine.wanted.has(query)) return;
  mine.wanted.add(query);
  get(`${apiPath}/check-odds?${query}`, { signal: mine.fetching.signal }).then((odds) => whenKnown(mine.odds.push(...odds)), () => {});
}

/** `version` changes when the fight does, since an edit can change the odds of the same question. */
export function wantOdds(question, version, whenKnown) {
  if (question?.matches(SETS_DIFFICULTY)) return wantCheckOdds(question, version, whenKnown);
  const id = question && "turn" in question.dataset ? question.dataset.question : "";
  const key = id && `${id} ${version}`;
  if (key === asked.key) return;
  asked.fetching?.abort();
  const mine = (asked = { id, key, odds: id === asked.id ? asked.odds : [], fetching: new AbortController() });
  if (!id) return;
  get(question.dataset.uiOdds ?? `${apiPath}/odds?question=${id}`, { signal: mine.fetching.signal }).then(
    (odds) => {
      mine.odds = odds;
      whenKnown();
    },
    // The buttons work as well without.
    () => {},
  );
}

const oddsOf = (action, target, amount) =>
  asked.odds.find((odds) => odds.action === action && odds.target === target && odds.amount === amount);

function write(element, odds) {
  element.textContent = odds?.percent ?? "";
}

const best = (found) => found.reduce((most, odds) => (!most || odds?.chance > most.chance ? odds : most), undefined);

/** A sure hit on someone who is down already says nothing of an attack. */
function worthwhile(options) {
  const standing = options.filter(({ dataset }) => !document.getElementById(`card-${dataset.target}`)?.matches(".fallen"));
  return standing.length ? standing : options;
}

/** A cost in the amount's own unit begins with the amount; any other gets it added. */
function showCost(element, amount, unit) {
  const { cost } = element.dataset;
  const isSpent = /^\d/.test(cost) && cost.endsWith(` ${unit}`);
  element.textContent = isSpent ? cost.replace(/^\d+/, amount) : `${amount} ${unit}${cost && ", "}${cost}`;
}

/** `amountOf(option)` gives what an option would spend. */
export function showOdds(question, amountOf) {
  for (const button of all("[data-whole]", question)) {
    const { action, target, amount } = JSON.parse(button.dataset.whole);
    write(one(".odds", button), oddsOf(action, target, amount ?? 0));
  }
  for (const button of all(".action:not(.refused)", question)) {
    const { action } = button.dataset;
    const form = all(".details", question).find((details) => details.dataset.for === action);
    const options = all(".option", form);
    const at = (amount) => best(worthwhile(options).map((option) => oddsOf(action, option.dataset.target, amount(option))));
    write(one(".odds", button), form ? at((option) => amountOf(option)) : asked.odds.find((odds) => odds.action === action));
    for (const radio of all("[type=radio]", form)) write(one(".odds", radio.parentElement), at(() => Number(radio.value)));
    for (const option of options) {
      const amount = amountOf(option);
      const odds = oddsOf(action, option.dataset.target, amount);
      write(one(".pick .odds", option), odds);
      one(".pick .odds", option).append(odds?.aim ? el("small", {}, ` ${odds.aim}`) : "");
      one(".outlook", option).textContent = odds?.outlook ?? "";
      if (form.elements.amount && option.dataset.unit) showCost(one(".cost", option), amount, option.dataset.unit);
    }
  }
}
