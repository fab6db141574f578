/** Those who wait until all that the player has asked for is settled. */

/** @import {State} from "../types.js" */

/** @typedef {(state: State, refused: boolean) => void} Watcher */

export class Watchers {
  /** How the latest request ended, until they have been told. @type {"" | "answered" | "refused"} */
  untold = "";
  /** @type {Set<Watcher>} */
  #all = new Set();

  /**
   * @param {Watcher} watcher
   * @returns {() => void} removes it
   */
  add(watcher) {
    this.#all.add(watcher);
    return () => this.#all.delete(watcher);
  }

  /** @param {() => State | undefined} state is asked anew for each, since a watcher may change it */
  tell(state) {
    const outcome = this.untold;
    this.untold = "";
    for (const watcher of [...this.#all]) {
      const now = state();
      if (outcome && now) watcher(now, outcome === "refused");
    }
  }
}
