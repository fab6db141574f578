/** Where the viewer is in a recorded game, and moving on from there at the chosen speed. */

/** @import {Frame} from "api" */
/** @import {FrameCache} from "./frame_cache.js" */

import { reporting } from "../ui/requests.js";
import { pause } from "./speed.js";

/** How many moves ahead to fetch while playing. */
const AHEAD = 32;

/**
 * @typedef {object} Audience
 * @property {HTMLElement} problem where a failure is written. Playing ends once it leaves the page
 * @property {(frame: Frame, isNext: boolean) => void} draw
 * @property {() => void} changed `wanted` or `playing` has
 */

export class Playhead {
  /** The position asked for, as the number of moves made. */
  wanted = 0;
  /** The position that is drawn. */
  shown = -1;
  playing = false;
  #timer = 0;
  #cache;
  #moves;
  #audience;
  #catchUp;

  /**
   * @param {FrameCache} cache
   * @param {number} moves
   * @param {Audience} audience
   */
  constructor(cache, moves, audience) {
    this.#cache = cache;
    this.#moves = moves;
    this.#audience = audience;
    this.#catchUp = reporting(audience.problem, () => this.#drawWanted());
  }

  /** @param {number} position */
  jump(position) {
    this.#stop();
    this.#seek(position);
  }

  toggle() {
    if (this.playing) return this.#stop();
    this.playing = true;
    this.#advanceTo(this.wanted === this.#moves ? 0 : this.wanted + 1);
  }

  #stop() {
    clearTimeout(this.#timer);
    this.playing = false;
    this.#audience.changed();
  }

  /** @param {number} position */
  #advanceTo(position) {
    this.#timer = setTimeout(() => {
      if (this.wanted === this.#moves || !this.#audience.problem.isConnected) this.#stop();
      else this.#advanceTo(this.shown === this.wanted ? this.wanted + 1 : this.wanted);
    }, pause());
    this.#seek(position);
    this.#cache.around(Math.min(position + AHEAD, this.#moves));
  }

  /** @param {number} position */
  #seek(position) {
    this.wanted = Math.max(0, Math.min(position, this.#moves));
    this.#audience.changed();
    // A drawing that ends in this very turn would not take up a second request.
    setTimeout(this.#catchUp);
  }

  /** One request at a time, always for the latest place asked for. */
  async #drawWanted() {
    try {
      while (this.shown !== this.wanted) {
        const frame = await this.#cache.frame(this.wanted);
        const isNext = frame.move === this.shown + 1;
        this.shown = frame.move;
        this.#audience.draw(frame, isNext);
      }
    } finally {
      if (this.shown !== this.wanted) this.#stop();
    }
  }
}
