/** What the player has asked for and the server has not yet acknowledged, in order. */

/** @import {Call, Direction, Intent} from "./types.js" */

import { newKey, sendParting } from "./connection.js";

/** The most that one request may carry. */
const MOST_KEYS = 256;
/** Nobody can play further than this without seeing the board. */
const MOST_KEYS_AWAY = 64;
const SAVED = "twenty48.outbox";
const SAVED_FOR = 60000;

export class Outbox {
  /** @type {Call | null} */
  flight = null;
  /** @type {Intent[]} */
  waiting = [];
  away = false;
  parted = false;

  get full() {
    const held = this.waiting.length + (this.flight?.body?.dirs?.length ?? 0);
    return held >= (this.away ? MOST_KEYS_AWAY : MOST_KEYS);
  }

  /**
   * Make the next request out of what waits. Directions in a row go together.
   * @param {number | undefined} rev
   */
  next(rev) {
    const [first] = this.waiting;
    if (typeof first === "string") {
      this.flight = { path: "moves", key: newKey(), body: { rev, dirs: this.#directions() } };
    } else if (first) {
      this.waiting.shift();
      const { path, body } = first;
      this.flight = path === "state" ? { path } : { path, key: newKey(), body: { ...body, rev } };
    }
    return this.flight;
  }

  /** Forget what was aimed at a board that is gone. Start does not depend on the board. */
  dropAimed() {
    const start = this.waiting.findIndex((it) => typeof it !== "string" && it.path === "new");
    this.waiting = start < 0 ? [] : this.waiting.slice(start);
  }

  /** The page is going: send what one request can carry, and keep it all for a reload. */
  part() {
    let call = this.flight;
    if (!call || this.parted) return;
    this.parted = true;
    if (call.body?.dirs) {
      // Under the same key, the server plays only those that it has not seen.
      const dirs = [...call.body.dirs, ...this.#directions()];
      call = { ...call, body: { ...call.body, dirs, extend: true } };
    }
    sendParting(call);
    try {
      sessionStorage.setItem(SAVED, JSON.stringify([Date.now(), call, this.waiting]));
    } catch {
      // Without storage, the request above is all that can be done.
    }
  }

  /** Take up what the page before a reload left. */
  resume() {
    try {
      const [time, flight, waiting] = JSON.parse(sessionStorage.getItem(SAVED) ?? "[]");
      sessionStorage.removeItem(SAVED);
      if (Date.now() - time < SAVED_FOR) Object.assign(this, { flight, waiting });
    } catch {
      // Nothing was kept.
    }
  }

  #directions() {
    const end = this.waiting.findIndex((intent) => typeof intent !== "string");
    return /** @type {Direction[]} */ (this.waiting.splice(0, end < 0 ? MOST_KEYS : end));
  }
}
