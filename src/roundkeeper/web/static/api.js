// Calls the JSON API, and follows streams, as the seat whose token is in the page's address.

export const token = new URLSearchParams(location.search).get("token") ?? "";

/** An address on this server, with the seat's token. */
export function link(path, query = {}) {
  const url = new URL(path, location.origin);
  for (const [name, value] of Object.entries({ ...query, token })) url.searchParams.set(name, value);
  return url.pathname + url.search + url.hash;
}

/** A refusal. `kind` is the API's `error`, or "offline" when no reply came. */
export class ApiError extends Error {
  constructor(status, { error, message, rule = "", problems = [] }) {
    super(message);
    Object.assign(this, { status, kind: error, rule, problems });
  }
}

const offline = () => new ApiError(0, { error: "offline", message: "The table cannot be reached. Check the connection." });

const HEADERS = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
const RETRY_DELAYS = [300, 1000, 2500];
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// crypto.randomUUID needs a secure context, which phones on plain http lack.
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Gives the reply's JSON, or null. A lost request is sent again under one key, so it applies once. */
export async function call(method, path, body, { signal } = {}) {
  const headers = method === "GET" ? HEADERS : { ...HEADERS, "Idempotency-Key": randomKey() };
  const request = { method, headers, signal, body: body instanceof Blob ? body : JSON.stringify(body) };
  for (const delay of [...RETRY_DELAYS, 0]) {
    let response, reply;
    try {
      response = await fetch(path, request);
      reply = response.status === 204 ? null : await response.json();
    } catch {
      signal?.throwIfAborted();
      await sleep(delay);
      continue;
    }
    if (response.ok) return reply;
    if (response.status !== 429 || !delay) throw new ApiError(response.status, reply);
    await sleep(delay);
  }
  throw offline();
}

export const get = (path, options) => call("GET", path, undefined, options);
export const post = (path, body = {}, options) => call("POST", path, body, options);
export const put = (path, body, options) => call("PUT", path, body, options);
export const remove = (path, options) => call("DELETE", path, undefined, options);

/** Posts to a route that answers in lines of JSON, and yields each. Aborting stops the server's work. */
export async function* lines(path, body, { signal } = {}) {
  try {
    const response = await fetch(path, { method: "POST", headers: HEADERS, body: JSON.stringify(body), signal });
    if (!response.ok) throw new ApiError(response.status, await response.json());
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const whole = (unread + chunk.value).split("\n");
      unread = whole.pop();
      for (const line of whole.map((text) => JSON.parse(text))) {
        if (line.error) throw new ApiError(response.status, line);
        yield line;
      }
    }
  } catch (error) {
    throw error instanceof ApiError || signal?.aborted ? error : offline();
  }
}

const SILENCE_LIMIT = 25_000;
const LONGEST_WAIT = 5000;

/**
 * Keeps in step with a stream, reconnecting by itself and resting while the page is hidden.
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
