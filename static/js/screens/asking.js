/** Requests that a screen makes for itself, apart from the game's queue. */

/** @import {Call} from "../types.js" */

import { t } from "../boot.js";
import { attempt } from "../connection.js";
import { button, make } from "../view/dom.js";

/** An answer that did not come, with words for the player. */
export class Failure extends Error {}

/**
 * @template T
 * @param {Call} call
 * @param {Record<string, string>} [reasons] the catalogue entry for each expected error code
 * @returns {Promise<T>}
 */
export async function ask(call, reasons = {}) {
  for (;;) {
    const { answer, limited, wait } = await attempt(call);
    if (limited) {
      await new Promise((resume) => setTimeout(resume, wait));
    } else if (!answer) {
      throw new Failure(t("asking.away"));
    } else if (answer.error) {
      const known = reasons[answer.error];
      throw new Failure(known ? t(known) : t("play.refused", { reason: answer.message }));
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
  const waiting = make("p", { className: "empty", role: "status" }, t("asking.loading"));
  container.replaceChildren(waiting);
  const parts = await build(waiting).catch((error) => {
    if (!(error instanceof Failure)) throw error;
    const again = button(t("asking.again"), () => fill(container, build));
    return [make("p", { className: "empty", role: "alert" }, error.message), again];
  });
  if (waiting.isConnected) container.replaceChildren(...parts);
}

/**
 * Wrap an action so that its failure is written in an element.
 * @param {HTMLElement} place
 * @param {() => unknown} action
 */
export const reporting = (place, action) => async () => {
  place.textContent = "";
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    place.textContent = error.message;
  }
};
