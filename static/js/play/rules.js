/** Choosing and naming a game's rules. */

/** @import {Unranked} from "api" */

import { t } from "../boot.js";
import { describeDay } from "../daily/days.js";
import { choice } from "../ui/sheet.js";
import { unusualRules } from "./labels.js";

export const SIZES = ["3", "4", "5", "6", "7", "8"];
export const SPAWNS = ["even", "classic"];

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
 * Why a game is unranked, if it is, for a line that names a daily game's day itself.
 * @param {{unranked_because: Unranked | null}} game
 */
export const unrankedLabels = ({ unranked_because }) =>
  unranked_because ? [t(`label.${unranked_because}`)] : [];

/** @param {{rules: {size: number, spawn: string}, daily: string | null}} game */
export function describeRules({ rules, daily }) {
  if (daily) return `${t("play.daily")} ${describeDay(daily)}`;
  return unusualRules(rules) || `${rules.size}×${rules.size}`;
}
