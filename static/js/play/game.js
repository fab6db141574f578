/**
 * The page's copy of the game. It puts what the player wants in the queue, and tells the view what
 * to show. It knows no rules: each slide comes from the server's `next` or `steps`.
 */

/** @import {Direction, Slide} from "api" */
/** @import {QueuedCall, Intent, Outcome, Pending, Refusal, State} from "../types.js" */

import { boot } from "../boot.js";
import { attempt, newIdempotencyKey } from "../connection.js";
import { attemptOrAdopt } from "../opening/handover.js";
import { movesThatArrived } from "./queue/arrival.js";
import { changesNothing, Queue } from "./queue/queue.js";
import { SavedQueue } from "./queue/saved.js";

/**
 * @typedef {object} View
 * @property {(state: State, slide: Slide) => void} foresee a move that is on its way
 * @property {(dir: Direction) => void} bump a direction that changes nothing
 * @property {(state: State, before?: State, foreseen?: boolean) => void} show
 *   `foreseen` says that the first slide since `before` has been drawn already
 * @property {(state: State) => boolean} pausesAtWin whether a win of this game is yet to be told
 * @property {(trouble: "" | "waiting" | "near_win" | "starting" | "full" | "cookies") => void} trouble
 * @property {(entry: string) => void} note
 * @property {(refusal: Refusal, movesNotPlayed: number) => void} refused
 */

/** Milliseconds without an answer, after which the page says that it is waiting. */
const PATIENCE = 1000;

/** @param {boolean} [signedOut] */
const whyLost = (signedOut) => (signedOut ? "play.signed_out" : "play.expired");

export class Game {
  /** @type {State | undefined} */
  state;
  /** Whether the coach is making the moves. */
  automatic = false;
  /** @type {Set<(state: State, refused: boolean) => void>} */
  #watchers = new Set();
  /** Whether the view has drawn a slide beyond `state`. */
  #foreseen = false;
  /** How the latest request ended, until the watchers have been told. @type {"" | "answered" | "refused"} */
  #untoldOutcome = "";
  /** How often in a row the server has not known this browser. */
  #timesUnknown = 0;
  /** Only a second request shows whether the browser has kept a new player's cookie. */
  #cookieUnproven = false;
  /** Moves that were dropped since the player last did something, from any tab's queue. */
  #movesNotPlayed = 0;
  #patienceTimer = 0;
  #patienceLost = false;
  #queue;
  #view;
  #newGame;

