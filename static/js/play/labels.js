/** Words for what kind of game one is, and for how long it took. */

import { boot, t } from "../boot.js";

/**
 * The size and the spawn rule, each only if it is not the default.
 * @param {{size: number, spawn: string}} rules
 */
export const unusualRules = ({ size, spawn }) =>
  [size === 4 ? "" : `${size}×${size}`, spawn === "even" ? "" : t("play.classic")].join(" ").trim();

/**
 * Why a game has no place on a leaderboard.
 * @param {{unranked_because: string | null}} game
 */
export const whyUnranked = ({ unranked_because }) =>
  t("play.unranked", { why: t(`label.${unranked_because}`) });

/**
 * A time by its two largest units, such as "4m 12s".
 * @param {number} seconds
 */
export function duration(seconds) {
  const whole = Math.round(seconds);
  const units = { hour: whole / 3600, minute: (whole / 60) % 60, second: whole % 60 };
  const all = Object.entries(units).map(([unit, count]) =>
    Math.floor(count).toLocaleString(boot.language, { style: "unit", unit, unitDisplay: "narrow" }),
  );
  const largest = units.hour >= 1 ? 0 : units.minute >= 1 ? 1 : 2;
  return all.slice(largest, largest + 2).join(" ");
}
