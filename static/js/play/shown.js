/** The state in view. It is stored too, for the other tabs and for the next visit. */

/** @import {Direction} from "api" */
/** @import {State, Unanswered} from "../types.js" */
/** @import {Store} from "./store.js" */
/** @import {View} from "./view.js" */

import { SHOWN } from "./store.js";

/** @type {(one: State, other?: State) => boolean} */
export const sameRevision = (one, other) => one.rev === other?.rev && one.id === other.id;

/** @type {(one: State, other?: State) => boolean} */
export const samePosition = (one, other) =>
  one.moves === other?.moves && `${one.board}` === `${other.board}`;

export class Shown {
  /** @type {State | undefined} */
  state;
  /** Whether the view has drawn a slide beyond `state`. */
  foreseen = false;
  #view;
  #store;
  #observe;

  /**
   * @param {View} view
   * @param {Store} store
   * @param {(state: State) => void} observe is told of each new state
   */
  constructor(view, store, observe) {
    this.#view = view;
    this.#store = store;
    this.#observe = observe;
  }

  /** @returns {State | undefined} the one that any tab showed last */
  get stored() {
    return this.#store.get(SHOWN);
  }

  /** @param {State} state */
  show(state) {
    this.draw(state);
    this.keep();
  }

  /** @param {State} state which is stored already */
  draw(state) {
    const { state: before, foreseen } = this;
    this.state = state;
    this.foreseen = false;
    this.#view.show(state, before, foreseen);
    this.#observe(state);
  }

  /**
   * Slide the tiles for a move that is on its way. Only one can be foreseen.
   * @param {Direction} dir
   * @param {string} [idempotencyKey] of its request
   */
  foresee(dir, idempotencyKey) {
    const { state } = this;
    const slide = state?.next[dir];
    if (!slide || this.foreseen) return;
    this.foreseen = true;
    this.#view.foresee(state, slide);
    this.keep({ intent: dir, idempotencyKey });
  }

  /**
   * Take the server's state of the position in view. Nothing may jump.
   * @param {State} before
   * @param {State} answer
   */
  adopt(before, answer) {
    const state = { ...answer, steps: undefined };
    this.#view.rename(before, state);
    this.state = state;
    if (this.foreseen) this.#observe(state);
    else this.draw(state);
    this.keep();
  }

  /** @param {Unanswered} [unanswered] the request under way, and any slide drawn for it */
  keep(unanswered) {
    if (!this.state) return;
    const { steps, undone, hint, ...state } = this.state;
    this.#store.set(SHOWN, { ...state, unanswered });
  }
}
