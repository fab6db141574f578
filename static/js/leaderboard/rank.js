/** A player's place, in words. */

import { boot, t } from "../boot.js";

const ordinals = new Intl.PluralRules(boot.language, { type: "ordinal" });

/** "12th". @param {number} rank */
export const ordinal = (rank) => t(`ordinal.${ordinals.select(rank)}`, { rank });

/**
 * A rank means nothing until there is someone to beat.
 * @param {number} rank
 * @param {number} entries
 */
export const describeRank = (rank, entries) =>
  entries > 1 ? t("leaderboard.own", { place: ordinal(rank) }) : t("leaderboard.alone");
