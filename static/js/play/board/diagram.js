/** A board that is not the game in play, and the arrow that the coach puts on any board. */

/** @import {Direction, Move} from "api" */

import { make } from "../../ui/dom.js";
import { arrow } from "../../ui/svg.js";
import { Board } from "./board.js";
import { tabulate } from "./spoken.js";

/**
 * Point the way on a board. The arrow stands where four cells meet, so it hides no number.
 * @param {HTMLElement} surface
 * @param {number} size
 * @param {Direction} [dir] nothing takes the arrow away
 */
export function pointOn(surface, size, dir) {
  surface.querySelector(".advice")?.remove();
  if (!dir) return;
  const [middle, last] = [Math.floor(size / 2), size - 1];
  const crossings = {
    left: [1, middle],
    right: [last, middle],
    up: [middle, 1],
    down: [middle, last],
  };
  const [x, y] = crossings[dir];
  const advice = make("div", { className: `advice ${dir}` }, arrow(dir));
  advice.style.setProperty("--x", `${x}`);
  advice.style.setProperty("--y", `${y}`);
  surface.append(advice);
}

/** @param {number[][]} [first] the rows to begin with */
export function diagram(first) {
  const table = make("table");
  const element = make("div", { className: "board" }, make("div", { className: "spoken" }, table));
  const board = new Board(element);
  let size = 0;

  /** @param {Direction} [dir] */
  const point = (dir) => pointOn(element, size, dir);

  /**
   * @param {number[][]} rows
   * @param {Move | null} [step] what led to them from the rows on show
   */
  function show(rows, step) {
    size = rows.length;
    point();
    if (step) board.play(step);
    board.show(rows);
    tabulate(table, rows);
  }

  if (first) show(first);
  return { element, show, point, bump: (/** @type {Direction} */ dir) => board.bump(dir) };
}
