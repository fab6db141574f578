/** A picture of one board on a computer and on a phone. */

import { make } from "../ui/dom.js";
import { smallBoard } from "../ui/parts.js";

/** @param {number[][]} board */
export const onTwoScreens = (board) =>
  make(
    "div",
    { className: "two-screens" },
    make("span", {}, smallBoard(board)),
    make("span", {}, smallBoard(board)),
  );
