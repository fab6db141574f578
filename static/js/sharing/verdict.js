/** How an attempt at a challenge stands, in words. */

/** @import {Summary} from "api" */

import { t } from "../boot.js";

/** @param {Summary} attempt */
export function verdict({ over, score, challenge }) {
  const target = challenge?.score ?? 0;
  const lead = score - target;
  const ending = lead > 0 ? "challenge.won" : lead < 0 ? "challenge.lost" : "challenge.tied";
  return {
    title: t(over ? ending : "challenge.unfinished", { gap: Math.abs(lead) }),
    scores: t("challenge.scores", { score, target }),
  };
}
