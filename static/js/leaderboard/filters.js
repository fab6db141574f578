/** Picking a leaderboard: one list of them all, and a period, or for the daily board a day. */

import { t } from "../boot.js";
import { fetchDay, fetchToday } from "../daily/today.js";
import { describeRules, SIZES, SPAWNS } from "../play/rules.js";
import { choice } from "../ui/choice.js";
import { make } from "../ui/dom.js";
import { leaderboardOf } from "./address.js";

const DAILY = "daily";
/** No daily board is older than this. */
const FIRST_DAY = "2014-01-01";

/** @param {{size: number, spawn: string}} rules */
const optionFor = (rules) =>
  make("option", { value: leaderboardOf({ rules, daily: null }) }, describeRules(rules));

/**
 * @param {URLSearchParams} wanted the first choice. Whatever is wrong in it gets its default.
 * @param {() => void} changed
 */
export function leaderboardFilters(wanted, changed) {
  const size = SIZES.find((one) => `${one}` === wanted.get("size")) ?? 4;
  const spawn = SPAWNS.find((one) => one === wanted.get("spawn")) ?? "even";
  const picker = make(
    "select",
    { ariaLabel: t("leaderboard.which") },
    make("option", { value: DAILY }, t("leaderboard.daily")),
    ...SPAWNS.flatMap((spawn) => SIZES.map((size) => optionFor({ size, spawn }))),
  );
  picker.value = wanted.has("daily")
    ? DAILY
    : leaderboardOf({ rules: { size, spawn }, daily: null });

  let period = wanted.get("period") === "all" ? "all" : "week";
  const periods = choice(
    t("leaderboard.period"),
    [
      ["week", t("leaderboard.week")],
      ["all", t("leaderboard.all_time")],
    ],
    period,
    (chosen) => (period = chosen),
  );
  periods.querySelector("legend")?.classList.add("spoken");

  const day = make("input", { type: "date", ariaLabel: t("leaderboard.day"), required: true });
  Object.assign(day, { min: FIRST_DAY, value: wanted.get("daily") });
  // A date that is being typed passes through days that have no board, so it is put right last.
  day.onblur = () => {
    if (day.validity.valid) return;
    day.value = day.max;
    changed();
  };

  /** The leaderboard's address, or null while the date is one that has no board. */
  async function address() {
    day.hidden = picker.value !== DAILY;
    periods.hidden = !day.hidden;
    if (day.hidden) return picker.value + (period === "all" ? "&period=all" : "");
    if (!day.max) {
      // A friend's link can lead to the board of a date that has not begun here.
      const { day: today } = await fetchToday();
      day.max = day.value > today && (await fetchDay(day.value)) ? day.value : today;
      if (!day.validity.valid) day.value = day.max;
    }
    return day.validity.valid ? `leaderboard?daily=${day.value}` : null;
  }

  return {
    element: make("div", { className: "filters", onchange: changed }, picker, periods, day),
    address,
  };
}
