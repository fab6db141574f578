/**
 * What the player has asked for and the server has not yet confirmed, in order.
 *
 * One request is being delivered at a time. While that is a run of moves, each new direction is
 * added to it and sent at once. Anything else waits for the answer, because it needs the new `rev`.
 */

/** @import {Direction} from "api" */
/** @import {QueuedCall, Clock, Connection, Intent, Outcome, Refusal, State, Unanswered} from "../../types.js" */

import { Delivery } from "./delivery.js";

/** The most directions that the server takes in one request. */
const MOST_PENDING = 256;
/** Each answer repeats all the steps of its run, so a run stops growing here. */
const LONGEST_RUN = 64;

/**
 * @typedef {object} Pending
 * @property {QueuedCall} call the request that is being delivered
 * @property {number} confirmed how many of its directions have been answered
 * @property {string} [gameId] the game that it was meant for
 * @property {Intent[]} waiting what comes after it
 */

/**
 * @typedef {object} Listener
 * @property {() => State | undefined} state the newest that the server has given
 * @property {(state: State) => boolean} pausesAtWin whether keys after a win should be dropped
 * @property {(state: State, call: QueuedCall) => void} answered
 * @property {(refusal: Refusal, movesDropped: number) => void} refused
 *   no moves are counted if an earlier try may have arrived
 * @property {(outcome: Outcome<State>) => void} failed a try has had no answer
 * @property {() => void} changed after anything has been added, answered or dropped
 */

/**
 * @param {Intent | undefined} intent
 * @returns {intent is Direction}
 */
export const isMove = (intent) => typeof intent === "string";

/** @param {Intent | undefined} intent */
const isStart = (intent) => typeof intent === "object" && intent.path === "new";

/**
 * Whether the state itself says that this would change nothing.
 * @param {Intent} intent
 * @param {State} [state]
 */
export function changesNothing(intent, state) {
  if (isMove(intent)) return !state?.next[intent];
  if (intent.path === "hint") return !state || state.over;
  if (intent.path === "undo") return !state?.can_undo;
  return intent.path === "redo" && !state?.can_redo;
}

export class Queue {
  /** @type {Pending | undefined} */
  #pending;
  /** @type {Delivery | undefined} */
  #delivery;
  #connection;
  #clock;
  #listener;

  /**
   * @param {Connection} connection
   * @param {Clock} clock
   * @param {Listener} listener
   */
  constructor(connection, clock, listener) {
    this.#connection = connection;
    this.#clock = clock;
    this.#listener = listener;
  }

  get empty() {
    return !this.#pending;
  }

  /** Of the request under way. */
  get idempotencyKey() {
    return this.#pending?.call.idempotencyKey;
  }

  /** Whether that request waits for the coach, or for a long game to be copied. */
  get slow() {
    const call = this.#pending?.call;
    return call?.path === "hint" || (call?.path === "new" && "from" in Object(call.body));
  }

  /** The first thing that will change the board in view. */
  get next() {
    const state = this.#listener.state();
    return this.#unconfirmed.find((intent) => !changesNothing(intent, state));
  }

  /** @returns {Intent[]} */
  get #unconfirmed() {
    if (!this.#pending) return [];
    const { call, confirmed, waiting } = this.#pending;
    // A call that holds no moves has the path and the body of the intent that it was made of.
    return [...(call.body?.dirs?.slice(confirmed) ?? [/** @type {Intent} */ (call)]), ...waiting];
  }

