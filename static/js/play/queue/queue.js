/**
 * What the player has asked for and the server has not yet confirmed, in order.
 *
 * One request is being delivered at a time. While that is a run of moves, each new direction is
 * added to it and sent at once. Anything else waits for the answer, because it needs the new `rev`.
 */

/** @import {Direction} from "api" */
/** @import {QueuedCall, Clock, Connection, Intent, Pending, Refusal, State} from "../../types.js" */
/** @import {SavedQueue} from "./saved.js" */

import { Delivery } from "./delivery.js";

/** The most directions that the server takes in one request. */
const MOST_PENDING = 256;
/** Nobody can play further than this without seeing the board. */
const MOST_PENDING_WHEN_AWAY = 64;
const FAILURES_WHEN_AWAY = 3;
/** Each answer repeats all the steps of its run, so a run stops growing here. */
const LONGEST_RUN = 64;
const LARGEST_NEW_TILE = 4;

/**
 * @typedef {object} Listener
 * @property {() => State | undefined} state the newest that the server has given
 * @property {(state: State) => boolean} pausesAtWin whether keys after a win should be dropped
 * @property {(state: State, call: QueuedCall) => void} answered
 * @property {(refusal: Refusal, movesDropped: number, unanswered?: Pending) => void} refused
 *   `unanswered` is given if an earlier try may have arrived
 * @property {() => void} changed after anything has been added, answered or dropped
 */

/**
 * @param {Intent | undefined} intent
 * @returns {intent is Direction}
 */
const isMove = (intent) => typeof intent === "string";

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
  /** Whether what is pending was saved by another page. */
  #takenOver = false;
  #connection;
  #clock;
  #saved;
  #listener;

  /**
   * @param {Connection} connection
   * @param {Clock} clock
   * @param {SavedQueue} saved
   * @param {Listener} listener
   */
  constructor(connection, clock, saved, listener) {
    this.#connection = connection;
    this.#clock = clock;
    this.#saved = saved;
    this.#listener = listener;
  }

  get empty() {
    return !this.#pending;
  }

  get full() {
    const away = (this.#delivery?.failures ?? 0) >= FAILURES_WHEN_AWAY;
    return this.#unconfirmed.length >= (away ? MOST_PENDING_WHEN_AWAY : MOST_PENDING);
  }

  get holdsStart() {
    return this.#unconfirmed.some(isStart);
  }

  /** Whether the tiles could add up to a win before the last key, which would then be dropped. */
  get mayStopAtWin() {
    const state = this.#listener.state();
    if (!state || state.won || !this.#listener.pausesAtWin(state)) return false;
    const coming = LARGEST_NEW_TILE * this.#unconfirmed.length;
    return state.board.flat().reduce((sum, tile) => sum + tile, coming) >= state.rules.goal;
  }

  /** The slide that the server will make next, if the state already tells it. */
  get nextSlide() {
    const state = this.#listener.state();
    if (!state || state.rev !== this.#pending?.confirmedRev) return undefined;
    const next = this.#unconfirmed.find((intent) => !changesNothing(intent, state));
    return isMove(next) ? state.next[next] : undefined;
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
    this.#letGoIfTaken();
    if (!this.#pending) return this.#begin([intent]);
    // A second press of Start would only throw away a game that nobody has seen.
    if (isStart(intent) && isStart(this.#unconfirmed.at(-1))) return;
    this.#pending.waiting.push(intent);
    this.#carryOn();
  }

  /** Take up what an earlier page, or a closed tab, left unconfirmed. */
  takeOverSaved() {
    const pending = this.empty ? this.#saved.takeOver() : undefined;
    if (!pending) return;
    this.#takenOver = true;
    this.#deliver(pending);
    // The server goes by `rev` alone, which another player's game may happen to share.
    const state = this.#listener.state();
    const otherGame = state?.rev === pending.call.body?.rev && state?.id !== pending.gameId;
    if (otherGame) this.#refused({ error: "stale", message: "" });
    else this.#carryOn();
  }

  /** The page is going. Send all that one request can carry, in a way that outlives it. */
  sendBeforeLeaving() {
    if (this.#letGoIfTaken() || !this.#pending) return;
    this.#growRun(this.#pending, MOST_PENDING);
    this.#saved.write(this.#pending, true);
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
      const pending = { call, waiting, gameId: state?.id, ...confirmedBy(state, 0) };
      this.#growRun(pending, MOST_PENDING);
      this.#deliver(pending);
    }
    this.#carryOn();
    if (this.empty && this.#takenOver) {
      this.#takenOver = false;
      this.takeOverSaved();
    }
  }

  /**
   * @param {Intent} intent
   * @param {State} [state]
   * @returns {QueuedCall}
   */
  #callFor(intent, state) {
    const key = this.#connection.newKey();
    const rev = state?.rev;
    if (isMove(intent)) {
      const until_won = Boolean(state && !state.won && this.#listener.pausesAtWin(state));
      return { path: "moves", key, body: { rev, dirs: [], extend: true, until_won } };
    }
    const { path, body } = intent;
    return path === "state" ? { path } : { path, key, body: { ...body, rev } };
  }

  /** @param {Pending} pending */
  #deliver(pending) {
    this.#pending = pending;
    this.#delivery = new Delivery(pending.call, this.#connection, this.#clock, {
      answered: (state, length) => this.#letGoIfTaken() || this.#answered(pending, state, length),
      refused: (refusal) => this.#letGoIfTaken() || this.#refused(refusal),
    });
  }

  #carryOn() {
    if (this.#pending) this.#growRun(this.#pending, LONGEST_RUN);
    this.#saved.write(this.#pending);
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
    Object.assign(pending, confirmedBy(state, length));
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
    if (error === "stale" && state && isStart(intents[0]) && !this.#takenOver) {
      this.#listener.answered(state, { path: "state" });
      return this.#begin(intents);
    }
    // A Start that has lain in storage must not replace a game that has since been played.
    const kept = this.#takenOver ? [] : fromNextStart(intents.slice(1));
    const dropped = intents.slice(0, intents.length - kept.length);
    const unanswered = this.#takenOver || this.#delivery?.failures ? this.#pending : undefined;
    this.#listener.refused(refusal, dropped.filter(isMove).length, unanswered);
    this.#begin(kept);
  }

  /** If another page has taken this queue over, the moves are its to send. Says whether so. */
  #letGoIfTaken() {
    const taken = this.#saved.takenByAnotherPage;
    if (taken) this.#begin([{ path: "state" }]);
    return taken;
  }
}

/**
 * @param {State | undefined} state
 * @param {number} confirmed how many directions of the run have led to it
 */
function confirmedBy(state, confirmed) {
  return { confirmed, confirmedRev: state?.rev, confirmedMoves: state?.moves };
}

/** @param {Intent[]} intents */
function fromNextStart(intents) {
  const start = intents.findIndex(isStart);
  return start < 0 ? [] : intents.slice(start);
}
