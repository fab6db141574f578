/** A day's board: the way in, or the result, and yesterday's attempt while it still counts. */

/** @import {Prospect, Today} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { leaderboardOf } from "../leaderboard/address.js";
import { describeEntry, entering, prospectOf } from "../leaderboard/entry.js";
import { openScreen } from "../navigation/lazy.js";
import { diagram } from "../play/board/diagram.js";
import { resumeGame } from "../play/resume.js";
import { boardScreen } from "../replay/board_screen.js";
import { outbox } from "../sharing/outbox.js";
import { button, make } from "../ui/dom.js";
import { nameForm } from "../ui/name_form.js";
import { actions, figure, figures, headline, row, smallBoard, textButton } from "../ui/parts.js";
import { fill } from "../ui/requests.js";
import { leaving, makeSheet, onReturn } from "../ui/sheet.js";
import { countdown } from "./countdown.js";
import { describeDay } from "./days.js";
import { dailyMessage, describePlace } from "./result.js";
import { fetchDay, fetchToday } from "./today.js";

const SIZE = 4;

/**
 * The day that the screen is about. It is the player's own date, unless a link named another.
 * @typedef {Today & {isToday: boolean}} Day
 */

/**
 * Starts the day's game, or goes back to it. This waits for a newcomer's first game to be dealt, or
 * the queue would take it for a second press of Start.
 * @param {Game} game
 * @param {Day} shown
 */
function playButton(game, shown) {
  const body = { daily: true, day: shown.day };
  const play = () => game.whenIdle(() => game.act({ path: "new", body }));
  const label = shown.isToday
    ? t(shown.game?.moves ? "daily.resume" : "daily.play")
    : t("daily.play_day", { day: describeDay(shown.day) });
  return button(label, leaving(play), "primary");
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

/** @param {Day} shown */
function todaysFigures({ isToday, streak, seconds_to_next }) {
  if (!isToday) return "";
  return figures(
    ...(streak ? [figure("daily.streak", streak)] : []),
    figure("daily.next", countdown(seconds_to_next)),
  );
}

/**
 * @param {Game} game
 * @param {Day} shown
 */
function invitation(game, shown) {
  const begun = shown.game?.moves ? shown.game : null;
  const title = begun ? t("daily.so_far", { score: begun.score }) : t("daily.about");
  return {
    top: headline(title, t("daily.one_try")),
    board: begun ? diagram(begun.board).element : unopenedBoard(shown.day),
    rest: [todaysFigures(shown), actions(playButton(game, shown))],
  };
}

/**
 * @param {Game} game
 * @param {Day} shown
 * @param {Prospect} prospect of a finished attempt, of today or of an earlier day
 * @param {() => void} submitted
 */
function result(game, shown, prospect, submitted) {
  const { id, daily, score, board, submittable } = prospect.game;
  const isTodays = shown.isToday && id === shown.game?.id;
  const day = describeDay(daily ?? game.state?.daily ?? shown.day);
  const title = t(isTodays ? "daily.scored" : "daily.scored_on", { score, day });
  const { deliver, outcome } = outbox();
  const share = button(t("play.share"), () => deliver(dailyMessage(prospect.game, shown)));
  const canPlay = !shown.game?.over;
  share.classList.toggle("primary", !canPlay);
  return {
    top: headline(title, describePlace(prospect) || (submittable ? "" : describeEntry(prospect))),
    board: diagram(board).element,
    rest: [
      isTodays ? todaysFigures(shown) : "",
      actions(canPlay ? playButton(game, shown) : "", share),
      outcome,
      submittable ? nameForm(prospect.name, t("leaderboard.public"), entering(id, submitted)) : "",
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
 * The day to show, and a word on why it is not the one that a link named, or not today.
 * @param {string} named
 * @returns {Promise<{shown: Day, note: string}>}
 */
async function chooseDay(named) {
  const today = { ...(await fetchToday()), isToday: true };
  if (!named || named === today.day) return { shown: today, note: "" };
  const other = await fetchDay(named);
  const days = { day: describeDay(named), today: describeDay(today.day) };
  if (other) return { shown: { ...other, isToday: false }, note: t("daily.other_day", days) };
  return { shown: today, note: t(named < today.day ? "daily.closed" : "daily.not_yet", days) };
}

/**
 * @param {Game} game
 * @param {string} named the day in the address, if any
 * @param {(named?: string) => void} load
 */
async function contents(game, named, load) {
  const { shown, note } = await chooseDay(named);
  // A finished attempt that is still on the board is the one to tell of, unless a day is named.
  const { state } = game;
  const finished =
    !named && state?.daily && state.over && state.counts_for_best ? state : shown.game;
  const prospect = finished?.over ? await prospectOf(finished.id) : null;
  const { top, board, rest } = prospect
    ? result(game, shown, prospect, () => load())
    : invitation(game, shown);
  if (note) top.append(make("p", {}, note));
  const { yesterday, isToday } = shown;
  const earlier = isToday && yesterday && yesterday.game.id !== prospect?.game.id;
  const scores = `leaderboard?daily=${prospect?.game.daily ?? shown.day}`;
  const { element, side } = boardScreen("", top, board, ...rest);
  side.append(
    earlier ? yesterdaysRow(game, yesterday) : "",
    isToday ? "" : textButton(t("menu.daily"), "", () => load("")),
    textButton(t("menu.leaderboard"), "", () => openScreen(scores, game)),
  );
  return element;
}

/**
 * @param {Game} game
 * @param {string} named a day, or nothing for the player's own date
 */
export function open(game, named) {
  const { dialog, body } = makeSheet(t(named ? "play.daily" : "menu.daily"), "wide");
  function load(day = named) {
    named = day;
    fill(body, async () => [await contents(game, day, load)]);
  }
  body.addEventListener("time-up", () => load(""));
  onReturn(dialog, () => load());
  load();
  return dialog;
}
