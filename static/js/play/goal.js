/** By the board: what is unusual about the game, and what to aim for next. */

/** @import {State} from "../types.js" */

import { t } from "../boot.js";
import { describeDay } from "../daily/days.js";
import { byId, chip } from "../ui/dom.js";
import { LARGE_TILE, largestTile, learnExperience, usualTile } from "./experience.js";
import { unusualRules } from "./labels.js";

/** A newcomer is told how to play until they have made this tile. */
const KNOWS_HOW = 16;
const touch = matchMedia("(pointer: coarse)");

/**
 * A catalogue entry whose {{tile}} is drawn as a tile.
 * @param {string} entry
 * @param {number} value
 */
export function withTile(entry, value) {
  const [before, after] = t(entry, { tile: "\0" }).split("\0");
  return [before, chip(value), after];
}

/** @param {State} state */
export const topTile = ({ board }) => Math.max(...board.flat());

/** @param {State} state */
function nextGoal(state) {
  const { rules } = state;
  const top = topTile(state);
  const reached = Math.max(top, largestTile(state));
  if (reached < KNOWS_HOW) return [t(touch.matches ? "play.how_touch" : "play.how")];
  const withinReach = Math.max(LARGE_TILE, 2 * top, 2 * usualTile(state));
  const goal = top >= rules.goal ? 2 * top : Math.min(rules.goal, withinReach);
  return withTile("play.goal", goal);
}

/** @type {State} */
let shown;

const showNextGoal = () => byId("how").replaceChildren(...nextGoal(shown));

/** @param {State} state */
export function showGoal(state) {
  shown = state;
  learnExperience(state, showNextGoal);
  const { rules, daily, standing, challenge } = state;
  const practice = standing === "practice" && !challenge;
  const day = daily ? [t("play.daily"), describeDay(daily)] : [];
  const labels = [unusualRules(rules), ...day, practice && t("label.practice")];
  byId("mode").textContent = labels.filter(Boolean).join(" · ");
  showNextGoal();
}
