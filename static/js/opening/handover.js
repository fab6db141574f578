/** Taking over what head_start.js began before this script arrived. */

/** @import {Outcome} from "../types.js" */

import { attempt } from "../connection.js";

/**
 * @typedef {object} HeadStart
 * @property {KeyboardEvent[]} keys
 * @property {(event: KeyboardEvent) => void} keepKey the listener that collects them
 * @property {Promise<Outcome<any>>} [firstGame] a newcomer's `POST /new`
 */

/** @type {HeadStart} */
const headStart = Reflect.get(window, "headStart");

/**
 * Send a request once, unless it is for a newcomer's first game, which is on its way already.
 * @type {typeof attempt}
 */
export function attemptOrAdopt(call, how) {
  const { firstGame } = headStart;
  if (!firstGame || call.path !== "new") return attempt(call, how);
  headStart.firstGame = undefined;
  return firstGame;
}

/** Press again, in order, the keys that came before anything listened. */
export function replayEarlyKeys() {
  removeEventListener("keydown", headStart.keepKey);
  for (const key of headStart.keys.splice(0)) {
    key.target?.dispatchEvent(new KeyboardEvent("keydown", key));
  }
}
