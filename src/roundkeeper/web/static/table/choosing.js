// Making a choice: an action, then its target or square. What is half chosen is kept in data-ui-* attributes.

import { squareName } from "../site/words.js";
import { light, markSquare } from "./board.js";
import { answer } from "./commands.js";
import { showKeypad } from "./keypad.js";
import { showOdds, wantOdds } from "./odds.js";
import { markSince } from "./log.js";
import { keepAsOrder, offerOrder } from "./orders.js";
import { all, isGm, isShown, on, one } from "./page.js";
import { openSheet } from "./panels.js";
import { showRoute, showStroll, showWays } from "./routes.js";
import { showShelf } from "./shelves.js";

const shownQuestion = () => one(".question[data-ui-shown]");
const openDetails = () => one(".details[data-ui-open]", shownQuestion());
const only = (attribute, elements, chosen) => elements.forEach((element) => element.toggleAttribute(attribute, element === chosen));
const squareFrom = (text) => text.split(",").map(Number);
let version = 0;

/** The amount that the user has set, as near as this option allows; until they set one, its default. */
function amountOf(option) {
  if (!option.dataset.amount) return 0;
  const [low, usual, high] = option.dataset.amount.split(" ").map(Number);
  const form = option.closest("form");
  return form.hasAttribute("data-ui-amount") ? Math.min(high, Math.max(low, Math.round(Number(form.elements.amount.value)))) : usual;
}

function open(question, action) {
  const forms = all(".details", question);
  const form = forms.find((details) => details.dataset.for === action);
  only("data-ui-open", forms, form);
  const withSquares = all("[data-squares]", form);
  const own = withSquares.find(({ dataset }) => dataset.target === question.dataset.asks);
  only("data-ui-chosen", withSquares, withSquares.length === 1 ? withSquares[0] : own);
  return form;
}

/** Call after the server has changed the page. */
export function fightChanged() {
  version += 1;
  showChoice();
}

export function showChoice() {
  const questions = all(".question");
  const question = shownQuestion() ?? questions[0];
  only("data-ui-shown", questions, question);
  for (const tab of all("[data-shows]")) tab.setAttribute("aria-pressed", tab.dataset.shows === question.id);
  if (question && !question.hasAttribute("data-ui-begun")) {
    question.toggleAttribute("data-ui-begun", true);
    open(question, one(".actions", question)?.dataset.opened);
  }
  const form = openDetails();
  for (const button of all(".action[aria-expanded]", question)) button.setAttribute("aria-expanded", button.dataset.action === form?.dataset.for);
  const targets = all(".option", form).map((option) => option.dataset.target);
  for (const piece of all("[data-token], [data-who]")) piece.toggleAttribute("data-ui-aimed", targets.includes(piece.dataset.token ?? piece.dataset.who));
  showSquares(one("[data-ui-chosen]", form));
  showShelf(question);
  showWays(question, form, amountOf);
  showStroll(form || isGm ? null : strollOf(question));
  markSince(question);
  showKeypad(question);
  offerOrder(question);
  wantOdds(question, version, showChoice);
  showOdds(question, amountOf);
  all(".allotment", form).forEach(showPointsLeft);
}

/** The option that a tap on the board begins. The GM's taps there have other uses. */
function strollOf(question) {
  const action = one("[data-stroll]", question)?.dataset.stroll;
  return one("[data-through]", all(".details", question).find(({ dataset }) => dataset.for === action));
}

function showSquares(option) {
  const squares = option?.dataset.squares ?? "";
  const zones = new Map(all("[data-zone]", option).flatMap((zone) => zone.dataset.zone.split(" ").map((square) => [square, zone])));
  const nameOf = (square) => squareName(squareFrom(square)) + (zones.has(square) ? `: ${zones.get(square).textContent}` : "");
  light(squares, zones);
  const select = one("select", option);
  if (select && select.dataset.uiSquares !== squares) {
    select.dataset.uiSquares = squares;
    const inOrder = squares.split(" ").sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    select.replaceChildren(new Option("…", ""), ...inOrder.map((square) => new Option(nameOf(square), square)));
  }
  markSquare(select?.value);
  showRoute(option, select?.value);
}

const pointsLeft = (allotment) => all("input", allotment).reduce((left, input) => left - Number(input.value), Number(allotment.dataset.points));

/** On the button too, since points are easily thrown away by pressing it first. */
function showPointsLeft(allotment) {
  const left = pointsLeft(allotment);
  one("output", allotment).value = left;
  one(".outlook", allotment.parentElement).textContent = left ? `leaves ${left} unspent` : "";
}

async function send(element, reply) {
  const question = element.closest(".question");
  const told = { ...reply, narration: one("[name=narration]", question).value };
  if ("drafted" in question.dataset) return question.dispatchEvent(new CustomEvent("drafted", { bubbles: true, detail: told }));
  if (await answer(question, { [question.dataset.question]: told })) keepAsOrder(question, reply.action);
}

