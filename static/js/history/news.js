/** This place's line in the menu, which is also the headline of its screen. */

/** @import {Improvement} from "api" */

import { t } from "../boot.js";
import { get } from "../ui/requests.js";

/** Fewer games than this say nothing about what is usual. */
const FEWEST_FOR_USUAL = 3;

/** @param {Improvement} [improvement] missing until a game that counts has been finished */
export function describeProgress(improvement) {
  if (!improvement) return t("progress.none");
  const { recent, trend } = improvement;
  if (recent.games < FEWEST_FOR_USUAL) return t("progress.reached", { tile: `${recent.top_tile}` });
  const entry = trend === "up" ? "progress.usual_now" : "progress.usual";
  return t(entry, { tile: `${recent.usual_tile}` });
}

export const news = async () => describeProgress((await get("/games")).improvement[0]);
