/** One game in History. */

/** @import {Summary} from "api" */
/** @import {Game} from "../play/game.js" */

import { boot, t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { resumeGame } from "../play/resume.js";
import { describeRules } from "../play/rules.js";
import { button, make } from "../ui/dom.js";
import { leaving } from "../ui/sheet.js";

/**
 * The address of a game's analysis screen.
 * @param {Summary} one
 */
export const analysisOf = ({ id, reviewable }) => (reviewable ? `review/${id}` : `replay/${id}`);

/**
 * The day, with the time if it is in this year and otherwise with the year.
 * @param {string} time
 */
function when(time) {
  const date = new Date(time);
  /** @type {Intl.DateTimeFormatOptions} */
  const detail =
    date.getFullYear() === new Date().getFullYear()
      ? { hour: "numeric", minute: "2-digit" }
      : { year: "numeric" };
  return date.toLocaleString(boot.language, { month: "short", day: "numeric", ...detail });
}

/** @param {number} value */
function topTile(value) {
  const short = value < 1e4 ? `${value}` : `${value / 1024}K`;
  const label = t("history.top", { tile: `${value}` });
  const tile = make("span", { className: "tile", role: "img", ariaLabel: label }, short);
  tile.dataset.value = `${value}`;
  return tile;
}

/**
 * What sets a game apart from an ordinary one.
 * @param {Summary} one
 */
function labels({ daily, challenge, continues, over, unranked_because }) {
  // Every challenge is practice too, which would say less.
  const unranked = unranked_because && !challenge ? t(`play.unranked_${unranked_because}`) : "";
  return [
    daily ? t("play.daily") : "",
    challenge ? t("history.challenge") : "",
    unranked,
    continues ? t("history.continues") : "",
    over ? "" : t("history.unfinished"),
  ].filter(Boolean);
}

/**
 * @param {Game} game
 * @param {Summary} one
 */
export function gameRow(game, one) {
  const { id, rules } = one;
  const points = make("strong", {}, t("history.points", { count: one.score }));
  const tags = labels(one).map((label) => make("small", { className: "tag" }, label));
  const started = make("time", { dateTime: one.started }, when(one.started));
  const words = make(
    "span",
    { className: "words" },
    make("span", { className: "points" }, points, ...tags),
    make("small", {}, `${describeRules({ rules, daily: null })} · `, started),
  );
  const opener = button("", () => openScreen(analysisOf(one), game), "open");
  opener.append(topTile(one.top_tile), words);
  const resume = leaving(() => resumeGame(game, id));
  const other = one.over
    ? button(t("play.share"), () => openScreen(`share/${id}`, game))
    : button(t("history.resume"), resume);
  return make("li", {}, opener, other);
}
