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

/** @param {Attempt} attempt */
export const bothScores = ({ score, challenge }) =>
  t("challenge.scores", { score, target: challenge?.score ?? 0 });
