// Follows a fight's server-sent events.

import { link } from "./api.js";

const SILENCE_LIMIT = 25_000;
const LONGEST_WAIT = 5000;

/**
 * Keeps in step with a stream, reconnecting by itself and resting while the page is hidden:
 * a browser allows only six connections to a host.
 *
 * `onUpdate(changed, all)` gets parts by name, with lists made whole; after a reconnection all are "changed".
 * `onStatus` gets "live", "lost", or for good "revoked" or "deleted". Returns a function that stops it.
 */
export function follow(path, { onUpdate, onStatus = () => {} }) {
  const all = {};
  const stopped = new AbortController();
  let source = null;
  let timer = 0;
  let wait = 250;

  function rest() {
    source?.close();
    source = null;
    clearTimeout(timer);
  }

  function stop() {
    rest();
    stopped.abort();
  }

  function end(reason) {
    stop();
    if (reason === "moved") location.replace(link("/join"));
    else onStatus(reason);
  }

  function heard() {
    clearTimeout(timer);
    timer = setTimeout(lose, SILENCE_LIMIT);
  }

  function lose() {
    rest();
    onStatus("lost");
    timer = setTimeout(connect, wait);
    wait = Math.min(2 * wait, LONGEST_WAIT);
  }

  // An EventSource does not say why it was refused.
  async function askWhy() {
    const probe = new AbortController();
    const response = await fetch(link(path), { signal: probe.signal }).catch(() => null);
    const reason = { 401: "revoked", 403: "moved", 404: "deleted" }[response?.status];
    // A proxy's own refusals are not the table's word.
    const isOurs = reason && (await response.json().catch(() => ({}))).error;
    probe.abort();
    if (isOurs) end(reason);
  }

  function update(event) {
    const changed = JSON.parse(event.data);
    for (const [name, part] of Object.entries(changed)) {
      if (part?.keep !== undefined) changed[name] = [...(all[name] ?? []).slice(0, part.keep), ...part.add];
    }
    Object.assign(all, changed);
    wait = 250;
    heard();
    onStatus("live");
    onUpdate(changed, all);
  }

  function connect() {
    rest();
    if (document.hidden || stopped.signal.aborted) return;
    source = new EventSource(link(path));
    heard();
    source.addEventListener("update", update);
    source.addEventListener("beat", heard);
    source.addEventListener("closed", (event) => {
      const { reason } = JSON.parse(event.data);
      if (["revoked", "deleted", "moved"].includes(reason)) end(reason);
      else lose();
    });
    source.addEventListener("error", (event) => {
      if (event.target.readyState === EventSource.CLOSED) askWhy();
      lose();
    });
  }

  const options = { signal: stopped.signal };
  document.addEventListener("visibilitychange", connect, options);
  window.addEventListener("online", connect, options);
  window.addEventListener("offline", lose, options);
  connect();
  return stop;
}
