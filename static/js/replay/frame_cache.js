/** The positions of a recorded game, fetched a window at a time. */

/** @import {Replay} from "api" */

const WINDOW = 64;
const MOST_WINDOWS = 16;

export class FrameCache {
  /** @type {Map<number, Promise<Replay>>} */
  #windows = new Map();
  #fetchWindow;

  /** @param {(start: number) => Promise<Replay>} fetchWindow */
  constructor(fetchWindow) {
    this.#fetchWindow = fetchWindow;
  }

  /**
   * The window that holds a move and the step that led to it.
   * @param {number} move
   */
  around(move) {
    const start = Math.floor(Math.max(0, move - 1) / WINDOW) * WINDOW;
    const windows = this.#windows;
    const found = windows.get(start) ?? this.#fetchWindow(start);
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
