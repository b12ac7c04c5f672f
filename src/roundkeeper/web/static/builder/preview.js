// What the server makes of the draft: its problems, cards and board. Sends "update".

import { post } from "../api.js";
import { draft, stored } from "./draft.js";
import { reworded } from "./wording.js";

const DELAY = 150;
const RETRY_DELAY = 3000;

class Preview extends EventTarget {
  playable = false;
  problems = [];
  entries = [];
  initials = {};
  board = null;
  /** Whether it is of the draft as it now stands. */
  current = false;
  #asking = new AbortController();
  #timer = 0;

  entry([side, index]) {
    return this.entries.find((entry) => entry.side === side && entry.index === index);
  }

  /** Of one copy, or else of the whole entry. */
  initialsOf(path, id) {
    const entry = this.entry(path);
    return entry?.initials[entry.ids.indexOf(id)] ?? this.initials[path[0]]?.[path[1]] ?? "";
  }

  refresh(delay) {
    this.current = false;
    this.#asking.abort();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), delay);
  }

  /** Resolves once it is current. */
  async settled() {
    if (this.#timer && !this.current) await new Promise((resolve) => this.addEventListener("update", resolve, { once: true }));
  }

  async #ask() {
    const { signal } = (this.#asking = new AbortController());
    let reply;
    try {
      reply = await post(stored.checked_at ?? "/api/encounters/check", { data: draft.data, party_only: stored.party_only }, { signal });
    } catch (error) {
      if (signal.aborted) return;
      reply = { playable: false, problems: [{ path: [], message: error.message }] };
      if (error.kind === "offline") this.#timer = setTimeout(() => this.#ask(), RETRY_DELAY);
    }
    if (signal.aborted) return;
    if (reply.inherited) draft.inherit(reply.inherited);
    Object.assign(this, reply, { problems: reply.problems.map(reworded), current: true });
    this.dispatchEvent(new Event("update"));
  }
}

export const preview = new Preview();
draft.addEventListener("change", ({ detail: redraw }) => preview.refresh(redraw ? 0 : DELAY));
