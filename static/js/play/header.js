/** The score and the best score. */

/** @import {State} from "../types.js" */

import { boot, t } from "../boot.js";
import { byId } from "../ui/dom.js";
import { unusualRules } from "./labels.js";

const numbers = new Intl.NumberFormat(boot.language);

/** The game that has passed the best score while this page was watching. */
let recordGame = "";
/** The game that has been seen below the best score. */
let trailingGame = "";

/**
 * @param {string} id
 * @param {number} value
 */
function showNumber(id, value) {
  const text = numbers.format(value);
  byId(id).textContent = text;
  byId(id).style.setProperty("--digits", `${text.length}`);
}

/**
 * @param {State} state
 * @param {number} [gained] by a move that is on its way
 */
export function showScores({ score, best, counts_for_best }, gained = 0) {
  showNumber("score", score + gained);
  showNumber("best", counts_for_best ? Math.max(best, score + gained) : best);
}

/** @param {State} state */
export const isNewBest = ({ game_id, score, best }) => recordGame === game_id && score === best;

/**
 * @param {State} state
 * @param {State} [before] an earlier state of the same game
 */
export function showHeader(state, before) {
  showScores(state);
  // In a player's first game the best score only ever follows the score, which is no news.
  if (state.score < state.best) trailingGame = state.game_id;
  if (before && state.best > before.best && trailingGame === state.game_id) {
    recordGame = state.game_id;
  }
  const beaten = isNewBest(state);
  byId("best-box").classList.toggle("beaten", beaten);
  byId("best-label").textContent = beaten
    ? t("play.new_best")
    : `${t("play.best")} ${unusualRules(state.rules)}`.trim();
}
