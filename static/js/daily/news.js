/** This place's news in the menu. */

/** @import {Summary} from "api" */

import { t } from "../boot.js";
import { make } from "../ui/dom.js";
import { countdown } from "./countdown.js";
import { fetchToday } from "./today.js";

/** @param {Summary | null} attempt */
function progress(attempt) {
  if (!attempt?.moves) return t("daily.unplayed");
  return t(attempt.over ? "daily.scored" : "daily.so_far", { score: attempt.score });
}

/** One day is no streak yet. @param {number} days */
export const describeStreak = (days) => (days > 1 ? [t("daily.in_a_row", { count: days })] : []);

/** Holds an unseen countdown to midnight, so that a menu that is left open tells of the new day. */
const alarm = make("div", { hidden: true });
alarm.addEventListener("time-up", () =>
  alarm.closest("dialog")?.dispatchEvent(new Event("return")),
);

/** @param {number} seconds */
function refreshMenuIn(seconds) {
  alarm.replaceChildren(countdown(seconds));
  document.querySelector(".sheet.menu")?.append(alarm);
}

export async function news() {
  const { game, streak, seconds_to_next } = await fetchToday();
  refreshMenuIn(seconds_to_next);
  return [progress(game), ...describeStreak(streak)].join(" · ");
}
