/** The moves of the game in play, noted while online, so that they can be undone offline. */

/** @import {Platform} from "../play/platform.js" */
/** @import {State} from "../types.js" */

import { encode, MoveLog, positionOf } from "./move_log.js";

const STORED_AS = "moves1";
/** The log is stored after every move, which a longer one would hold up. */
const MOST_MOVES = 50_000;
/** A record is slow to make, so it is asked for only of a game that stays in play. */
const RECORD_DELAY = 1000;

export class Follower {
  /** @type {MoveLog | undefined} */
  #log;
  /** @type {State | undefined} */
  #state;
  #timer = 0;
  #platform;

  /** @param {Platform} platform */
  constructor(platform) {
    this.#platform = platform;
  }

  /**
   * The fullest log that leads to a state.
   * @param {State} state
   */
  logTo(state) {
    if (this.#log?.leadsTo(state)) return this.#log;
    const stored = this.#platform.store.get(STORED_AS);
    const log = stored && new MoveLog(stored.start, stored.text);
    return log?.leadsTo(state) ? log : new MoveLog(positionOf(state));
  }

  /**
   * @param {State} state the server's
   * @param {MoveLog} [known] a log that may lead to it
   */
  follow(state, known) {
    const { clock } = this.#platform;
    const steps = state.steps ?? [];
    this.#log = known ?? this.#log;
    const from = state.moves - steps.length - (this.#log?.start.moves ?? 0);
    const fits = this.#log && from >= 0 && from <= this.#log.text.length;
    if (fits) this.#log?.write(from, steps.map(encode).join(""));
    const followed = this.#log;
    const log = this.logTo(state);
    this.#state = state;
    this.#use(log.text.length > MOST_MOVES ? new MoveLog(positionOf(state)) : log);
    if (log === followed && this.#timer) return;
    clock.clearTimeout(this.#timer);
    if (log.start.moves && state.moves < MOST_MOVES) {
      this.#timer = clock.setTimeout(() => this.#fetchRecord(state.id), RECORD_DELAY);
    }
  }

  /** Nothing more is fetched or stored until the next state. */
  stop() {
    this.#platform.clock.clearTimeout(this.#timer);
    this.#timer = 0;
    this.#state = undefined;
  }

  /** @param {MoveLog} log */
  #use(log) {
    this.#log = log;
    this.#platform.store.set(STORED_AS, { start: log.start, text: log.text });
  }

  /** @param {string} id */
  async #fetchRecord(id) {
    const { answer } = await this.#platform.attempt({ path: `games/${id}/record` });
    const [state, recent] = [this.#state, this.#log];
    if (!answer) this.#timer = 0; // the next state asks again
    if (!answer || "error" in answer || !state || !recent) return;
    const log = MoveLog.fromRecord(answer);
    // The player may have moved since the record was made.
    log.write(recent.start.moves, recent.text);
    if (log.leadsTo(state)) this.#use(log);
  }
}
