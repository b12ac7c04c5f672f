// Turns that are being drafted, and what the server makes of them.

import { get } from "../api.js";
import { apiPath } from "../table/page.js";
import { withStorage } from "../typing.js";

export const postPath = `${apiPath}/post`;
const STORE = `roundkeeper-drafts ${location.pathname}`;

/** By character. One outlasts a reload, until it is queued. */
export const drafts = new Map(JSON.parse(withStorage(() => sessionStorage.getItem(STORE)) ?? "[]"));
export const keepDrafts = () => withStorage(() => sessionStorage.setItem(STORE, JSON.stringify([...drafts])));

/** Free text changes no question, and would make the address too long. */
export function draftQuery(who, moves) {
  const bare = moves.map(({ action, target, amount, square, shares, wishes, topic }) => ({ action, target, amount, square, shares, wishes, topic }));
  return new URLSearchParams({ who, moves: JSON.stringify(bare) });
}

export const rehearse = (who, moves, isFallback = false) => get(`${postPath}/draft?${draftQuery(who, moves)}&fallback=${isFallback}`);

/** The turn that is still to be played, if there is one. */
export const queuedTurn = ({ turn }) => (turn && turn.stage !== "played" ? turn.turn : null);

/** A whole turn in a sentence or two. */
export async function turnInWords(who, { moves, fallback, otherwise }) {
  const inWords = async (some) => (await rehearse(who, some)).moves.map(({ words }) => words).join("; ");
  const [first, second] = await Promise.all([inWords(moves), fallback.length ? inWords(fallback) : ""]);
  return `Queued: ${first}.${second && ` Fallback: ${second}.`}${otherwise === "bot" ? " A bot answers the rest." : ""}`;
}
