/**
 * The page's copy of the game. It takes intents, keeps one request in flight, and tells the
 * view what to show. It knows no rules: each slide comes from the server's `next` or `steps`.
 */

/** @import {Call, Direction, Intent, Refusal, Slide, State} from "./types.js" */

import { attempt, deliver } from "./connection.js";
import { Outbox } from "./outbox.js";

/**
 * @typedef {object} View
 * @property {(state: State, slide: Slide) => void} foresee a move that is on its way
 * @property {(dir: Direction) => void} bump a direction that changes nothing
 * @property {(state: State, before?: State, call?: Call) => void} show
 *   an answer; `call` is given if the answer follows directly from `before`
 * @property {(trouble: "" | "waiting" | "full" | "cookies") => void} trouble
 * @property {(key: string, values?: Record<string, string>) => void} note
 */

const PATIENCE = 1000;
const FAILURES_WHEN_AWAY = 3;

export class Game {
  /** @type {State | undefined} */
  state;
  /** Whether the coach is making the moves. */
  automatic = false;
  /** @type {Set<(state: State, refused: boolean) => void>} */
  #watchers = new Set();
  #outbox = new Outbox();
  /** How often in a row the server has not known us. Twice means that cookies are blocked. */
  #strangers = 0;
  #view;
  #fresh;

  /**
   * @param {View} view
   * @param {() => Intent} fresh how to ask for a new game
   */
  constructor(view, fresh) {
    this.#view = view;
    this.#fresh = fresh;
  }

  get idle() {
    return !this.#outbox.flight;
  }

  /** @param {{state?: State, lost?: boolean, away?: boolean}} page */
  begin({ state, lost, away }) {
    const outbox = this.#outbox;
    if (state) this.#adopt(state);
    if (lost) this.#view.note("play.expired");
    if (state || away) outbox.resume();
    if (!state && !outbox.flight) outbox.waiting.push(away ? { path: "state" } : this.#fresh());
    this.#run();
  }

  /** @param {Intent} intent */
  act(intent) {
    const outbox = this.#outbox;
    if (this.#strangers > 1) return;
    if (outbox.full) return this.#view.trouble("full");
    if (this.idle && this.#dead(intent)) {
      if (typeof intent === "string") this.#view.bump(intent);
      return;
    }
    outbox.waiting.push(intent);
    if (this.idle) this.#run();
  }

  /**
   * Be told whenever the queue has run empty, until the returned function is called.
   * @param {(state: State, refused: boolean) => void} watcher
   */
  watch(watcher) {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /** Catch up with what another tab may have done. This never holds up a key. */
  async refresh() {
    const { state } = this;
    if (!state || !this.idle || this.#strangers > 1) return;
    const call = { path: "state" };
    const { answer } = await attempt(call);
    if (!answer || !this.idle || state !== this.state) return;
    this.#settle(call, answer);
    this.#run();
  }

  /** The page is being closed or reloaded. */
  part() {
    this.#outbox.part();
  }

  /** Whether the queue has been handed over, so that this page must not carry on. */
  get parted() {
    return this.#outbox.parted;
  }

  async #run() {
    const outbox = this.#outbox;
    let met = false;
    /** @type {State | Refusal | undefined} */
    let answer;
    while (!outbox.parted) {
      this.#skipDeadKeys();
      const call = outbox.flight ?? outbox.next(this.state?.rev);
      if (!call) break;
      met = !this.state || (this.#strangers > 0 && call.path === "new");
      this.#foresee(call);
      answer = await this.#deliver(call);
      outbox.flight = null;
      this.#settle(call, answer);
    }
    // Only a second request shows whether the browser kept a new player's cookie.
    if (met) this.refresh();
    for (const watcher of [...this.#watchers]) {
      if (answer && this.state) watcher(this.state, "error" in answer);
    }
  }

  #skipDeadKeys() {
    const { waiting, flight } = this.#outbox;
    while (!flight && waiting.length && this.#dead(waiting[0])) waiting.shift();
  }

  /**
   * Whether the state itself says that this would change nothing.
   * @param {Intent} intent
   */
  #dead(intent) {
    const { state } = this;
    if (typeof intent === "string") return !state?.next[intent];
    if (intent.path === "hint") return !state || state.over;
    return (
      (intent.path === "undo" && !state?.can_undo) || (intent.path === "redo" && !state?.can_redo)
    );
  }

  /** @param {Call} call */
  #foresee({ body }) {
    const { state } = this;
    const slide = body?.dirs && state && state.rev === body.rev && state.next[body.dirs[0]];
    if (slide) this.#view.foresee(state, slide);
  }

  /**
   * @param {Call} call
   * @returns {Promise<State | Refusal>}
   */
  async #deliver(call) {
    const outbox = this.#outbox;
    const complain = () => this.#view.trouble(outbox.full ? "full" : "waiting");
    const timer = setTimeout(complain, PATIENCE);
    /** @type {State | Refusal} */
    const answer = await deliver(call, (failures) => {
      outbox.away = failures >= FAILURES_WHEN_AWAY;
    });
    clearTimeout(timer);
    outbox.away = false;
    this.#view.trouble("");
    return answer;
  }

  /**
   * @param {Call} call
   * @param {State | Refusal} answer
   */
  #settle(call, answer) {
    if ("error" in answer) return this.#refused(call, answer);
    if (call.path !== "new") this.#strangers = 0;
    const { state } = this;
    if (call.path === "state" && state?.rev === answer.rev && state.id === answer.id) return;
    // Two first visits at once make two players, of which the browser keeps one.
    const swapped = call.body?.dirs && state && state.id !== answer.id;
    if (swapped) this.#outbox.dropAimed();
    this.#adopt(answer, !swapped && call.key && call.body?.rev === state?.rev ? call : undefined);
  }

  /**
   * @param {Call} call
   * @param {Refusal} refusal
   */
  #refused(call, { error, message, state }) {
    const outbox = this.#outbox;
    const shown = state ?? this.state;
    if (shown) this.#adopt(shown); // takes back a foreseen slide
    if (error === "stale") {
      if (call.path === "new") outbox.waiting.unshift(call);
      else this.#view.note("play.caught_up");
      outbox.dropAimed();
    } else if (error === "no_game") {
      const blocked = ++this.#strangers > 1;
      outbox.waiting = blocked ? [] : [this.#fresh()];
      if (blocked) this.#view.trouble("cookies");
      else if (shown) this.#view.note("play.expired");
    } else {
      this.#view.note("play.refused", { reason: message });
    }
  }

  /**
   * @param {State} state
   * @param {Call} [call]
   */
  #adopt(state, call) {
    const before = this.state;
    this.state = state;
    this.#view.show(state, before, call);
  }
}
