/** This place's line in the menu. */

/** @import {Summary} from "api" */

import { t } from "../boot.js";
import { get } from "../ui/requests.js";

/** @param {Summary | null} attempt */
function progress(attempt) {
  if (!attempt?.moves) return t("daily.unplayed");
  return t(attempt.over ? "daily.scored" : "daily.so_far", { score: attempt.score });
}

/** One day is no streak yet. @param {number} days */
export const describeStreak = (days) => (days > 1 ? [t("daily.in_a_row", { days })] : []);

export async function news() {
  const { game, streak } = await get("/daily");
  return [progress(game), ...describeStreak(streak)].join(" · ");
}