  /** @param {Intent} intent */
  add(intent) {
    if (!this.#pending) return this.#begin([intent]);
    if (this.#unconfirmed.length >= MOST_PENDING) return;
    // A second press of Start would only throw away a game that nobody has seen.
    if (isStart(intent) && isStart(this.#unconfirmed.at(-1))) return;
    this.#pending.waiting.push(intent);
    this.#carryOn();
  }

  /**
   * Stop sending, and drop everything.
   * @returns {Unanswered}
   */
  giveUp() {
    const unanswered = { idempotencyKey: this.idempotencyKey, intent: this.next };
    this.#delivery?.stop();
    this.#pending = this.#delivery = undefined;
    return unanswered;
  }

  /** The page is going. Send all that one request can carry, in a way that outlives it. */
  sendBeforeLeaving() {
    if (!this.#pending) return;
    this.#growRun(this.#pending, MOST_PENDING);
    this.#connection.attempt(this.#pending.call, { keepalive: true });
  }

  /**
   * End the current request, and make the next out of the first of these intents.
   * @param {Intent[]} intents
   */
  #begin(intents) {
    this.#delivery?.stop();
    this.#pending = this.#delivery = undefined;
    const state = this.#listener.state();
    const first = intents.findIndex((intent) => !changesNothing(intent, state));
    if (first >= 0) {
      const intent = intents[first];
      const call = this.#callFor(intent, state);
      const waiting = intents.slice(isMove(intent) ? first : first + 1);
      const pending = { call, waiting, gameId: state?.id, confirmed: 0 };
      this.#growRun(pending, MOST_PENDING);
      this.#deliver(pending);
    }
    this.#carryOn();
  }

  /**
   * @param {Intent} intent
   * @param {State} [state]
   * @returns {QueuedCall}
   */
  #callFor(intent, state) {
    const idempotencyKey = this.#connection.newIdempotencyKey();
    const rev = state?.rev;
    if (isMove(intent)) {
      const until_won = Boolean(state && !state.won && this.#listener.pausesAtWin(state));
      return { path: "moves", idempotencyKey, body: { rev, dirs: [], extend: true, until_won } };
    }
    const { path, body } = intent;
    return path === "state" ? { path } : { path, idempotencyKey, body: { ...body, rev } };
  }

  /** @param {Pending} pending */
  #deliver(pending) {
    this.#pending = pending;
    this.#delivery = new Delivery(pending.call, this.#connection, this.#clock, {
      answered: (state, length) => this.#answered(pending, state, length),
      refused: (refusal) => this.#refused(refusal),
      failed: this.#listener.failed,
    });
  }

  #carryOn() {
    if (this.#pending) this.#growRun(this.#pending, LONGEST_RUN);
    this.#delivery?.send();
    this.#listener.changed();
  }

  /**
   * @param {Pending} pending
   * @param {number} most directions
   */
  #growRun({ call, waiting }, most) {
    const dirs = call.body?.dirs;
    while (dirs && dirs.length < most && isMove(waiting[0])) {
      dirs.push(waiting[0]);
      waiting.shift();
    }
  }

  /**
   * @param {Pending} pending
   * @param {State} state
   * @param {number} length how many directions the answered version held
   */
  #answered(pending, state, length) {
    const { call, waiting } = pending;
    const { dirs, until_won } = call.body ?? {};
    if (dirs && length < pending.confirmed) return; // a longer version was answered first
    pending.confirmed = length;
    this.#listener.answered(state, call);
    // Two first visits at once make two players, of which the browser keeps one.
    const otherGame = dirs && state.id !== pending.gameId;
    if (otherGame || (until_won && state.won)) this.#begin(fromNextStart(waiting));
    else if (dirs && length < dirs.length) this.#carryOn();
    else this.#begin(waiting);
  }

  /**
   * Whatever was to follow a refused request was aimed at a board that never came, so it is
   * dropped too. Start needs no board.
   * @param {Refusal} refusal
   */
  #refused(refusal) {
    const intents = this.#unconfirmed;
    const { error, state } = refusal;
    if (error === "stale" && state && isStart(intents[0])) {
      this.#listener.answered(state, { path: "state" });
      return this.#begin(intents);
    }
    const kept = fromNextStart(intents.slice(1));
    const dropped = intents.slice(0, intents.length - kept.length);
    this.#listener.refused(refusal, this.#delivery?.failures ? 0 : dropped.filter(isMove).length);
    this.#begin(kept);
  }
}

/** @param {Intent[]} intents */
function fromNextStart(intents) {
  const start = intents.findIndex(isStart);
  return start < 0 ? [] : intents.slice(start);
}
