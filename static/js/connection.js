/** Talking to the server. Nothing else calls fetch. */

/** @import {Call, Refusal} from "./types.js" */

import { boot } from "./boot.js";

const FIRST_TIMEOUT = 2000;
const LONGEST_TIMEOUT = 10000;
const FIRST_PAUSE = 40;
const LONGEST_PAUSE = 2000;

/** A request for the server to apply once, however often it arrives. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * @param {Call} call
 * @param {RequestInit} options
 */
function request({ path, key, body }, options) {
  const post = key && {
    method: "POST",
    headers: { "Idempotency-Key": key },
    body: JSON.stringify(body),
  };
  return fetch(boot.root + path, { ...options, ...post });
}

/**
 * One try. Without an answer, it gives the milliseconds that the server asks us to wait.
 * @param {Call} call
 * @param {number} [timeout]
 * @returns {Promise<{answer?: any, wait?: number, limited?: boolean}>}
 */
export async function attempt(call, timeout = LONGEST_TIMEOUT) {
  try {
    const response = await request(call, { signal: AbortSignal.timeout(timeout) });
    const limited = response.status === 429;
    if (!limited && response.status < 502) return { answer: await response.json() };
    const seconds = Number(response.headers.get("Retry-After")) || (limited ? 1 : 0);
    return { limited, wait: 1000 * seconds };
  } catch {
    return {}; // lost, timed out, or answered by something that is not our server
  }
}

/**
 * Try until the server answers, with growing pauses and timeouts.
 * @template T
 * @param {Call} call
 * @param {(failures: number) => void} onFailure
 * @returns {Promise<T | Refusal>}
 */
export async function deliver(call, onFailure) {
  for (let failures = 0; ; ) {
    const timeout = Math.min(FIRST_TIMEOUT * 1.5 ** failures, LONGEST_TIMEOUT);
    const { answer, wait, limited } = await attempt(call, timeout);
    if (answer) return answer;
    const pause = wait || Math.min(FIRST_PAUSE * 2 ** failures, LONGEST_PAUSE);
    if (!limited) onFailure(++failures);
    await new Promise((resume) => setTimeout(resume, pause * (1 + Math.random() / 4)));
  }
}

/**
 * Send a request that outlives the page.
 * @param {Call} call
 */
export function sendParting(call) {
  request(call, { keepalive: true }).catch(() => {});
}
