/** A board that is not the game in play, and the arrow and marks that the coach puts on any board. */

/** @import {Direction, Move, Slide} from "api" */

import { make } from "../../ui/dom.js";
import { arrow } from "../../ui/svg.js";
import { Board, place } from "./board.js";
import { tabulate } from "./spoken.js";

/**
 * @typedef {object} Advice
 * @property {Direction} [dir] gets an arrow
 * @property {number[]} [marked] cells that get a ring, while the others are dimmed
 */

/**
 * The arrow stands near its wall, where four cells meet, so it hides no number.
 * @param {number} size
 * @param {Direction} dir
 */
function pointer(size, dir) {
  const [middle, last] = [Math.floor(size / 2), size - 1];
  const crossings = {
    left: [1, middle],
    right: [last, middle],
    up: [middle, 1],
    down: [middle, last],
  };
  const [x, y] = crossings[dir];
  return place(arrow(dir), y * size + x, size);
}

/**
 * Draw advice on a board, in place of any that is there.
 * @param {HTMLElement} surface
 * @param {number} size
 * @param {Advice} [advice]
 */
export function annotate(surface, size, { dir, marked = [] } = {}) {
  surface.querySelector(".advice")?.remove();
  if (!dir && !marked.length) return;
  const covers = Array.from({ length: marked.length ? size * size : 0 }, (_, cell) => {
    const cover = make("i", { className: marked.includes(cell) ? "marked" : "dimmed" });
    return place(cover, cell, size);
  });
  surface.append(make("div", { className: "advice" }, ...covers, dir ? pointer(size, dir) : ""));
}

/** @typedef {ReturnType<typeof diagram>} Diagram */

/** @param {number[][]} [first] the rows to begin with */
export function diagram(first) {
  const table = make("table");
  const element = make("div", { className: "board" }, make("div", { className: "spoken" }, table));
  const board = new Board(element);
  let size = 0;

  /** @param {Advice} [advice] */
  const advise = (advice) => annotate(element, size, advice);

  /**
   * @param {number[][]} rows
   * @param {Move | Slide | null} [step] what led to them from the rows on show
   */
  function show(rows, step) {
    size = rows.length;
    advise();
    if (step) board.slide(step);
    if (step && "spawn" in step) board.spawn(step.spawn);
    board.show(rows);
    tabulate(table, rows);
  }

  if (first) show(first);
  return {
    element,
    show,
    advise,
    slide: board.slide.bind(board),
    spawn: board.spawn.bind(board),
    bump: board.bump.bind(board),
  };
}
