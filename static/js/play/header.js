/** Above the board: the scores, what kind of game this is, and quiet word of new bests. */

/** @import {State} from "../types.js" */

import { boot, t } from "../boot.js";
import { byId } from "../ui/dom.js";
import { notify } from "../ui/notice.js";
import { standingLabels, unusualRules } from "./labels.js";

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

/**
 * @param {State} state
 * @param {State} before an earlier state of the same game
 */
function markBests(state, before) {
  // In a player's first game the best score only ever follows the score, which is no news.
  if (state.score < state.best || before.score < before.best) trailingGame = state.game_id;
  if (state.best > before.best && trailingGame === state.game_id && recordGame !== state.game_id) {
    recordGame = state.game_id;
    notify("note", { text: t("play.new_best") });
  }
  if (state.best_tile > before.best_tile && before.best_tile >= state.rules.goal) {
    notify("note", { text: t("play.first_tile", { tile: `${state.best_tile}` }) });
  }
}

/**
 * What kind of game this is. For a challenge, that is the score to beat.
 * @param {State} state
 */
function labelsOf(state) {
  if (!state.challenge) return standingLabels(state);
  const { score } = state.challenge;
  return [t(state.score > score ? "play.target_passed" : "play.target", { score })];
}

/**
 * @param {State} state
 * @param {State} [before]
 */
export function showHeader(state, before) {
  const rules = unusualRules(state.rules);
  showScores(state);
  if (before?.game_id === state.game_id) markBests(state, before);
  byId("mode").textContent = [rules, ...labelsOf(state)].filter(Boolean).join(" · ");
  byId("mode").className = state.challenge ? "target" : "";
  byId("best-rules").textContent = rules && ` ${rules}`;
  byId("best-box").classList.toggle("beaten", recordGame === state.game_id);
}
