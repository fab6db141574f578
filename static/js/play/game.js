/**
 * The page's copy of the game. It hands what the player wants to the queue, or with no connection
 * to the page's own rules, and tells the view what to show.
 */

/** @import {Direction} from "api" */
/** @import {QueuedCall, Intent, Outcome, Refusal, State, Unanswered} from "../types.js" */
/** @import {Platform} from "./platform.js" */
/** @import {View} from "./view.js" */
/** @import {Watcher} from "./watchers.js" */

import { Contact, costOfOffline, PATIENCE } from "./contact.js";
import { changesNothing, isMove, Queue } from "./queue/queue.js";
import { Shown, samePosition, sameRevision } from "./shown.js";
import { Watchers } from "./watchers.js";

/** For a request that takes the server a while, and for a page that has no board to play on. */
const LONG_PATIENCE = 8000;

/** @param {boolean} [signedOut] */
const whyLost = (signedOut) => (signedOut ? "play.signed_out" : "play.expired");

export class Game {
  /** Whether the coach is making the moves. */
  automatic = false;
  /** How often in a row the server has not known this browser. */
  #timesUnknown = 0;
  /** Only a second request shows whether the browser has kept a new player's cookie. */
  #cookieUnproven = false;
  #patienceTimer = 0;
  /** What was under way when the outage began. @type {Unanswered} */
  #unanswered = {};
  /** What the player has asked for while the page is rejoining. @type {Intent[]} */
  #held = [];
  #watchers = new Watchers();
  #shown;
  #queue;
  #contact;
  #view;
  #newGame;
  #platform;

