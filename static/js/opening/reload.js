/** Reloading past the service worker's cache, to reach a new version, language or login page. */

import { FRESH } from "./queries.js";

export function reload() {
  if (navigator.serviceWorker?.controller) {
    history.replaceState(history.state, "", FRESH + location.hash);
  }
  location.reload();
}
