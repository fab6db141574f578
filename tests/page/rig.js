/** The page's game with no browser. The test is its network, clock and storage; the server is real. */

import * as offlineScript from "../../static/js/offline/offline.js";
import { Game } from "../../static/js/play/game.js";
import { SHOWN, Store } from "../../static/js/play/store.js";

export const ROUND = ["left", "down", "right", "up"];
export const UNDO = { path: "undo" };
export const start = (body = {}) => ({ path: "new", body });

/** Numbers from 0 up to 1, by a linear congruential generator. */
export function seeded(seed) {
  let number = Math.imul(seed + 1, 2654435761);
  return () => {
    number = (Math.imul(number, 1664525) + 1013904223) >>> 0;
    return number / 2 ** 32;
  };
}

/** Like localStorage, its entries are its only keys. */
class Storage {
  #refuses;
  constructor(refuses) {
    this.#refuses = refuses;
  }
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    if (this.#refuses()) throw new Error("full");
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

/** One browser: a cookie, storage, a network and some tabs. */
export class Browser {
  now = 1e12;
  cookie = "";
  storageFull = false;
  storage = new Storage(() => this.storageFull);
  tabs = [];
  /** Every request that a tab has made, and every answer that the server gave. */
  requests = [];
  answers = [];
  /** What becomes of a request: "pass", "refused", "hung", "unanswered", or a whole outcome. */
  fate = () => "pass";
  latency = () => 20;
  #events = new Map();
  #count = 0;
  #turn = Promise.resolve();

  constructor(seed = 0) {
    this.random = seeded(seed);
  }

  at(delay, act) {
    this.#events.set(++this.#count, { time: this.now + delay, act });
    return this.#count;
  }

  cancel(event) {
    this.#events.delete(event);
  }

  async pass(milliseconds) {
    const end = this.now + milliseconds;
    for (;;) {
      await new Promise(setImmediate);
      const due = [...this.#events].filter(([, { time }]) => time <= end);
      if (!due.length) break;
      const [number, { time, act }] = due.reduce((a, b) => (b[1].time < a[1].time ? b : a));
      this.#events.delete(number);
      this.now = time;
      await act();
    }
    this.now = end;
  }

  cut(fate = "refused") {
    this.fate = () => fate;
  }

  async mend() {
    this.fate = () => "pass";
    await this.pass(60_000);
  }

  /** Straight to the server, as another device of the same player would. */
  async api(path, body, key) {
    const headers = { Cookie: this.cookie, ...(key && { "Idempotency-Key": key }) };
    const post = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(process.env.GAME_URL + path, { headers, ...post });
    const cookie = response.headers.getSetCookie().find((one) => one.startsWith("twenty48="));
    if (cookie) this.cookie = cookie.split(";")[0];
    return response.json();
  }

  async games() {
    return (await this.api("games")).games;
  }

  inTurn(work) {
    const done = this.#turn.then(work);
    this.#turn = done;
    return done;
  }

  /**
   * A tab whose page comes from the server, or else from the service worker's cache. What happens
   * `meanwhile` is too late for the state in the page.
   */
  async open({ cached = false, meanwhile } = {}) {
    const state = cached ? undefined : await this.api("state");
    await meanwhile?.();
    const tab = new Tab(this);
    this.tabs.push(tab);
    tab.game.begin(cached ? { away: true } : state.error ? { lost: true } : { state });
    await this.pass(0);
    return tab;
  }
}

class Tab {
  closed = false;
  /** What the view has been told. */
  shown = [];
  slides = 0;
  notes = [];
  refusals = [];
  trouble = { status: "online" };
  #waiting = new Set();

  constructor(browser) {
    this.browser = browser;
    const attempt = (call, how) => this.#attempt(JSON.parse(JSON.stringify(call)), how);
    const platform = {
      attempt,
      attemptOrAdopt: attempt,
      newIdempotencyKey: () => `${browser.random()}`.slice(2),
      clock: {
        setTimeout: (act, delay) => browser.at(delay, () => void (this.closed || act())),
        clearTimeout: (timer) => browser.cancel(timer),
      },
      now: () => browser.now,
      random: browser.random,
      hasNetwork: () => true,
      store: this.#store(),
      importOffline: async () => offlineScript,
      inTurn: (work) => browser.inTurn(() => this.closed || this.#untilClosed(work())),
    };
    const view = {
      foresee: () => this.slides++,
      bump() {},
      show: (state) => this.shown.push(state),
      rename() {},
      pausesAtWin: () => true,
      trouble: (trouble) => Object.assign(this, { trouble }),
      note: (entry) => this.notes.push(entry),
      refused: ({ error }, count) => this.refusals.push([error, count]),
    };
    this.game = new Game(view, start, platform);
  }

  get state() {
    return this.game.state;
  }

  get status() {
    return this.trouble.status;
  }

  act(...intents) {
    for (const intent of intents) this.game.act(intent);
  }

  /** Moves that the board in view allows, each after a pause. */
  async play(count, pause = 100) {
    for (let made = 0; made < count; made++) {
      const open = ROUND.filter((dir) => this.state.next[dir]);
      if (open.length) this.act(open[Math.floor(this.browser.random() * open.length)]);
      await this.browser.pass(pause);
    }
  }

  /** Make a move with no connection, and agree to go on. */
  async goOffline() {
    await this.play(1, 2100);
    this.game.playOffline();
  }

  close() {
    this.game.leave();
    this.closed = true;
    for (const release of this.#waiting) release();
  }

  /** A closed tab's lock is released, and its code goes no further. */
  #untilClosed(work) {
    return new Promise((release) => {
      this.#waiting.add(release);
      work.then(release);
    });
  }

  #store() {
    const { browser } = this;
    const store = new Store(() => browser.storage, "/");
    const set = store.set.bind(store);
    store.set = (name, value) => {
      const before = browser.storage.getItem(store.itemOf(name));
      set(name, value);
      if (name !== SHOWN || before === browser.storage.getItem(store.itemOf(name))) return;
      for (const tab of browser.tabs.filter((other) => other !== this)) {
        browser.at(1, () => tab.closed || tab.game.followOtherTab());
      }
    };
    return store;
  }

  #attempt(call, { timeout = 10_000 } = {}) {
    const { browser } = this;
    return new Promise((resolve) => {
      if (this.closed) return;
      const end = (outcome) => this.closed || resolve(outcome);
      const [fate, latency] = [browser.fate(call), browser.latency()];
      browser.requests.push(call);
      browser.at(timeout, () => end({}));
      if (fate === "hung") return;
      browser.at(latency / 2, async () => {
        if (fate === "refused") return end({});
        if (typeof fate === "object") return end(fate);
        const answer = await browser.api(
          call.path,
          call.idempotencyKey && (call.body ?? {}),
          call.idempotencyKey,
        );
        browser.answers.push({ call, answer });
        if (fate === "pass") browser.at(latency / 2, () => end({ answer }));
      });
    });
  }
}

/** A browser with one tab, in a game that the server has just dealt. */
export async function playing(body = {}, seed = 0) {
  const browser = new Browser(seed);
  await browser.api("new", body);
  return { browser, tab: await browser.open() };
}
