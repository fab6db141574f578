/** The parts of what the coach says about a move. */

/** @import {Direction, Mistake, PuzzleVerdict} from "api" */

import { t } from "../boot.js";
import { diagram } from "../play/board/diagram.js";
import { make } from "../ui/dom.js";
import { fold } from "../ui/parts.js";

/**
 * A catalogue entry that may name the move played.
 * @param {string} entry
 * @param {Direction} [played]
 */
export const aboutPlayed = (entry, played) => t(entry, played && { played: t(`play.${played}`) });

/**
 * The line under a board: what the coach finds, and why.
 * @param {string} finding
 * @param {string} reason
 */
export const caption = (finding, reason) =>
  make("p", {}, make("strong", {}, finding), " ", make("span", { className: "reason" }, reason));

/**
 * The boards that two moves leave, side by side and folded away.
 * @param {Mistake | PuzzleVerdict} moves
 */
export function comparison({ played, better, after }) {
  /** @type {(dir: Direction, rows: number[][] | null) => HTMLElement} */
  const outcome = (dir, rows) =>
    make(
      "figure",
      {},
      diagram(rows ?? undefined).element,
      make("figcaption", { className: "quiet" }, t(`play.${dir}`)),
    );
  const both = [outcome(played, after.played), outcome(better, after.better)];
  return fold("coach.compare", make("div", { className: "outcomes" }, ...both));
}
