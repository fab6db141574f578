/** What a merge gives back, and the small moments. None takes a key, and none stays on the board. */

/** @import {Slide} from "api" */
/** @import {Cue} from "../feedback/tones.js" */
/** @import {State} from "../types.js" */

import { t } from "../boot.js";
import { byId, make } from "../ui/dom.js";
import { notify } from "../ui/notice.js";
import { calm, place } from "./board/board.js";
import { LARGE_TILE, largestTile } from "./experience.js";
import { withTile } from "./goal.js";

/**
 * Tell sound and vibration, which come with the other screens, what has happened.
 * @param {Cue} detail
 */
export const cue = (detail) => dispatchEvent(new CustomEvent("cue", { detail }));

/**
 * Let a move's points rise from its largest merge, and send out a ring from a large one.
 * @param {State} state before the move
 * @param {Slide} slide
 */
export function reward(state, { merges, gained }) {
  cue({ made: Math.max(0, ...merges.map(([, value]) => value)) });
  if (!gained || calm.matches) return;
  const [cell, value] = merges.reduce((one, other) => (other[1] > one[1] ? other : one));
  const isFirst = state.counts_for_best && value > largestTile(state);
  const kind = value < LARGE_TILE ? "" : isFirst ? "first" : "large";
  const mark = make("div", { className: `reward ${kind}`, ariaHidden: "true" });
  mark.dataset.points = `+${gained}`;
  mark.style.setProperty("--power", `${Math.log2(value)}`);
  mark.onanimationend = () => mark.remove();
  byId("board").append(place(mark, cell, state.rules.size));
}

/**
 * @param {State} state
 * @param {State} before an earlier state of the same game
 */
export function tellFirstTile({ best_tile, rules }, before) {
  // The goal tile has the result to tell of it.
  if (best_tile <= largestTile(before) || best_tile < LARGE_TILE || best_tile === rules.goal)
    return;
  const node = make("span", { className: "moment" }, ...withTile("play.first_tile", best_tile));
  notify("note", { text: t("play.first_tile", { tile: best_tile }), node });
}
