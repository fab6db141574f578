/** One game in the list, known by its board, score, day and time. */

/** @import {Summary} from "api" */
/** @import {Game} from "../play/game.js" */

import { boot, t } from "../boot.js";
import { MILLISECONDS_A_DAY } from "../daily/days.js";
import { openScreen } from "../navigation/lazy.js";
import { duration } from "../play/labels.js";
import { resumeGame } from "../play/resume.js";
import { labelsOf } from "../play/rules.js";
import { button, iconButton, make } from "../ui/dom.js";
import { row, smallBoard } from "../ui/parts.js";
import { leaving } from "../ui/sheet.js";
import { icon } from "../ui/svg.js";

const DAYS_A_WEEK = 7;
const recently = new Intl.RelativeTimeFormat(boot.language, { numeric: "auto" });

/**
 * The address of a game's analysis screen.
 * @param {Summary} one
 */
export const analysisOf = ({ id, reviewable }) => (reviewable ? `review/${id}` : `replay/${id}`);

/** @param {Date} date */
const dayNumber = (date) =>
  Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / MILLISECONDS_A_DAY;

/**
 * "Today", "Yesterday", a weekday or a date, by the player's own calendar.
 * @param {Date} date
 */
function nameOfDay(date) {
  const now = new Date();
  const daysAgo = dayNumber(now) - dayNumber(date);
  if (daysAgo <= 1) return recently.format(-Math.max(daysAgo, 0), "day");
  if (daysAgo < DAYS_A_WEEK) return date.toLocaleDateString(boot.language, { weekday: "long" });
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(boot.language, { year, month: "short", day: "numeric" });
}

/**
 * @param {Game} game
 * @param {Summary} one
 */
function sideButton(game, { id, over }) {
  if (!over) {
    const resume = leaving(() => resumeGame(game, id));
    return button(t("history.resume"), resume, id === game.state?.id ? "primary" : "resume");
  }
  const share = iconButton(t("play.share"), icon("share"), () => openScreen(`share/${id}`, game));
  share.className = "share";
  return share;
}

/**
 * @param {Game} game
 * @param {Summary} one
 * @param {boolean} isBest
 */
export function gameRow(game, one, isBest) {
  const ariaLabel = t("history.top", { tile: `${one.top_tile}` });
  const { score, seconds, earned } = one;
  const best = t(earned.score > score ? "history.best_undone" : "history.best", {
    score: earned.score,
  });
  const time = seconds && seconds >= 1 ? [duration(seconds)] : [];
  const labels = [...(isBest ? [best] : []), ...labelsOf(one)];
  const day = nameOfDay(new Date(one.played));
  const content = {
    picture: make("span", { role: "img", ariaLabel }, smallBoard(one.board)),
    title: score.toLocaleString(boot.language),
    detail: [day[0].toLocaleUpperCase(boot.language) + day.slice(1), ...time, ...labels].join(
      " · ",
    ),
  };
  const opener = row(content, () => openScreen(analysisOf(one), game));
  return make("li", {}, opener, sideButton(game, one));
}
