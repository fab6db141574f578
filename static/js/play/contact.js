/** The one account of the page's contact with the server, and getting it back after an outage. */

/** @import {Direction} from "api" */
/** @import {Offline} from "../offline/offline.js" */
/** @import {Outcome, Refusal, State} from "../types.js" */
/** @import {Platform} from "./platform.js" */

import { RUNS } from "./store.js";

/**
 * What becomes of a move in each status:
 * - online: it is queued and sent.
 * - waiting: it is ignored, until offline.js has loaded.
 * - asking: it is ignored, until the player accepts what playing offline costs this game.
 * - offline: the page plays it.
 * - sending: the page plays it, until one run of the journal is left to send.
 * - rejoining: it is held, until that run is answered and the server deals again.
 * @typedef {"online" | "waiting" | "asking" | "offline" | "sending" | "rejoining"} Status
 */

/**
 * @typedef {object} Listener
 * @property {() => State | undefined} state the one in view
 * @property {() => void} changed after any change of status
 * @property {(answer: State | Refusal) => void} regained with the server's state, or `no_game`
 * @property {(entry: string) => void} note
 * @property {(refusal: Refusal) => void} missed a move that was shown never arrived
 */

/** Milliseconds without an answer, after which the server counts as out of reach. */
export const PATIENCE = 2000;
const FIRST_TIMEOUT = 4000;
const LONGEST_TIMEOUT = 10000;
const FIRST_PAUSE = 125;
const LONGEST_PAUSE = 3000;

/**
 * What it costs a game if the page deals its tiles. A first game would have been ranked.
 * @param {State} [state]
 */
export function costOfOffline(state) {
  if (!state || state.ranked) return state?.daily ? "daily" : "ranked";
  const tilesMatter = (state.daily || state.challenge) && state.unranked_because !== "offline";
  return tilesMatter && !state.journal ? "tiles" : "";
}

export class Contact {
  /** @type {Status} */
  status = "online";
  /** How the latest try of this outage ended. @type {Outcome<State>} */
  failure = {};
  /** The page's own rules and journal, once they have arrived. @type {Offline | undefined} */
  offline;
  /** @type {Promise<void> | undefined} */
  #loading;
  /** The game that the player has agreed to play offline. @type {{id?: string} | undefined} */
  #agreed;
  /** Counts outages, so that the tries for an earlier one stop. */
  #outage = 0;
  #endPause = () => {};
  #platform;
  #listener;

  /**
   * @param {Platform} platform
   * @param {Listener} listener
   */
  constructor(platform, listener) {
    this.#platform = platform;
    this.#listener = listener;
  }

  get playsHere() {
    return this.status === "offline" || this.status === "sending";
  }

  /** How many runs of moves have yet to arrive, from any tab. */
  get backlog() {
    return this.#platform.store.names(RUNS).length;
  }

  load() {
    this.#loading ??= this.#platform.importOffline().then(
      ({ Offline }) => {
        this.offline = new Offline(this.#platform, this.#listener.note);
        const state = this.#listener.state();
        if (state) this.offline.observe(state);
        if (this.status === "waiting") this.lose();
      },
      () => {
        this.#loading = undefined;
      },
    );
    return this.#loading;
  }

  /** The server is out of reach, or takes no more for now. */
  lose(failure = this.failure) {
    this.failure = failure;
    this.#set(!this.offline ? "waiting" : this.#mayPlayHere ? "offline" : "asking");
  }

  /** The player accepts the cost of going on. */
  agree() {
    this.#agreed = { id: this.#listener.state()?.id };
    if (this.status === "asking") this.lose();
  }