  /**
   * @param {View} view
   * @param {() => Intent} newGame how to ask for one
   * @param {Platform} platform
   */
  constructor(view, newGame, platform) {
    this.#view = view;
    this.#newGame = newGame;
    this.#platform = platform;
    this.#shown = new Shown(view, platform.store, (state) => this.#contact.offline?.observe(state));
    const connection = {
      attempt: platform.attemptOrAdopt,
      newIdempotencyKey: platform.newIdempotencyKey,
    };
    this.#queue = new Queue(connection, platform.clock, {
      state: () => this.state,
      pausesAtWin: (state) => !this.automatic && view.pausesAtWin(state),
      answered: (state, call) => this.#answered(state, call),
      refused: (refusal, movesDropped) => this.#refused(refusal, movesDropped),
      failed: (outcome) => this.#failed(outcome),
      changed: () => this.#queueChanged(),
    });
    this.#contact = new Contact(platform, {
      state: () => this.state,
      changed: () => this.#contactChanged(),
      regained: (answer) => this.#regained(answer),
      note: view.note,
      missed: (refusal) => view.refused({ ...refusal, error: "stale" }, 1),
    });
  }

  get state() {
    return this.#shown.state;
  }

  get idle() {
    return this.#queue.empty && this.#contact.status !== "rejoining";
  }

  get online() {
    return this.#contact.status === "online";
  }

  get #cookiesBlocked() {
    return this.#timesUnknown > 1;
  }

  /** @param {{state?: State, lost?: boolean, signed_out?: boolean, away?: boolean}} page */
  begin({ state, lost, signed_out, away }) {
    if (!state && !away) this.#disown(lost, signed_out);
    const backlog = this.#contact.backlog;
    const kept = this.#shown.stored;
    const first = backlog && kept?.journal ? kept : (state ?? kept);
    if (first) this.#shown.show(first);
    if (backlog || first?.journal) this.#contact.catchUp();
    else if (!first) this.act(away ? { path: "state" } : this.#newGame());
    else if (kept?.unanswered && sameRevision(first, kept)) this.#resume(kept.unanswered);
    // Even the server's page may be behind: an earlier page's last request can land after it is built.
    else this.refresh().then((outcome) => outcome && this.#loseContact(outcome));
    this.whenIdle(() => this.#contact.load());
  }

  /** @param {Intent} intent */
  act(intent) {
    const { status, playsHere } = this.#contact;
    if (this.#cookiesBlocked) return;
    if (this.#queue.empty && !this.#held.length && changesNothing(intent, this.state)) {
      if (isMove(intent)) this.#view.bump(intent);
    } else if (status === "online") {
      this.#queue.add(intent);
    } else if (status === "rejoining") {
      if (this.#held.push(intent) === 1 && isMove(intent)) this.#foresee(intent);
    } else if (playsHere) {
      this.#playHere(intent);
    }
  }

  /** Go on with no connection, at the cost that the player has been told. */
  playOffline() {
    this.#contact.agree();
  }

  /**
   * Be told whenever the queue has run empty, until the returned function is called.
   * @param {Watcher} watcher
   */
  watch(watcher) {
    return this.#watchers.add(watcher);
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

  /**
   * Catch up with what another tab may have done or left undone.
   * @returns {Promise<Outcome<State> | void>} how it failed, if the server gave no answer
   */
  async refresh() {
    const { state } = this;
    if (!this.online) return this.#contact.tryNow();
    if (!state || !this.idle || this.#cookiesBlocked) return;
    if (this.#contact.backlog) return this.#contact.catchUp();
    /** @type {Outcome<State>} */
    const outcome = await this.#platform.attempt({ path: "state" }, { timeout: PATIENCE });
    const { answer } = outcome;
    if (!this.online || !this.idle || state !== this.state) return;
    if (!answer) return outcome;
    if (!("error" in answer)) {
      this.#timesUnknown = 0;
      if (!sameRevision(answer, state)) this.#shown.show(answer);
    } else if (answer.error === "no_game") {
      this.#refused(answer, 0);
      this.#queueChanged();
    }
  }

  /** Another tab has shown a state. Offline, the tabs play one game through their storage. */
  followOtherTab() {
    const state = this.#shown.stored;
    const busy = this.#shown.foreseen || !this.#queue.empty || this.#platform.store.atRisk;
    if (!state || busy || !(state.journal || this.state?.journal)) return;
    this.#held = [];
    this.#unanswered = {};
    this.#shown.draw(state);
    if (state.journal || this.#contact.backlog) return this.#contact.lose();
    this.#contact.regain();
    this.#contactChanged();
  }

  /** The page is being closed or reloaded. */
  leave() {
    this.#queue.sendBeforeLeaving();
  }

  /** Empty this browser's storage of all that is the player's. */
  forget() {
    this.#platform.store.clear();
    this.#contact.offline?.forget();
    this.#contact.regain();
    this.#unanswered = {};
    this.#held = [];
  }

  /**
   * The server does not know this browser. If only its cookie went, what it played offline is new
   * to the server and still arrives.
   * @param {boolean} [tell]
   * @param {boolean} [signedOut]
   */
  #disown(tell, signedOut) {
    if (!signedOut && this.#contact.backlog) return;
    this.forget();
    if (tell) this.#view.note(whyLost(signedOut));
  }

  /**
   * An earlier page never had the answer to its last request.
   * @param {Unanswered} unanswered
   */
  #resume(unanswered) {
    this.#unanswered = unanswered;
    if (isMove(unanswered.intent)) this.#foresee(unanswered.intent);
    this.#contact.catchUp();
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
    if (!(call.body?.dirs && sameRevision(state, this.state))) this.#shown.show(state);
  }

  /**
   * @param {Refusal} refusal
   * @param {number} movesDropped
   */
  #refused(refusal, movesDropped) {
    this.#settle("refused");
    const state = refusal.state ?? this.state;
    if (state) this.#shown.show(state); // which takes back a foreseen slide
    if (refusal.error !== "no_game") return this.#view.refused(refusal, movesDropped);
    this.#timesUnknown++;
    const hadGame = Boolean(state || refusal.signed_out);
    this.#disown(hadGame && !this.#cookiesBlocked, refusal.signed_out);
    queueMicrotask(() => this.act(this.#newGame())); // once the queue has dropped the rest
  }

  /** @param {"" | "answered" | "refused"} outcome */
  #settle(outcome) {
    this.#watchers.untold = outcome;
    this.#platform.clock.clearTimeout(this.#patienceTimer);
    this.#patienceTimer = 0;
  }

  /** @param {Outcome<State>} outcome of a try that will be repeated */
  #failed(outcome) {
    const { intercepted, limited, wait = 0 } = outcome;
    if (limited && wait < PATIENCE) {
      this.#settle(this.#watchers.untold); // the server is there, and asks for only a moment
      this.#queueChanged();
    } else if (limited || intercepted || !this.#platform.hasNetwork()) {
      this.#loseContact(outcome);
    }
  }

  #queueChanged() {
    const { next, idempotencyKey, slow } = this.#queue;
    if (isMove(next)) this.#foresee(next);
    else if (next && next.path !== "new") this.#shown.keep({ idempotencyKey });
    this.#showTrouble();
    if (this.#queue.empty) return this.#rest();
    const patience = slow || !this.state ? LONG_PATIENCE : PATIENCE;
    this.#patienceTimer ||= this.#platform.clock.setTimeout(() => this.#loseContact({}), patience);
  }

  /** @param {Outcome<State>} outcome */
  #loseContact(outcome) {
    this.#settle("refused");
    this.#unanswered = this.#queue.giveUp();
    this.#contact.lose(outcome);
  }

  /** Of what was asked while the board stood still, only the first is ever played. */
  #contactChanged() {
    const { status, playsHere } = this.#contact;
    if (status !== "rejoining") {
      this.#unanswered.intent ??= this.#held[0];
      this.#held = [];
    }
    const { intent } = this.#unanswered;
    if (intent && playsHere) this.#playHere(intent);
    this.#showTrouble();
    this.#watchers.untold ||= "refused";
    if (this.idle) this.#rest();
  }

  /** @param {Intent} intent */
  #playHere(intent) {
    const { idempotencyKey } = this.#unanswered;
    const state = this.#contact.offline?.play(this.state, intent, idempotencyKey);
    this.#unanswered = state ? {} : { idempotencyKey };
    if (state) this.#shown.show(state);
    else if (isMove(intent) || intent.path !== "state") this.#view.note("play.needs_server");
    this.#showTrouble();
  }

  /** @param {State | Refusal} answer */
  #regained(answer) {
    const [before, { intent }, held] = [this.state, this.#unanswered, this.#held];
    this.#unanswered = {};
    this.#held = [];
    this.#timesUnknown = 0;
    this.#settle("answered");
    if ("error" in answer) {
      this.#refused(answer, 0);
    } else if (before && (before.journal ? samePosition : sameRevision)(answer, before)) {
      this.#shown.adopt(before, answer);
      const again = isMove(intent) || intent?.path !== "hint" ? intent : undefined;
      for (const one of [again, ...held]) if (one) this.act(one);
    } else {
      this.#shown.show(answer);
      if (before?.journal) this.#view.note("play.caught_up");
      else if (before && isMove(intent)) this.#contact.checkArrival(before, intent);
    }
    this.#queueChanged();
  }

  #showTrouble() {
    const { status, failure } = this.#contact;
    this.#view.trouble({
      status: this.#cookiesBlocked ? "cookies" : status,
      cost: costOfOffline(this.state),
      intercepted: Boolean(failure.intercepted),
      limitedFor: (failure.limited && failure.wait) || 0,
      atRisk: this.#platform.store.atRisk,
    });
  }

  #rest() {
    if (this.#cookieUnproven) this.refresh();
    this.#cookieUnproven = false;
    this.#watchers.tell(() => this.state);
  }

  /** @param {Direction} dir */
  #foresee(dir) {
    this.#shown.foresee(dir, this.#queue.idempotencyKey ?? this.#unanswered.idempotencyKey);
  }
}
