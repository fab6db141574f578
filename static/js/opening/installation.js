/** The page's side of the service worker. Browsers offer one only over HTTPS and on localhost. */

import { boot } from "../boot.js";
import { FRESH, LOGIN } from "./queries.js";
import { reload } from "./reload.js";

/** Without a worker the game works all the same, so a refusal is not worth a word. */
export const installWorker = () =>
  navigator.serviceWorker?.register(`${boot.root}service-worker.js`).catch(() => {});

/** A bookmark or the next reload should open from the cache again. */
export function tidyAddress() {
  if (![FRESH, LOGIN].includes(location.search)) return;
  history.replaceState(history.state, "", location.pathname + location.hash);
}

/**
 * Give way to a newer page or a login page, unless the player has begun to use this one.
 * A changed address counts as use: a private link's secret is taken out of it, and would be lost.
 */
export function reloadIfStale() {
  const { hash } = location;
  let isUsed = false;
  const noteUse = () => {
    isUsed = true;
  };
  addEventListener("keydown", noteUse, true);
  addEventListener("pointerdown", noteUse, true);
  navigator.serviceWorker?.addEventListener("message", () => {
    if (!isUsed && location.hash === hash) reload();
  });
}