  /** Send what an earlier page or another tab has left in the journal. */
  catchUp() {
    if (this.offline && this.#listener.state()?.journal) this.lose();
    else this.#set("rejoining");
  }

  /** The outage is over, or no longer matters. */
  regain() {
    this.#outage++;
    this.failure = {};
    this.status = "online";
  }

  /** There is reason to think that the server is back. */
  tryNow() {
    this.#endPause();
  }

  /**
   * The game has changed since a move went unanswered: by that move, or by another device? With its
   * old `rev`, this request can only find out.
   * @param {State} before
   * @param {Direction} dir
   */
  async checkArrival({ id, moves, rev }, dir) {
    const { answer } = await this.#sendMoves({ dirs: [dir], from: { id, moves }, rev });
    if (answer && "error" in answer) this.#listener.missed(answer);
  }

  get #mayPlayHere() {
    const state = this.#listener.state();
    return !costOfOffline(state) || (this.#agreed && this.#agreed.id === state?.id);
  }

  /** @param {Status} status */
  #set(status) {
    const wasOnline = this.status === "online";
    this.status = status;
    this.#listener.changed();
    if (wasOnline) this.#reconnect(this.#outage);
  }

  /** @param {number} outage */
  async #reconnect(outage) {
    if (this.failure.limited) {
      this.load();
      // A probe would pass a limit on stored bytes, and the move would then be refused again.
      await this.#pause(this.failure.wait ?? 0);
    }
    for (let failures = 0; outage === this.#outage; ) {
      const usual = Math.min(FIRST_TIMEOUT * 1.5 ** failures, LONGEST_TIMEOUT);
      const outcome = await this.#try(this.status === "rejoining" ? PATIENCE : usual);
      if (outage !== this.#outage) return;
      const { answer, wait } = outcome;
      this.failure = outcome;
      const backlog = this.offline ? this.backlog : 0;
      if (!answer || ("error" in answer && answer.error !== "no_game")) {
        this.lose();
        await this.#pause(wait || Math.min(FIRST_PAUSE * 2 ** failures++, LONGEST_PAUSE));
      } else if (backlog) {
        failures = 0;
        this.#set(backlog > 1 && this.#mayPlayHere ? "sending" : "rejoining");
      } else {
        this.regain();
        this.#listener.regained(answer);
      }
    }
  }

  /**
   * The journal's next request, or else one for the state.
   * @param {number} timeout
   * @returns {Promise<Outcome<State>>}
   */
  async #try(timeout) {
    const { clock } = this.#platform;
    // Neither the script nor another tab's turn may hold the player's keys for longer.
    const timer = clock.setTimeout(() => this.status === "rejoining" && this.lose(), PATIENCE);
    const loading = this.load();
    if (this.backlog) await loading;
    const sent = await this.offline?.sendNext(timeout);
    const outcome = sent ?? (await this.#probe(timeout));
    clock.clearTimeout(timer);
    return outcome;
  }

  /**
   * Ask for the state. A run of no moves changes nothing, and shows that moves would get through.
   * @param {number} timeout
   * @returns {Promise<Outcome<State>>}
   */
  async #probe(timeout) {
    const from = { id: this.#listener.state()?.id ?? "" };
    const outcome = await this.#sendMoves({ dirs: [], from }, timeout);
    const unknown = outcome.answer && "error" in outcome.answer;
    return unknown ? this.#platform.attempt({ path: "state" }, { timeout }) : outcome;
  }

  /**
   * Once, outside the queue.
   * @param {object} body
   * @param {number} [timeout]
   * @returns {Promise<Outcome<State>>}
   */
  #sendMoves(body, timeout) {
    const { attempt, newIdempotencyKey } = this.#platform;
    return attempt({ path: "moves", idempotencyKey: newIdempotencyKey(), body }, { timeout });
  }

  /** @param {number} milliseconds */
  #pause(milliseconds) {
    const { clock, random } = this.#platform;
    return new Promise((resume) => {
      this.#endPause = () => resume(undefined);
      // The jitter keeps waiting pages from all coming back at once.
      clock.setTimeout(this.#endPause, milliseconds * (1 + random() / 4));
    });
  }
}
