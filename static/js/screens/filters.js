/** The line of controls that picks a leaderboard: a size and a spawn rule, or a day. */

import { t } from "../boot.js";
import { make } from "../view/dom.js";
import { leaderboardOf, SIZES, SPAWNS } from "./rules.js";

/** No daily board is older than this. */
const FIRST_DAY = "2000-01-01";
const DAILY = "daily";

/** @type {(value: string, label: string) => HTMLElement} */
const option = (value, label) => make("option", { value }, label);

/**
 * @param {URLSearchParams} wanted the first choice. Whatever is wrong in it gets its default.
 * @param {string} today the server's
 * @param {() => void} changed
 */
export function leaderboardFilters(wanted, today, changed) {
  const sizes = SIZES.map((size) => option(size, `${size}×${size}`));
  const board = make(
    "select",
    { ariaLabel: t("board.which") },
    option(DAILY, t("play.daily")),
    make("optgroup", { label: t("board.all") }, ...sizes),
  );
  const size = SIZES.find((one) => one === wanted.get("size")) ?? "4";
  board.value = wanted.has("daily") ? DAILY : size;

  const spawns = SPAWNS.map((rule) => option(rule, t(`board.spawn_${rule}`)));
  const spawn = make("select", { ariaLabel: t("rules.spawn") }, ...spawns);
  spawn.value = SPAWNS.find((one) => one === wanted.get("spawn")) ?? "even";

  const day = make("input", { type: "date", ariaLabel: t("board.day"), required: true });
  Object.assign(day, { min: FIRST_DAY, max: today, value: wanted.get("daily") ?? "" });
  if (!day.validity.valid) day.value = today;

  function showDayOrSpawn() {
    spawn.hidden = board.value === DAILY;
    day.hidden = !spawn.hidden;
  }

  /** The leaderboard's address, or null while the date is one that has no board. */
  function address() {
    if (!day.validity.valid) return null;
    const rules = { size: Number(board.value), spawn: spawn.value };
    return leaderboardOf({ rules, daily: day.hidden ? null : day.value });
  }

  // A date that is being typed passes through days that have no board, so it is put right last.
  day.onblur = () => {
    if (day.validity.valid) return;
    day.value = today;
    changed();
  };
  board.onchange = showDayOrSpawn;
  showDayOrSpawn();
  const line = make("div", { className: "filters", onchange: changed }, board, spawn, day);
  return { line, address };
}
