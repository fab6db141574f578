/** Words for what kind of game one is. */

/** @import {Unranked} from "api" */

import { t } from "../boot.js";

/**
 * "Daily", "Practice" or why the game is unranked. An ordinary game has no label.
 * @param {{daily: string | null, unranked_because: Unranked | null}} game
 */
export const standingLabels = ({ daily, unranked_because }) => [
  ...(daily ? [t("play.daily")] : []),
  ...(unranked_because ? [t(`play.unranked_${unranked_because}`)] : []),
];

/**
 * The size and the spawn rule, each only if it is not the default.
 * @param {{size: number, spawn: string}} rules
 */
export const unusualRules = ({ size, spawn }) =>
  [size === 4 ? "" : `${size}×${size}`, spawn === "even" ? "" : t(`play.${spawn}`)]
    .join(" ")
    .trim();
