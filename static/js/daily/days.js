/** Naming a day of the daily board. */

import { boot } from "../boot.js";

/**
 * A day of the daily board, which is the same date everywhere.
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} [look]
 */
export const describeDay = (day, look = { month: "short", day: "numeric" }) =>
  new Date(day).toLocaleDateString(boot.language, { ...look, timeZone: "UTC" });
