/** Talking to the server. Nothing else calls fetch. */

/** @import {Call, Outcome, Try} from "./types.js" */

import { boot } from "./boot.js";

const USUAL_TIMEOUT = 10000;
const TOO_LARGE = 413;
const TOO_MANY_REQUESTS = 429;
/** From this status up, the server or its database is away for now. */
const FIRST_AWAY_STATUS = 502;
/** The game's own refusals. A proxy's may be JSON too. */
const REFUSALS =
  /^(bad_(request|direction)|cross_site|internal|like_the_coach|method_not_allowed|name_refused|no_game|not_(found|possible)|stale)$/;

/** An Idempotency-Key: the server applies its request once, however often that arrives. */
export const newIdempotencyKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Ask for the page's headers, which set its cookies anew. */
export const renewCookies = () => fetch(boot.root, { method: "HEAD" }).catch(() => {});

/**
 * @param {Response} response
 * @returns {Promise<Outcome<any>>}
 */
async function read(response) {
  const text = await response.text();
  try {
    const answer = JSON.parse(text);
    if (response.ok || (REFUSALS.test(answer.error) && answer.message)) return { answer };
  } catch {
    // The game answers only in JSON.
  }
  return { intercepted: true };
}

/**
 * Send a request once.
 * @template Answer
 * @param {Call} call
 * @param {Try} [how]
 * @returns {Promise<Outcome<Answer>>}
 */
export async function attempt(
  { path, idempotencyKey, body, file },
  { timeout, signal, keepalive } = {},
) {
  const control = new AbortController();
  const abort = () => control.abort();
  const timer = setTimeout(abort, timeout ?? USUAL_TIMEOUT);
  signal?.addEventListener("abort", abort);
  // A proxy may hide from the server at which address the player sees the game.
  const headers = {
    "Page-Origin": location.origin,
    ...(idempotencyKey && { "Idempotency-Key": idempotencyKey }),
  };
  const post = idempotencyKey && { method: "POST", body: file ?? JSON.stringify(body) };
  // The game never redirects a request, but a login proxy does.
  /** @type {RequestInit} */
  const request = { signal: control.signal, keepalive, headers, redirect: "manual", ...post };
  try {
    const response = await fetch(boot.root + path, request);
    // A proxy with a lower limit of its own answers this in HTML.
    if (response.status === TOO_LARGE) return { answer: { error: "too_large", message: "" } };
    const limited = response.status === TOO_MANY_REQUESTS;
    if (!limited && response.status < FIRST_AWAY_STATUS) return await read(response);
    const seconds = Number(response.headers.get("Retry-After")) || (limited ? 1 : 0);
    return { limited, wait: 1000 * seconds };
  } catch {
    return {}; // lost, cut short or timed out
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}
