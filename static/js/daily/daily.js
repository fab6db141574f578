/** Today's board: the way in, or the result, and yesterday's attempt while it still counts. */

/** @import {Standing, Today} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { leaderboardOf } from "../leaderboard/address.js";
import { describeEntry, entering, standingOf } from "../leaderboard/entry.js";
import { openScreen } from "../navigation/lazy.js";
import { diagram } from "../play/board/diagram.js";
import { resumeGame } from "../play/resume.js";
import { boardScreen } from "../replay/board_screen.js";
import { outbox } from "../sharing/outbox.js";
import { button, make } from "../ui/dom.js";
import { nameForm } from "../ui/name_form.js";
import { actions, figure, figures, headline, link, row, smallBoard } from "../ui/parts.js";
import { fill, get } from "../ui/requests.js";
import { leaving, makeSheet, onReturn } from "../ui/sheet.js";
import { countdown } from "./countdown.js";
import { describeDay } from "./days.js";
import { dailyMessage, describePlace } from "./result.js";

const SIZE = 4;

/**
 * Starts today's game, or goes back to it. This waits for a newcomer's first game to be dealt, or
 * the queue would take it for a second press of Start.
 * @param {Game} game
 * @param {Today} today
 */
function playButton(game, today) {
  const play = () => game.whenIdle(() => game.act({ path: "new", body: { daily: true } }));
  return button(t(today.game?.moves ? "daily.resume" : "daily.play"), leaving(play), "primary");
}

/** An empty board with the date on it: its tiles are not known until it is played. @param {string} day */
function unopenedBoard(day) {
  const { element } = diagram(Array(SIZE).fill(Array(SIZE).fill(0)));
  const month = make("small", {}, describeDay(day, { month: "short" }));
  const date = make("p", { className: "date-tile" }, month, `${Number(day.slice(-2))}`);
  date.dataset.value = "16";
  element.append(date);
  return element;
}

/** @param {Today} today */
const todaysFigures = ({ streak, seconds_to_next }) =>
  figures(
    ...(streak ? [figure("daily.streak", streak)] : []),
    figure("daily.next", countdown(seconds_to_next)),
  );

/**
 * @param {Game} game
 * @param {Today} today
 */
function invitation(game, today) {
  const begun = today.game?.moves ? today.game : null;
  const title = begun ? t("daily.so_far", { score: begun.score }) : t("daily.about");
  return {
    top: headline(title, t("daily.one_try")),
    board: begun ? diagram(begun.board).element : unopenedBoard(today.day),
    rest: [todaysFigures(today), actions(playButton(game, today))],
  };
}

/**
 * @param {Game} game
 * @param {Today} today
 * @param {Standing} standing of a finished attempt, of today or of an earlier day
 * @param {() => void} submitted
 */
function result(game, today, standing, submitted) {
  const { id, daily, score, board, submittable } = standing.game;
  const isTodays = id === today.game?.id;
  const day = describeDay(daily ?? game.state?.daily ?? today.day);
  const title = t(isTodays ? "daily.scored" : "daily.scored_on", { score, day });
  const { deliver, outcome } = outbox();
  const share = button(t("play.share"), () => deliver(dailyMessage(standing.game, today)));
  const canPlay = !today.game?.over;
  share.classList.toggle("primary", !canPlay);
  return {
    top: headline(title, describePlace(standing) || (submittable ? "" : describeEntry(standing))),
    board: diagram(board).element,
    rest: [
      isTodays ? todaysFigures(today) : "",
      actions(canPlay ? playButton(game, today) : "", share),
      outcome,
      submittable ? nameForm(standing.name, t("board.public"), entering(id, submitted)) : "",
    ],
  };
}

/**
 * @param {Game} game
 * @param {NonNullable<Today["yesterday"]>} yesterday
 */
function yesterdaysRow(game, { game: attempt, seconds_left }) {
  const title = t(attempt.over ? "daily.yesterday_add" : "daily.yesterday_finish");
  const detail = make("span", {}, t("daily.closes"), " ", countdown(seconds_left));
  const resume = leaving(() => resumeGame(game, attempt.id));
  const add = () => openScreen(leaderboardOf(attempt), game);
  return row({ picture: smallBoard(attempt.board), title, detail }, attempt.over ? add : resume);
}

/**
 * @param {Game} game
 * @param {() => void} reload
 */
async function contents(game, reload) {
  // A finished attempt that is still on the board is the one to tell of, whatever its day.
  const { state } = game;
  const onBoard = state?.daily && state.over ? standingOf(state.id) : null;
  const [today, shown] = await Promise.all([get("/daily"), onBoard]);
  const standing = shown ?? (today.game?.over ? await standingOf(today.game.id) : null);
  const { top, board, rest } = standing
    ? result(game, today, standing, reload)
    : invitation(game, today);
  const { yesterday } = today;
  const earlier = yesterday && yesterday.game.id !== standing?.game.id;
  const scores = `leaderboard?daily=${standing?.game.daily ?? today.day}`;
  const { element, side } = boardScreen("", top, board, ...rest);
  side.append(
    earlier ? yesterdaysRow(game, yesterday) : "",
    link(t("menu.leaderboard"), "", () => openScreen(scores, game)),
  );
  return element;
}

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("menu.daily"), "wide");
  const load = () => fill(body, async () => [await contents(game, load)]);
  body.addEventListener("time-up", load);
  onReturn(dialog, load);
  load();
  return dialog;
}
