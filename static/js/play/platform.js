/** All that the game takes from the browser. A test with no browser gives it other parts. */

import { boot } from "../boot.js";
import { attempt, newIdempotencyKey } from "../connection.js";
import { attemptOrAdopt } from "../opening/handover.js";
import { Store } from "./store.js";

/** @typedef {typeof platform} Platform */

let imports = 0;

/** @returns {Promise<typeof import("../offline/offline.js")>} */
function importOffline() {
  // A browser remembers a failed import, so another try needs another address.
  const retry = imports++ ? `?${imports}` : "";
  return import(new URL(`offline.js${retry}`, import.meta.url).href);
}

/**
 * Do something in one tab at a time. Over plain HTTP a browser has no locks.
 * @template Result
 * @param {() => Promise<Result>} work
 * @returns {Promise<Result>}
 */
const inTurn = async (work) =>
  await (navigator.locks?.request(`twenty48 ${boot.root}`, work) ?? work());

export const platform = {
  attempt,
  attemptOrAdopt,
  newIdempotencyKey,
  /** @type {import("../types.js").Clock} */
  clock: window,
  now: Date.now,
  random: Math.random,
  hasNetwork: () => navigator.onLine,
  store: new Store(() => localStorage, boot.root),
  importOffline,
  inTurn,
};
