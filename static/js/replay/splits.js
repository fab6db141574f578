/** How long a game took to make each large tile, and in all. */

/** @import {Replay} from "api" */

import { t } from "../boot.js";
import { duration } from "../play/labels.js";
import { chip, make } from "../ui/dom.js";
import { section } from "../ui/parts.js";

/**
 * @param {Node | string} name
 * @param {number} seconds
 */
const split = (name, seconds) =>
  make("div", {}, make("dt", {}, name), make("dd", {}, duration(seconds)));

/** @param {Replay} replay */
export function splits({ seconds, splits: times }) {
  if (!seconds || seconds < 1) return "";
  const tiles = Object.entries(times ?? {}).map(([tile, time]) => split(chip(Number(tile)), time));
  const all = make("dl", { className: "splits" }, ...tiles, split(t("replay.in_all"), seconds));
  return section("replay.time", all);
}
