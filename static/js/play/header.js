/** The score, and beside it the one to beat: the player's best, or in a challenge their friend's. */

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
 * @param {number | null} value
 */
function showNumber(id, value) {
  const text = value === null ? "–" : numbers.format(value);
  byId(id).textContent = text;
  byId(id).style.setProperty("--digits", `${text.length}`);
}

/**
 * @param {State} state
 * @param {number} [gained] by a move that is on its way
 */
export function showScores({ score, best, counts_for_best, challenge }, gained = 0) {
  showNumber("score", score + gained);
  // Practice earns no Best, and a Best of 0 beside a real score would look like a fault.
  const own = counts_for_best ? Math.max(best, score + gained) : best || null;
  showNumber("best", challenge?.score ?? own);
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
  const { challenge, score, rules } = state;
  const beaten = challenge ? score > challenge.score : isNewBest(state);
  const own = beaten ? t("play.new_best") : `${t("play.best")} ${unusualRules(rules)}`.trim();
  byId("best-box").classList.toggle("beaten", beaten);
  byId("best-label").textContent = challenge ? t("play.target") : own;
}
