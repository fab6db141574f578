/** How an attempt at a challenge stands, in words. */

/** @import {Summary} from "api" */
/** @typedef {Pick<Summary, "over" | "score" | "challenge">} Attempt */

import { t } from "../boot.js";

/** @param {Attempt} attempt */
export function verdict({ over, score, challenge }) {
  const lead = score - (challenge?.score ?? 0);
  const ending = lead > 0 ? "play.beaten" : lead < 0 ? "play.short" : "play.level";
  return t(over ? ending : "challenge.unfinished", { gap: Math.abs(lead) });
}

/**
 * The scores behind the verdict, which is on the player's best attempt.
 * @param {Attempt} best
 * @param {Attempt | null} latest
 */
export function bothScores({ score, challenge }, latest) {
  const entry = latest && latest.score !== score ? "play.best_try" : "play.against";
  return t(entry, { score, target: challenge?.score ?? 0 });
}