  /**
   * @param {View} view
   * @param {() => Intent} newGame how to ask for one
   */
  constructor(view, newGame) {
    this.#view = view;
    this.#newGame = newGame;
    const saved = new SavedQueue(
      () => localStorage,
      boot.root,
      `${Date.now()} ${newIdempotencyKey()}`,
    );
    const connection = { attempt: attemptOrAdopt, newKey: newIdempotencyKey };
    this.#queue = new Queue(connection, window, saved, {
      state: () => this.state,
      pausesAtWin: (state) => !this.automatic && view.pausesAtWin(state),
      answered: (state, call) => this.#answered(state, call),
      refused: (...report) => this.#refused(...report),
      changed: () => this.#queueChanged(),
    });
    saved.onLeftBehind(() => this.whenIdle(() => this.#queue.takeOverSaved()));
  }

  get idle() {
    return this.#queue.empty;
  }

  get #cookiesBlocked() {
    return this.#timesUnknown > 1;
  }

  /** @param {{state?: State, lost?: boolean, signed_out?: boolean, away?: boolean}} page */
  begin({ state, lost, signed_out, away }) {
    if (lost) this.#view.note(whyLost(signed_out));
    if (!state) return this.act(away ? { path: "state" } : this.#newGame());
    this.#show(state);
    this.#queue.takeOverSaved();
  }

  /** @param {Intent} intent */
  act(intent) {
    if (this.#cookiesBlocked) return;
    if (this.idle) this.#movesNotPlayed = 0;
    if (this.#queue.full) {
      this.#view.trouble("full");
    } else if (!this.idle || !changesNothing(intent, this.state)) {
      this.#queue.add(intent);
    } else if (typeof intent === "string") {
      this.#view.bump(intent);
    }
  }

  /**
   * Be told whenever the queue has run empty, until the returned function is called.
   * @param {(state: State, refused: boolean) => void} watcher
   */
  watch(watcher) {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /**
   * Do something once the queue is empty, unless the returned function is called before then.
   * @param {() => void} action
   * @returns {() => void}
   */
  whenIdle(action) {
    const proceed = () => {
      stop();
      action();
    };
    const stop = this.watch(proceed);
    if (this.idle) proceed();
    return stop;
  }

  /** Catch up with what another tab may have done or left undone. This never holds up a key. */
  async refresh() {
    const { state } = this;
    if (!state || !this.idle || this.#cookiesBlocked) return;
    /** @type {Outcome<State>} */
    const { answer } = await attempt({ path: "state" });
    if (!answer || !this.idle || state !== this.state) return;
    if (!("error" in answer)) {
      this.#timesUnknown = 0;
      if (answer.rev !== state.rev || answer.id !== state.id) this.#show(answer);
      this.#queue.takeOverSaved();
    } else if (answer.error === "no_game") {
      this.#refused(answer, 0);
      this.#queueChanged();
    }
  }

  /** The page is being closed or reloaded. */
  leave() {
    this.#queue.sendBeforeLeaving();
  }

  /**
   * @param {State} state
   * @param {QueuedCall} call
   */
  #answered(state, call) {
    this.#cookieUnproven = !this.state || (call.path === "new" && this.#timesUnknown > 0);
    if (call.path !== "new") this.#timesUnknown = 0;
    this.#settle("answered");
    // An answer for keys that changed nothing must not take back the slide of a later one.
    const unchanged =
      call.body?.dirs && state.rev === this.state?.rev && state.id === this.state.id;
    if (!unchanged) this.#show(state);
  }

  /**
   * @param {Refusal} refusal
   * @param {number} movesDropped
   * @param {Pending} [unanswered]
   */
  #refused(refusal, movesDropped, unanswered) {
    this.#settle("refused");
    const state = refusal.state ?? this.state;
    if (state) this.#show(state); // which takes back a foreseen slide
    if (refusal.error !== "no_game") return this.#report(refusal, movesDropped, unanswered);
    this.#timesUnknown++;
    if (state && !this.#cookiesBlocked) this.#view.note(whyLost(refusal.signed_out));
    queueMicrotask(() => this.act(this.#newGame())); // once the queue has dropped the rest
  }

  /**
   * @param {Refusal} refusal
   * @param {number} movesDropped
   * @param {Pending} [unanswered]
   */
  async #report(refusal, movesDropped, unanswered) {
    const arrived =
      unanswered && refusal.error === "stale" ? await movesThatArrived(unanswered) : 0;
    if (arrived && arrived === movesDropped) return;
    this.#movesNotPlayed += movesDropped - arrived;
    this.#view.refused(refusal, this.#movesNotPlayed);
  }

  /** @param {"answered" | "refused"} outcome */
  #settle(outcome) {
    this.#untoldOutcome = outcome;
    clearTimeout(this.#patienceTimer);
    this.#patienceTimer = 0;
    this.#patienceLost = false;
  }

  #queueChanged() {
    const slide = !this.#foreseen && this.#queue.nextSlide;
    if (slide && this.state) {
      this.#foreseen = true;
      this.#view.foresee(this.state, slide);
    }
    this.#showTrouble();
    if (this.idle) return this.#rest();
    this.#patienceTimer ||= setTimeout(() => {
      this.#patienceLost = true;
      this.#showTrouble();
    }, PATIENCE);
  }

  #showTrouble() {
    const queue = this.#queue;
    if (this.#cookiesBlocked) this.#view.trouble("cookies");
    else if (!this.#patienceLost) this.#view.trouble("");
    else if (queue.full) this.#view.trouble("full");
    else if (queue.holdsStart && this.state) this.#view.trouble("starting");
    else this.#view.trouble(queue.mayStopAtWin ? "near_win" : "waiting");
  }

  #rest() {
    const outcome = this.#untoldOutcome;
    this.#untoldOutcome = "";
    if (this.#cookieUnproven) this.refresh();
    this.#cookieUnproven = false;
    for (const watcher of [...this.#watchers]) {
      if (outcome && this.state) watcher(this.state, outcome === "refused");
    }
  }

  /** @param {State} state */
  #show(state) {
    const [before, foreseen] = [this.state, this.#foreseen];
    this.state = state;
    this.#foreseen = false;
    this.#view.show(state, before, foreseen);
  }
}
