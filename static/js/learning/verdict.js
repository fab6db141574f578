/** The parts of what the coach says about a move. */

/** @import {Direction, Mistake, PuzzleVerdict} from "api" */

import { t } from "../boot.js";
import { diagram } from "../play/board/diagram.js";
import { make } from "../ui/dom.js";
import { arrow } from "../ui/svg.js";

/**
 * A direction, as an arrow and in words.
 * @param {string} entry of the catalogue, with a blank for the direction
 * @param {Direction} dir
 * @param {"good" | "bad" | ""} [tone]
 */
export const moveLabel = (entry, dir, tone = "") =>
  make("span", { className: `move ${tone}` }, arrow(dir), t(entry, { dir: t(`play.${dir}`) }));

/** @param {...(Node | string)} parts */
export const headline = (...parts) => make("p", { className: "headline" }, ...parts);

/** @param {string} sentence */
export const reasonLine = (sentence) => make("p", { className: "reason" }, sentence);

/**
 * The boards that the two moves leave, side by side; only one if they are the same move.
 * @param {Mistake | PuzzleVerdict} comparison
 * @param {boolean} [asGood] whether the move played was as good as the coach's
 */
export function outcomes({ played, better, after }, asGood = false) {
  /** @type {(label: Node, rows: number[][] | null) => HTMLElement} */
  const figure = (label, rows) =>
    make("figure", {}, make("figcaption", {}, label), diagram(rows ?? undefined).element);
  const coachs = moveLabel(asGood ? "coach.choice" : "coach.better", better, "good");
  return make(
    "div",
    { className: "outcomes", ariaLive: "off" },
    figure(moveLabel("coach.played", played, asGood ? "good" : "bad"), after.played),
    played === better ? "" : figure(coachs, after.better),
  );
}
