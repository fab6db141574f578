/** The positions of a recorded game, fetched a window at a time. */

/** @import {Rules, Step, Unranked} from "../types.js" */

import { ask } from "../ui/requests.js";

/**
 * @typedef {{move: number, board: number[][], score: number, step: Step | null}} Frame
 * @typedef {{rules: Rules, daily: string | null, score: number, moves: number,
 *   unranked_because: Unranked, seed: string | null, open_to_study: boolean, analysable: boolean,
 *   reviewable: boolean, frames: Frame[]}} Replay
 */

const WINDOW = 64;
const MOST_WINDOWS = 16;

export class FrameCache {
  /** @type {Map<number, Promise<Replay>>} */
  #windows = new Map();
  #path;
  #missing;

  /**
   * @param {string} path
   * @param {string} missing the catalogue entry for a game that is not there
   */
  constructor(path, missing) {
    this.#missing = missing;
    this.#path = path;
  }

  /**
   * The window that holds a move and the step that led to it.
   * @param {number} move
   */
  around(move) {
    const start = Math.floor(Math.max(0, move - 1) / WINDOW) * WINDOW;
    const windows = this.#windows;
    /** @type {Promise<Replay>} */
    const found =
      windows.get(start) ??
      ask({ path: `${this.#path}?start=${start}` }, { not_found: this.#missing });
    windows.delete(start); // so that the least recently used comes first
    windows.set(start, found);
    found.catch(() => windows.delete(start));
    if (windows.size > MOST_WINDOWS) windows.delete([...windows.keys()][0]);
    return found;
  }

  /** @param {number} move */
  async frame(move) {
    const { frames } = await this.around(move);
    return frames[move - frames[0].move];
  }
}
