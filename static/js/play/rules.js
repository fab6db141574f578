/** Choosing and naming a game's rules. */

/** @import {Summary} from "api" */

import { t } from "../boot.js";
import { choice } from "../ui/choice.js";
import { unusualRules } from "./labels.js";

export const SIZES = [3, 4, 5, 6, 7, 8];
export const SPAWNS = ["even", "classic"];

/**
 * @param {{size: number, spawn: string}} chosen
 * @param {(name: "size" | "spawn", value: string) => void} choose
 */
export function ruleChoices({ size, spawn }, choose) {
  return [
    choice(
      t("rules.size"),
      SIZES.map((n) => [`${n}`, `${n}×${n}`]),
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

/** @param {{size: number, spawn: string}} rules */
export const describeRules = ({ size, spawn }) =>
  spawn === "even" ? `${size}×${size}` : `${size}×${size} · ${t("play.classic")}`;

/**
 * What sets a game apart from an ordinary one.
 * @param {Pick<Summary, "rules" | "daily" | "unranked_because"> & Partial<Summary>} game
 */
export function labelsOf({ rules, daily, unranked_because, challenge }) {
  // Every challenge is practice too, which would say less.
  const unranked = challenge ? "challenge.title" : unranked_because && `label.${unranked_because}`;
  return [
    unusualRules(rules),
    daily ? t("leaderboard.daily") : "",
    unranked ? t(unranked) : "",
  ].filter(Boolean);
}