function pick(option, square = one("select", option)?.value) {
  const form = option.closest("form");
  if (option.dataset.squares && !square) {
    only("data-ui-chosen", all(".option", form), option);
    showChoice();
    return one("select", option).focus();
  }
  const shares = all(".allotment input", option).map((input) => [input.name.replace("share:", ""), Number(input.value)]);
  send(form, {
    action: form.dataset.for,
    target: option.dataset.target,
    amount: option.dataset.amount ? amountOf(option) : null,
    square: square ? squareFrom(square) : null,
    shares: Object.fromEntries(shares),
    text: form.elements.text?.value ?? "",
  });
}

function back() {
  const action = openDetails()?.dataset.for;
  if (action === undefined || one(".actions", shownQuestion()).hidden) return;
  for (const select of all("[name=square]", openDetails())) select.value = "";
  open(shownQuestion(), null);
  showChoice();
  all(".action", shownQuestion()).find((button) => button.dataset.action === action).focus();
}

on("click", "[data-action]", (button) => {
  const { action, target = "" } = button.dataset;
  if ("atOnce" in button.dataset) return send(button, { action, target });
  const form = open(button.closest(".question"), action);
  showChoice();
  form.closest(".answers").scrollTop = 0;
  const stops = ["[name=text]", ".allotment input", "button.pick", "[data-back]", ".cite"].flatMap((selector) => all(selector, form));
  stops.find(isShown)?.focus({ preventScroll: true });
});

on("click", "[data-whole]", (button) => send(button, JSON.parse(button.dataset.whole)));
on("shelved", ".question", showChoice);

on("submit", ".details", (form, event) => {
  event.preventDefault();
  const typedIn = document.activeElement.matches("input") && document.activeElement.closest(".option");
  const option = typedIn || event.submitter?.closest(".option");
  if (option) pick(option);
});

on("click", "[data-token], .who[data-ui-aimed]", (piece) => {
  const id = piece.dataset.token ?? piece.dataset.who;
  const option = all(".option", openDetails()).find((one) => one.dataset.target === id);
  if (option) pick(option);
  else if (piece.matches(".combatant, .figure")) openSheet(id);
});

const chosenOption = () => one("[data-ui-chosen]", openDetails());
let isFinger = false;
on("pointerdown", "#lit", (_, { pointerType }) => (isFinger = pointerType === "touch"));
on("pointerover", "#lit [data-square]", ({ dataset }, { pointerType }) => pointerType !== "touch" && showRoute(chosenOption(), dataset.square));
on("pointerout", "#lit [data-square]", () => showRoute(chosenOption(), one("select", chosenOption())?.value));

// A finger cannot hover, so its first tap shows the path, and its second makes the move.
on("click", "#lit [data-square]", ({ dataset: { square } }) => {
  const option = chosenOption();
  const select = one("select", option);
  if (!isFinger || !("through" in option.dataset) || select.value === square) return pick(option, square);
  select.value = square;
  showChoice();
});
on("click", "#lit [data-near]", ({ dataset: { near } }) => {
  const option = strollOf(shownQuestion());
  open(shownQuestion(), option.closest("form").dataset.for);
  showChoice();
  one("select", option).value = near;
  showChoice();
  one("#lit .chosen").scrollIntoView({ block: "center", inline: "center" });
});
on("click", "[data-back]", back);
on("click", "[data-shows]", (tab) => {
  only("data-ui-shown", all(".question"), document.getElementById(tab.dataset.shows));
  showChoice();
});

on("restored", ".details", (form, { target }) => {
  if (target.name === "amount") form.toggleAttribute("data-ui-amount", true);
  open(form.closest(".question"), form.dataset.for);
  showChoice();
});

on("input", ".details", (form, { target }) => {
  if (target.name === "amount") form.toggleAttribute("data-ui-amount", true);
  const allotment = target.closest(".allotment");
  if (allotment && pointsLeft(allotment) < 0) target.value = Number(target.value) + pointsLeft(allotment);
  showChoice();
});

function spend(form, by) {
  const radios = all("[type=radio]", form);
  if (radios.length) radios[radios.findIndex((radio) => radio.checked) + by]?.click();
  else one(`.amounts [data-step="${by}"]`, form)?.click();
}

document.addEventListener("keydown", (event) => {
  if (one("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  const isTyping = event.target.matches("input:not([type=radio]), select");
  const by = { "+": 1, "=": 1, "-": -1 }[event.key];
  if (event.target.name === "narration" && ["Enter", "Escape"].includes(event.key)) one(".answers", shownQuestion()).focus();
  else if (event.key === "Escape") back();
  else if (event.key === "Enter" && event.target.name === "square") {
    event.preventDefault();
    pick(event.target.closest(".option"));
  } else if (by && !isTyping) spend(openDetails(), by);
  else if (event.key === "s" && !isTyping) openSheet();
});
