/** Naming a day of the daily board. */

import { boot, t } from "../boot.js";

export const MILLISECONDS_A_DAY = 24 * 60 * 60 * 1000;

/**
 * A day of the daily board, which is the same date everywhere. This year's needs no year.
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} [look]
 */
export function describeDay(day, look) {
  const date = new Date(day);
  const year = date.getUTCFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const parts = look ?? { year, month: "short", day: "numeric" };
  return date.toLocaleDateString(boot.language, { ...parts, timeZone: "UTC" });
}

/** "Board of Jun 15", or nothing for a game that has no day. @param {string | null} [day] */
export const boardOf = (day) => (day ? t("daily.title", { day: describeDay(day) }) : "");
