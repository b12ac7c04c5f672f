// Calls the JSON API, as the seat whose token is in the page's address.

import { onBehalfOfPress } from "./once.js";

const token = new URLSearchParams(location.search).get("token") ?? "";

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

/** A refusal by the page itself. */
export const refusal = (message) => new ApiError(0, { error: "malformed", message });
export const offline = () => new ApiError(0, { error: "offline", message: "The table cannot be reached. Check the connection." });

const HEADERS = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
const RETRY_DELAYS = [300, 1000, 2500];
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// crypto.randomUUID needs a secure context, which phones on plain http lack.
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Gives the reply's JSON, or null. A lost request is sent again under one key, so it applies once. */
async function exchange(method, path, body, { signal, key = randomKey() } = {}) {
  const headers = method === "GET" ? HEADERS : { ...HEADERS, "Idempotency-Key": key };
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

const call = (method, ...rest) => onBehalfOfPress(method !== "GET", () => exchange(method, ...rest));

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
