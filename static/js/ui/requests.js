/** Requests that a screen makes for itself, apart from the game's queue. */

/** @import {Call, Refusal} from "../types.js" */

import { boot, t } from "../boot.js";
import { attempt } from "../connection.js";
import { button, make } from "./dom.js";

/** Milliseconds of a rate limit that are waited out without a word. */
const LONGEST_SILENT_WAIT = 3000;
/** Refusals that asking again will not change. */
const FINAL_CODES = ["not_found", "no_game", "not_possible"];

/** An answer that did not come, with words for the player. */
export class Failure extends Error {
  /**
   * @param {string} words
   * @param {Refusal} [refusal] the server's, if it refused
   */
  constructor(words, refusal) {
    super(words);
    this.refusal = refusal;
    this.code = refusal?.error ?? "";
  }
}

/**
 * The catalogue entry for an error code. The server's own message is English, and for programs.
 * @param {string} code
 */
const entryFor = (code) => (`refused.${code}` in boot.words ? `refused.${code}` : "refused.other");

/**
 * @template T
 * @param {Call} call
 * @param {Record<string, string>} [reasons] the catalogue entry for an error code, where the
 *   usual one says too little
 * @param {number} [timeout] in milliseconds, for a request that may take unusually long
 * @returns {Promise<T>}
 */
export async function ask(call, reasons = {}, timeout = undefined) {
  for (;;) {
    const { answer, limited, wait = 0 } = await attempt(call, { timeout });
    if (limited && wait > LONGEST_SILENT_WAIT) {
      throw new Failure(t("refused.too_many_requests", { count: Math.ceil(wait / 1000) }));
    } else if (limited) {
      await new Promise((resume) => setTimeout(resume, wait));
    } else if (!answer) {
      throw new Failure(t("request.away"));
    } else if (answer.error) {
      throw new Failure(t(reasons[answer.error] ?? entryFor(answer.error)), answer);
    } else {
      return answer;
    }
  }
}

/**
 * Fill a container with what takes a request to make, or with why that failed and a way to
 * try again. A later call on the same container wins.
 * @param {HTMLElement} container
 * @param {(waiting: HTMLElement) => Promise<(Node | string)[]>} build
 */
export async function fill(container, build) {
  const waiting = make("p", { className: "empty", role: "status" }, t("request.loading"));
  if (container.contains(document.activeElement)) {
    // The button just pressed is about to go. Nothing else may take a second Enter meant for it.
    container.tabIndex = -1;
    container.focus({ preventScroll: true });
  }
  container.replaceChildren(waiting);
  const parts = await build(waiting).catch((error) => {
    if (!(error instanceof Failure)) throw error;
    const again = button(t("request.again"), () => fill(container, build));
    return [
      make("p", { className: "empty", role: "alert" }, error.message),
      FINAL_CODES.includes(error.code) ? "" : again,
    ];
  });
  if (container.contains(waiting)) container.replaceChildren(...parts);
}

/**
 * Wrap an action so that its failure is written in an element, and so that it cannot be started
 * again while it is under way.
 * @param {HTMLElement} place
 * @param {() => unknown} action
 */
export function reporting(place, action) {
  let underWay = false;
  return async () => {
    if (underWay) return;
    underWay = true;
    place.textContent = "";
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      place.textContent = error.message;
    } finally {
      underWay = false;
    }
  };
}
