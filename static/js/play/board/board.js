/**
 * Drawing tiles. Each sits in its final cell from the start and is animated from where it
 * was, so finishing the animations at any moment leaves the right board.
 */

/** @import {Direction, Slide} from "api" */
/** @import {Pair} from "../../types.js" */

import { make } from "../../ui/dom.js";

/** From one cell to the next, in percent of a tile. */
const PITCH = 110;
/** An animation that starts at 0 would show no movement in its first frame. */
const HEAD_START = 8;
const SMALLEST_TEXT = 11;
const BUMPS = { left: "-4%,0", right: "4%,0", up: "0,-4%", down: "0,4%" };

export const calm = matchMedia("(prefers-reduced-motion: reduce)");
const style = getComputedStyle(document.documentElement);
/** A duration token in milliseconds. The player can change their speed at any time. */
const duration = (/** @type {string} */ name) => {
  const time = style.getPropertyValue(name);
  return parseFloat(time) * (time.includes("ms") ? 1 : 1000);
};

/**
 * Put anything on a board at a cell.
 * @template {HTMLElement | SVGElement} Part
 * @param {Part} part
 * @param {number} cell
 * @param {number} size
 */
export function place(part, cell, size) {
  part.style.setProperty("--x", `${cell % size}`);
  part.style.setProperty("--y", `${Math.floor(cell / size)}`);
  return part;
}

export class Board {
  /** @type {Map<number, HTMLElement>} */
  #tiles = new Map();
  /** Merged tiles on their last slide. @type {Set<HTMLElement>} */
  #leaving = new Set();
  /** @type {Animation[]} */
  #running = [];
  #layer = make("div", { ariaHidden: "true" });
  #size = 0;
  #width = 0;
  #slideEnds = 0;
  #slideTime = 0;
  #popTime = 0;
  #element;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    element.prepend(this.#layer);
    this.#width = element.clientWidth;
    new ResizeObserver(() => {
      this.#width = element.clientWidth;
      for (const tile of this.#tiles.values()) this.#label(tile);
    }).observe(element);
  }

