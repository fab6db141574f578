/** Today's board: the way in, or the result, and yesterday's attempt while it still counts. */

/** @import {Today} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { leaderboardOf } from "../leaderboard/address.js";
import { standingOf } from "../leaderboard/entry_form.js";
import { openScreen } from "../navigation/lazy.js";
import { resumeGame } from "../play/resume.js";
import { button, make } from "../ui/dom.js";
import { actions, figure, figures, section } from "../ui/parts.js";
import { fill, get } from "../ui/requests.js";
import { leaving, makeSheet } from "../ui/sheet.js";
import { countdown } from "./countdown.js";
import { dailyCard, todaysFigures } from "./daily_card.js";
import { describeDay } from "./days.js";

/**
 * Start today's game, or go back to it. This waits for a newcomer's first game to be dealt, or
 * the queue would take it for a second press of Start.
 * @param {Game} game
 */
const playToday = (game) => game.whenIdle(() => game.act({ path: "new", body: { daily: true } }));

/**
 * @param {Game} game
 * @param {Today} today
 * @returns {Promise<Node[]>}
 */
async function todaysPart(game, today) {
  const { day, game: mine } = today;
  const openLeaderboard = () => openScreen(`leaderboard?daily=${day}`, game);
  const date = make("p", { className: "quiet" }, describeDay(day));
  if (mine?.over) {
    const score = t("play.result", { score: mine.score, count: mine.moves });
    const card = dailyCard(await standingOf(mine.id), day, today, openLeaderboard);
    return [make("div", {}, date, make("h3", {}, score)), card];
  }
  const start = leaving(() => playToday(game));
  return [
    date,
    make("p", {}, t("daily.about")),
    figures(...todaysFigures(today)),
    actions(
      button(t(mine ? "daily.resume" : "daily.play"), start, "primary"),
      button(t("play.leaderboard"), openLeaderboard),
    ),
  ];
}

/**
 * @param {Game} game
 * @param {NonNullable<Today["yesterday"]>} yesterday
 */
function yesterdaysPart(game, { game: attempt, seconds_left }) {
  const resume = leaving(() => resumeGame(game, attempt.id));
  const about = attempt.over ? "daily.yesterday_unsubmitted" : "daily.yesterday_unfinished";
  return section(
    "daily.yesterday",
    make("p", {}, t(about)),
    figures(figure("play.score", attempt.score), figure("daily.closes", countdown(seconds_left))),
    attempt.over
      ? button(t("daily.yesterday_submit"), () => openScreen(leaderboardOf(attempt), game))
      : button(t("daily.yesterday_resume"), resume),
  );
}

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("daily.title"));
  const load = () =>
    fill(body, async () => {
      const today = await get("/daily");
      return [
        make("section", {}, ...(await todaysPart(game, today))),
        today.yesterday ? yesterdaysPart(game, today.yesterday) : "",
      ];
    });
  body.addEventListener("time-up", load);
  load();
  return dialog;
}
