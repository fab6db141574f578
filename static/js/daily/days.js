/** Naming a day of the daily board, and picking one. */

import { boot, t } from "../boot.js";
import { make } from "../ui/dom.js";

/** No daily board is older than this. */
const FIRST_DAY = "2000-01-01";

/**
 * A day of the daily board, which is the same date everywhere.
 * @param {string} day
 */
export const describeDay = (day) =>
  new Date(day).toLocaleDateString(boot.language, { dateStyle: "medium", timeZone: "UTC" });

/**
 * A field that is valid while it holds a day that has a board.
 * @param {string} wanted its first value, if that is such a day
 * @param {string} today the server's
 * @param {() => void} corrected told when the field has put itself back to today
 */
export function dayPicker(wanted, today, corrected) {
  const day = make("input", { type: "date", ariaLabel: t("board.day"), required: true });
  Object.assign(day, { min: FIRST_DAY, max: today, value: wanted });
  if (!day.validity.valid) day.value = today;
  // A date that is being typed passes through days that have no board, so it is put right last.
  day.onblur = () => {
    if (day.validity.valid) return;
    day.value = today;
    corrected();
  };
  return day;
}
