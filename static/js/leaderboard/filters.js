/** The line of controls that picks a leaderboard: a size and a spawn rule, or a day. */

import { t } from "../boot.js";
import { dayPicker } from "../daily/days.js";
import { SIZES, SPAWNS } from "../play/rules.js";
import { make } from "../ui/dom.js";
import { leaderboardOf } from "./address.js";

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

  const day = dayPicker(wanted.get("daily") ?? "", today, changed);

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

  board.onchange = showDayOrSpawn;
  showDayOrSpawn();
  const line = make("div", { className: "filters", onchange: changed }, board, spawn, day);
  return { line, address };
}