  /**
   * Make the board hold these rows. Tiles that are already right are left alone.
   * @param {number[][]} rows
   * @param {boolean} [fresh] whether to grow every tile anew
   */
  show(rows, fresh = false) {
    const cells = rows.flat();
    // Tiles that came with the page are in view already, so those that replace them do not grow.
    const firstPaint = this.#element.querySelector(".first-paint");
    firstPaint?.remove();
    if (firstPaint) fresh = false;
    if (fresh || rows.length !== this.#size) {
      this.#finish();
      this.#size = rows.length;
      this.#tiles.clear();
      this.#element.style.setProperty("--size", `${rows.length}`);
      this.#layer.replaceChildren(
        ...cells.map((_, cell) => place(make("div", { className: "cell" }), cell, this.#size)),
      );
    }
    cells.forEach((value, cell) => {
      const tile = this.#tiles.get(cell);
      if (Number(tile?.dataset.value ?? 0) === value) return;
      if (!fresh) this.#finish();
      tile?.remove();
      this.#tiles.delete(cell);
      if (value && fresh) this.spawn([cell, value]);
      else if (value) this.#add(cell, value);
    });
  }

  /** @param {Slide} slide */
  slide({ slides, merges }) {
    this.#finish();
    this.#slideEnds = performance.now() + this.#slideTime - HEAD_START;
    const tiles = this.#tiles;
    const moving = slides.map(([from]) => /** @type {HTMLElement} */ (tiles.get(from)));
    for (const [from] of slides) tiles.delete(from);
    slides.forEach(([from, to], index) => {
      this.#retire(to);
      tiles.set(to, place(moving[index], to, this.#size));
      moving[index].dataset.cell = `${to}`;
      this.#glide(moving[index], from, to);
    });
    for (const [cell, value] of merges) {
      this.#retire(cell);
      const frames = [
        { opacity: 0, offset: 0 },
        { opacity: 1, offset: 0.01 },
        { transform: `scale(${Math.min(1.3, 1.04 + Math.log2(value) / 45)})`, offset: 0.5 },
      ];
      this.#afterSlide(this.#add(cell, value), frames);
    }
  }

  /** @param {Pair} tile its cell and value */
  spawn([cell, value]) {
    this.#afterSlide(this.#add(cell, value), [{ opacity: 0, transform: "scale(.3)", offset: 0 }]);
  }

  /**
   * Slide the tiles back, on a board that already shows the position before the step.
   * @param {Slide} step
   */
  rewind({ slides }) {
    for (const [from, to] of slides) {
      const tile = this.#tiles.get(from);
      if (tile) this.#glide(tile, to, from);
    }
  }

  /**
   * Lean toward a wall that nothing can move to.
   * @param {Direction} dir
   */
  bump(dir) {
    if (this.#running.some((animation) => animation.playState === "running")) return;
    this.#finish();
    const frames = [{ transform: `translate(${BUMPS[dir]})`, offset: 0.4 }];
    for (const tile of this.#tiles.values())
      this.#animate(tile, frames, { duration: this.#popTime });
  }

  #finish() {
    this.#slideTime = duration("--slide");
    this.#popTime = duration("--pop");
    for (const animation of this.#running.splice(0)) animation.cancel();
    for (const tile of this.#leaving) tile.remove();
    this.#leaving.clear();
    this.#slideEnds = 0;
  }

  /**
   * A tile that is merged into stays until the new one covers it.
   * @param {number} cell
   */
  #retire(cell) {
    const tile = this.#tiles.get(cell);
    if (!tile) return;
    this.#tiles.delete(cell);
    this.#leaving.add(tile);
    const animation = this.#animate(tile, [], { duration: this.#slideTime + this.#popTime / 4 });
    if (animation) animation.onfinish = () => tile.remove();
    else tile.remove();
  }

  /**
   * @param {HTMLElement} tile
   * @param {number} from
   * @param {number} to
   */
  #glide(tile, from, to) {
    const size = this.#size;
    const x = ((from % size) - (to % size)) * PITCH;
    const y = (Math.floor(from / size) - Math.floor(to / size)) * PITCH;
    const frames = [{ transform: `translate(${x}%,${y}%)` }, { transform: "none" }];
    const animation = this.#animate(tile, frames, {
      duration: this.#slideTime,
      easing: "ease-out",
    });
    if (animation) animation.currentTime = HEAD_START;
  }

  /**
   * @param {HTMLElement} tile
   * @param {Keyframe[]} frames
   */
  #afterSlide(tile, frames) {
    const delay = Math.max(0, this.#slideEnds - performance.now());
    this.#animate(tile, frames, {
      delay,
      duration: this.#popTime,
      easing: "ease-out",
      fill: "backwards",
    });
  }

  /**
   * @param {HTMLElement} tile
   * @param {Keyframe[]} frames
   * @param {KeyframeAnimationOptions} timing
   */
  #animate(tile, frames, timing) {
    if (calm.matches) return;
    const animation = tile.animate(frames, timing);
    this.#running.push(animation);
    return animation;
  }

  /**
   * @param {number} cell
   * @param {number} value
   */
  #add(cell, value) {
    const tile = place(make("div", { className: "tile" }), cell, this.#size);
    Object.assign(tile.dataset, { cell, value });
    this.#label(tile);
    this.#tiles.set(cell, tile);
    this.#layer.append(tile);
    return tile;
  }

  /**
   * Write the value, as 16K or 1M where all its digits would be too small to read.
   * @param {HTMLElement} tile
   */
  #label(tile) {
    const value = Number(tile.dataset.value);
    const room = (1.2 * this.#width) / (this.#size * 1.1 + 0.1) / SMALLEST_TEXT;
    let text = `${value}`;
    if (text.length > room && value >= 1024) {
      text = value < 2 ** 20 ? `${value / 1024}K` : `${value / 2 ** 20}M`;
    }
    tile.textContent = text;
    tile.style.setProperty("--length", `${text.length}`);
  }
}
