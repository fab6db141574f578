/** The card that a daily game ends on: rank, streak, time to the next, a name field and Copy. */

/** @import {Standing, Summary, Today} from "api" */

import { boot, t } from "../boot.js";
import { entryForm } from "../leaderboard/entry_form.js";
import { unrankedLabels } from "../play/rules.js";
import { copyable, copyButton } from "../ui/clipboard.js";
import { button, make } from "../ui/dom.js";
import { actions, figure, figures, section } from "../ui/parts.js";
import { get } from "../ui/requests.js";
import { countdown } from "./countdown.js";

/**
 * A finished daily game as text that gives nothing away. The streak is today's, so an earlier
 * day's result has none.
 * @param {Summary} game
 * @param {string} day
 * @param {Today} today
 */
function resultText(game, day, today) {
  const streak = day === today.day ? [t("daily.days", { count: today.streak })] : [];
  return [
    ["2048", `${t("play.daily")} ${day}`, ...unrankedLabels(game)].join(" · "),
    t("play.result", { score: game.score, count: game.moves }),
    [t("daily.top", { tile: `${game.top_tile}` }), ...streak].join(" · "),
    new URL(`${boot.root}#daily`, location.href).href,
  ].join("\n");
}

/**
 * That text, as a section of the Share screen.
 * @param {Summary} game
 * @param {string} day
 */
export async function resultSection(game, day) {
  const text = resultText(game, day, await get("/daily"));
  return section("daily.result", copyable(t("daily.result"), text));
}

/** @param {Today} today */
export const todaysFigures = ({ streak, seconds_to_next }) => [
  figure("daily.streak", t("daily.streak_days", { count: streak })),
  figure("daily.next", countdown(seconds_to_next)),
];

/** @param {string} day */
function dayFigure(day) {
  const look = /** @type {const} */ ({ month: "short", day: "numeric", timeZone: "UTC" });
  return figure("daily.day", new Date(day).toLocaleDateString(boot.language, look));
}

/**
 * A game that is yet to be submitted is counted among the entries.
 * @param {Standing} standing
 */
function describeRank({ game, rank, entries, listed }) {
  if (!listed && !game.submittable) return "–";
  return t("daily.rank", { rank, entries: listed ? entries : entries + 1 });
}

/**
 * @param {Standing} standing of a finished game
 * @param {string} day the game's
 * @param {Today} today
 * @param {() => void} openLeaderboard
 */
export function dailyCard(standing, day, today, openLeaderboard) {
  const rank = make("span", { className: "rank" }, describeRank(standing));
  rank.style.setProperty("--digits", `${describeRank(standing).length}`);
  const others = day === today.day ? todaysFigures(today) : [dayFigure(day)];
  const { copy, byHand } = copyButton(t("daily.result"), resultText(standing.game, day, today));
  return make(
    "div",
    { className: "daily-card" },
    figures(figure("ranking.rank", rank), ...others),
    entryForm(standing, (now) => rank.replaceChildren(describeRank(now))),
    actions(copy, button(t("play.leaderboard"), openLeaderboard)),
    byHand,
  );
}
