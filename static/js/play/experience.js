/** How far the player has got in other games. A state tells only of its own size and rule. */

/** @import {History} from "api" */
/** @import {Outcome, State} from "../types.js" */

import { attempt } from "../connection.js";

/** The first tile that is named as a goal, and the first that is a moment. */
export const LARGE_TILE = 128;

let largest = 0;
/** @type {History["improvement"]} */
let kinds = [];
/** The game during which the server was last asked. */
let askedIn = "";

/**
 * The largest tile that the player is known to have made, on any board.
 * @param {State} state
 */
export const largestTile = ({ best_tile }) => Math.max(largest, best_tile);

/**
 * What most of their recent games reached under these rules. One's best is seldom more than two
 * doublings above that, which has to do until the server has answered.
 * @param {State} state
 */
export function usualTile({ rules: { size, spawn }, best_tile }) {
  const kind = kinds.find(({ rules }) => rules.size === size && rules.spawn === spawn);
  return kind?.recent.usual_tile ?? best_tile / 4;
}

/**
 * Take note of a state, and ask about the other games once in each game.
 * @param {State} state
 * @param {() => void} learned
 */
export async function learnExperience(state, learned) {
  const { game_id, best_tile, worth_restoring } = state;
  // A newcomer has nothing to ask about, and neither has someone who has deleted their data.
  if (!worth_restoring && best_tile < LARGE_TILE) {
    [largest, kinds, askedIn] = [0, [], game_id];
    return;
  }
  largest = largestTile(state);
  if (askedIn === game_id) return;
  askedIn = game_id;
  /** @type {Outcome<History>} */
  const { answer } = await attempt({ path: "games" });
  if (!answer || "error" in answer || askedIn !== game_id) return;
  kinds = answer.improvement;
  const own = answer.games.filter((game) => game.counts_for_best);
  const tiles = [...kinds.map((kind) => kind.best_tile), ...own.map((one) => one.earned.top_tile)];
  largest = Math.max(largest, ...tiles);
  learned();
}
