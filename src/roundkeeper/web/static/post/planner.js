// Queueing a turn on the board. Each move is chosen as a live one is, from the question that would then be asked.

import { get, put, refusal } from "../api.js";
import { el, replace, svg } from "../site/dom.js";
import { fightChanged } from "../table/choosing.js";
import { attempt } from "../table/commands.js";
import { morph, parse } from "../table/morph.js";
import { all, complain, on, one, showPane, toast } from "../table/page.js";
import { sending } from "../typing.js";
import { draftQuery, drafts, keepDrafts, postPath, queuedTurn, rehearse, turnInWords } from "./drafts.js";

const planner = one("#planner");
const place = one("#plan-question");
let who = "";
let part = "moves";
let asking = 0;

const draft = () => drafts.get(who);

function markDestination(moves) {
  one("#brush .planned")?.remove();
  const square = moves.length > 0 && (moves.at(-1).square ?? place.firstElementChild.dataset.from?.split(","));
  if (square) one("#brush")?.append(svg("circle", { class: "planned", cx: square[0] * 10 + 5, cy: square[1] * 10 + 5, r: 4 }));
}

function showMoves(told) {
  const item = ({ words, doubt, outcomes }, index) => el("li", { class: doubt && "doubtful" },
    el("span", {}, words, draft()[part][index].text && `: ${draft()[part][index].text}`, doubt && el("small", {}, ` ${doubt}`),
      outcomes.length > 0 && el("small.outcomes", {}, outcomes.join(" · "))),
    el("button.close", { "aria-label": `Remove ${words}`, "data-drop": index }, "×"));
  replace(one("#plan-moves"), told.map(item));
}

function showQuestion(html) {
  const fresh = parse(html).firstElementChild;
  // What is out of reach now may not be by then.
  for (const pick of all(".pick.refused", fresh)) pick.append(el("button.button.small", { type: "button", "data-anyway": true }, "Queue anyway"));
  if (place.firstElementChild?.id === fresh.id) morph(place.firstElementChild, fresh);
  else replace(place, fresh);
  const question = place.firstElementChild;
  question.dataset.uiOdds = `${postPath}/draft-odds?${draftQuery(who, draft()[part])}`;
  for (const other of all(".question")) other.toggleAttribute("data-ui-shown", other === question);
  question.toggleAttribute("data-ui-busy", false);
  fightChanged();
}

async function show() {
  const mine = ++asking;
  const { moves, question, hint } = await rehearse(who, draft()[part], part === "fallback");
  if (mine !== asking) return;
  planner.hidden = false;
  planner.classList.add("asking");
  for (const tab of all("[data-part-of-turn]")) tab.setAttribute("aria-pressed", tab.dataset.partOfTurn === part);
  one("#plan-hint").textContent = hint;
  one("#plan-bot").checked = draft().otherwise === "bot";
  showMoves(moves);
  showQuestion(question);
  markDestination(draft()[part]);
}

async function change(work) {
  const question = place.firstElementChild;
  if (question.hasAttribute("data-ui-busy")) return;
  question.toggleAttribute("data-ui-busy", true);
  work();
  keepDrafts();
  await show().catch(complain);
  question.toggleAttribute("data-ui-busy", false);
  if (!planner.contains(document.activeElement)) one(".answers", place)?.focus({ preventScroll: true });
}

function add(question, move) {
  sending(question, () => change(() => draft()[part].push({ ...move, topic: question.dataset.follows ?? "" })));
}

function close() {
  asking += 1;
  planner.hidden = true;
  planner.classList.remove("asking");
  replace(place);
  markDestination([]);
  fightChanged();
  one("#dock").focus({ preventScroll: true });
}

/** With no id, the first of this seat's who has nothing queued. */
async function open(id) {
  const players = (await get(postPath)).players.filter((player) => player.standing);
  const player = players.find((one) => one.id === id) ?? players.find((one) => !queuedTurn(one)) ?? players[0];
  if (!player) throw refusal("Nobody here has a turn to come.");
  const { moves = [], fallback = [] } = player.turn?.stage === "waiting" ? player.turn.turn : {};
  if (!drafts.get(player.id)?.moves.length) drafts.set(player.id, { moves, fallback, otherwise: player.turn?.turn.otherwise ?? "ask" });
  [who, part] = [player.id, "moves"];
  one("#plan-cancel").hidden = !queuedTurn(player);
  one("#post").close();
  showPane("board");
  await show();
  planner.focus({ preventScroll: true });
}

async function send(turn) {
  const id = who;
  const words = turn.moves ? await turnInWords(id, turn) : "Nothing is queued now.";
  await put(`${postPath}/turn`, { who: id, ...turn });
  drafts.delete(id);
  keepDrafts();
  close();
  toast(words);
}

on("click", "[data-plan]", ({ dataset }) => open(dataset.plan).catch(complain));
on("click", "#plan-close", close);
on("click", "#plan-cancel", () => attempt(() => send({})));
on("click", "#plan-send", () => attempt(() => {
  if (!draft().moves.length) throw refusal("Choose at least one move.");
  // Words that were typed after the last move belong to it.
  const [last, words] = [draft()[part].at(-1), one("[name=narration]", place)];
  if (last && words?.value) [last.narration, words.value] = [`${last.narration ?? ""} ${words.value}`.trim(), ""];
  return send(draft());
}));
on("click", "[data-part-of-turn]", ({ dataset }) => change(() => (part = dataset.partOfTurn)));
on("click", "[data-drop]", ({ dataset }) => change(() => draft()[part].splice(Number(dataset.drop), 1)));
on("change", "#plan-bot", ({ checked }) => ((draft().otherwise = checked ? "bot" : "ask"), keepDrafts()));
on("drafted", ".question", (question, { detail }) => add(question, detail));
on("click", "[data-wish]", (button) => {
  const [question, { wished }] = [button.closest(".question"), button.closest(".wishes").dataset];
  const wish = { key: button.dataset.wish, most: Number(button.dataset.most) || null };
  if (wished) add(question, { ...JSON.parse(wished), wishes: [wish], narration: one("[name=narration]", question).value });
  else change(() => draft()[part].at(-1).wishes.push(wish));
});
on("click", "[data-anyway]", (button) => {
  const question = button.closest(".question");
  add(question, { action: button.closest("form").dataset.for, target: button.closest(".pick").dataset.target, narration: one("[name=narration]", question).value });
});
document.addEventListener("table:update", () => planner.hidden || show().catch((error) => (close(), complain(error))));
