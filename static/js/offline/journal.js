/**
 * What was played offline and has yet to arrive, in the browser's storage: runs of moves, in the
 * order in which they were made, and the games that they belong to.
 *
 * Tabs cannot write at once safely, so each entry has one writer. A run is written only by the tab
 * that plays it, and a game, once it exists, only by the tab that is sending.
 */

/** @import {GameRules} from "api" */
/** @import {Platform} from "../play/platform.js" */
/** @import {Position} from "./move_log.js" */

import { GAMES, RUNS } from "../play/store.js";
import { MoveLog } from "./move_log.js";

/**
 * @typedef {object} Run
 * @property {string} name
 * @property {string} game the name of its `Entry`
 * @property {number} from how many moves of the game's log come before it
 * @property {string} text its moves, of which there are none after a Start or an undo
 * @property {number} seconds
 * @property {boolean} [resumes] whether it only puts its game back in play
 */

/**
 * A game, and how far the server has it.
 * @typedef {object} Entry
 * @property {string} name
 * @property {GameRules} rules
 * @property {boolean} practice
 * @property {Position} start
 * @property {string} text the moves since `start` that have been sent, or were made online
 * @property {number} landed how many of those the server has
 * @property {number} offset how many moves the server's game has before `start`
 * @property {number} rescues how often the server has not known where to go on from
 * @property {string} [id] the server's, unless it has yet to hear of the game
 * @property {number} [rev] while the server's game is known to be as this browser left it
 * @property {string} [unanswered] the idempotency key of the last online request
 * @property {Run} [sending] sent again as it is until it is answered, though the run may grow
 * @property {Run} [sent] the last run that was answered, as it was then
 */

/** The most that the server takes in one request. */
export const LONGEST_RUN = 256;
const TIME_DIGITS = 15;

export class Journal {
  /** The run that this tab is adding to. @type {Run | undefined} */
  #open;
  #platform;
  #store;

  /** @param {Platform} platform */
  constructor(platform) {
    this.#platform = platform;
    this.#store = platform.store;
  }

  /** @returns {Run | undefined} the oldest. Any damaged one before it is dropped. */
  get first() {
    for (const name of this.#store.names(RUNS)) {
      const run = this.#store.get(name);
      if (typeof run?.text === "string" && this.entry(run.game)) return run;
      this.#store.remove(name);
    }
    return undefined;
  }

  /**
   * @param {string} name
   * @returns {Entry | undefined}
   */
  entry(name) {
    return this.#store.get(name);
  }

  /** @param {Entry} entry */
  save(entry) {
    this.#store.set(entry.name, entry);
  }

  /**
   * @param {MoveLog} log
   * @param {number} count of its moves, all of which the server has if it knows the game
   * @param {Pick<Entry, "rules" | "practice" | "id" | "rev" | "unanswered">} game
   * @returns {string} the entry's name
   */
  addGame({ start, text }, count, game) {
    const name = GAMES + this.#platform.newIdempotencyKey();
    const landed = game.id ? count : 0;
    const progress = { landed, offset: start.moves, rescues: 0 };
    this.save({ ...game, ...progress, name, start, text: text.slice(0, count) });
    return name;
  }

  /**
   * @param {string} game
   * @param {number} from
   * @param {string} text one move, or none
   * @param {number} seconds
   */
  add(game, from, text, seconds) {
    const last = this.#open?.game === game ? this.#open : undefined;
    const goesOn = last && last.from + last.text.length === from && last.text.length < LONGEST_RUN;
    this.#open = goesOn
      ? { ...last, text: last.text + text, seconds: last.seconds + seconds }
      : { name: this.#nextName(), game, from, text, seconds };
    this.#store.set(this.#open.name, this.#open);
    // Of several undos in a row, only the last needs sending.
    if (last && !goesOn && !last.text) this.#store.remove(last.name);
  }

  /**
   * @param {string} game
   * @param {number} from
   */
  resume(game, from) {
    const name = this.#nextName();
    this.#store.set(name, { name, game, from, text: "", seconds: 0, resumes: true });
    this.closeRun();
  }

  /** Another tab or the server has gone on, so the next move begins a run. */
  closeRun() {
    this.#open = undefined;
  }

  /** @param {Run} run which stays if it has grown since */
  removeAnswered({ name, text }) {
    if (this.#store.get(name)?.text === text) this.#store.remove(name);
  }

  /** @param {string} game */
  removeGame(game) {
    for (const { name } of this.#runsOf(game)) this.#store.remove(name);
    this.#store.remove(game);
  }

  /** Once everything has arrived. */
  tidy() {
    if (this.#store.names(RUNS).length) return;
    for (const name of this.#store.names(GAMES)) this.#store.remove(name);
  }

  /**
   * A game with all that any tab has played in it.
   * @param {string} game
   */
  logOf(game) {
    const entry = this.entry(game);
    if (!entry) return undefined;
    const log = new MoveLog(entry.start, entry.text);
    for (const { from, text } of this.#runsOf(game)) log.write(from, text);
    return log;
  }

  /**
   * @param {string} game
   * @returns {Run[]}
   */
  #runsOf(game) {
    const runs = this.#store.names(RUNS).map((name) => this.#store.get(name));
    return runs.filter((run) => run?.game === game);
  }

  /** It sorts after every other, even if the clock has been put back. */
  #nextName() {
    const last = Number.parseInt(this.#store.names(RUNS).at(-1)?.slice(RUNS.length) ?? "", 10);
    const time = Math.max(Math.floor(this.#platform.now()), (last || 0) + 1);
    return `${RUNS}${`${time}`.padStart(TIME_DIGITS, "0")}.${this.#platform.newIdempotencyKey()}`;
  }
}
