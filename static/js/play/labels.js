/** Words for what kind of game one is. */

import { t } from "../boot.js";

/**
 * The size and the spawn rule, each only if it is not the default.
 * @param {{size: number, spawn: string}} rules
 */
export const unusualRules = ({ size, spawn }) =>
  [size === 4 ? "" : `${size}×${size}`, spawn === "even" ? "" : t("play.classic")].join(" ").trim();
