/** What a merge gives back, and the small moments. None takes a key, and none stays on the board. */

/** @import {Slide} from "api" */
/** @import {State} from "../types.js" */

import { t } from "../boot.js";
import { byId, make } from "../ui/dom.js";
import { notify } from "../ui/notice.js";
import { calm, place } from "./board/board.js";
import { withTile } from "./goal.js";

/** A merge that makes this tile sends out a ring, and a player's first is a moment. */
const LARGE_TILE = 128;

/**
 * Let a move's points rise from its largest merge.
 * @param {State} state before the move
 * @param {Slide} slide
 */
export function reward({ rules: { size }, best_tile, counts_for_best }, { merges, gained }) {
  if (!gained || calm.matches) return;
  const [cell, value] = merges.reduce((one, other) => (other[1] > one[1] ? other : one));
  const isFirst = counts_for_best && value > best_tile;
  const kind = value < LARGE_TILE ? "" : isFirst ? "first" : "large";
  const mark = make("div", { className: `reward ${kind}`, ariaHidden: "true" });
  mark.dataset.points = `+${gained}`;
  mark.style.setProperty("--power", `${Math.log2(value)}`);
  mark.onanimationend = () => mark.remove();
  byId("board").append(place(mark, cell, size));
}

/**
 * @param {State} state
 * @param {State} before an earlier state of the same game
 */
export function tellFirstTile({ best_tile, rules }, before) {
  // The goal tile has the result to tell of it.
  if (best_tile <= before.best_tile || best_tile < LARGE_TILE || best_tile === rules.goal) return;
  const node = make("span", { className: "moment" }, ...withTile("play.first_tile", best_tile));
  notify("note", { text: t("play.first_tile", { tile: best_tile }), node });
}
