/** Choosing and naming a game's rules. */

import { boot, t } from "../boot.js";
import { choice } from "./sheet.js";

const SIZES = ["3", "4", "5", "6", "7", "8"];
const SPAWNS = ["even", "classic"];

/**
 * @param {{size: number, spawn: string}} chosen
 * @param {(name: "size" | "spawn", value: string) => void} choose
 */
export function ruleChoices({ size, spawn }, choose) {
  return [
    choice(
      t("rules.size"),
      SIZES.map((n) => [n, `${n}×${n}`]),
      `${size}`,
      (value) => choose("size", value),
    ),
    choice(
      t("rules.spawn"),
      SPAWNS.map((rule) => [rule, t(`rules.${rule}`), t(`rules.${rule}_detail`)]),
      spawn,
      (value) => choose("spawn", value),
    ),
  ];
}

/**
 * A day of the daily board, which is the same date everywhere.
 * @param {string} day
 */
export const describeDay = (day) =>
  new Date(day).toLocaleDateString(boot.language, { dateStyle: "medium", timeZone: "UTC" });

/** @param {{rules: {size: number, spawn: string}, daily: string | null}} game */
export const describeRules = ({ rules: { size, spawn }, daily }) =>
  daily ? `${t("play.daily")} ${describeDay(daily)}` : `${size}×${size} ${t(`rules.${spawn}`)}`;
