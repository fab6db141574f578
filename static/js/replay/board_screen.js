/** The layout of a screen that is built around a board. */

import { make } from "../ui/dom.js";

/**
 * A heading, the board, and the rest under it. Where there is room, the board stands beside both.
 * @param {string} className
 * @param {Node | string} heading
 * @param {HTMLElement} board
 * @param {...(Node | string)} rest
 */
export function boardScreen(className, heading, board, ...rest) {
  const side = make("div", { className: "side column" }, ...rest);
  const layout = make("div", { className }, heading, board, side);
  return { element: make("div", { className: "board-screen" }, layout), side };
}
