/** One day's board: the way in, or the result, and the way to the day before. */

/** @import {Prospect, Summary, Today} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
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
import { leaving, makeSheet, onReturn, retitle } from "../ui/sheet.js";
import { countdown } from "./countdown.js";
import { boardOf, describeDay, MILLISECONDS_A_DAY } from "./days.js";
import { dailyMessage, describePlace } from "./result.js";
import { fetchDay, fetchToday } from "./today.js";

const SIZE = 4;

/**
 * What the screen is about. `shown` is `today` itself, unless another day was asked for.
 * @typedef {{game: Game, shown: Today, today: Today, load: (day?: string) => void}} Scene
 */

/**
 * The day's game that is under way: its attempt, or the practice that is on the board.
 * @param {Scene} scene
 * @returns {Pick<Summary, "score" | "board"> | undefined}
 */
function underWay({ game, shown }) {
  const practice = shown.closed && game.state?.daily === shown.day ? game.state : null;
  return [shown.game, practice].find((one) => one?.moves && !one.over) ?? undefined;
}

/**
 * Starts the day's game, or goes back to it. This waits for a newcomer's first game to be dealt, or
 * the queue would take it for a second press of Start.
 * @param {Scene} scene
 * @param {string} [look]
 */
function playButton(scene, look) {
  const { game, shown, today } = scene;
  const body = { daily: true, day: shown.day };
  const play = () => game.whenIdle(() => game.act({ path: "new", body }));
  const begin = shown.closed ? "daily.practise" : shown === today ? "daily.play" : "history.play";
  return button(t(underWay(scene) ? "history.resume" : begin), leaving(play), look);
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

/** @param {Scene} scene */
function todaysFigures({ shown, today }) {
  if (shown !== today) return "";
  return figures(
    ...(today.streak ? [figure("daily.streak", today.streak)] : []),
    figure("daily.next", countdown(today.seconds_to_next)),
  );
}

/** @param {Scene} scene */
function invitation(scene) {
  const { closed, day } = scene.shown;
  const begun = underWay(scene);
  const title = begun ? t("daily.so_far", { score: begun.score }) : t("daily.about");
  return {
    top: headline(title, t(closed ? "leaderboard.closed" : "daily.one_try")),
    board: begun ? diagram(begun.board).element : unopenedBoard(day),
    rest: [todaysFigures(scene), actions(playButton(scene, "primary"))],
  };
}

/**
 * @param {Scene} scene
 * @param {Prospect} prospect of the day's finished attempt
 */
function result(scene, prospect) {
  const { shown, today, load } = scene;
  const { id, score, board, submittable } = prospect.game;
  const { deliver, outcome } = outbox();
  const share = button(
    t("play.share"),
    () => deliver(dailyMessage(prospect.game, today)),
    "primary",
  );
  const place = describePlace(prospect) || (submittable ? "" : describeEntry(prospect));
  const enter = entering(id, () => load());
  return {
    top: headline(t("daily.scored", { score }), place),
    board: diagram(board).element,
    rest: [
      todaysFigures(scene),
      actions(share, shown.closed ? playButton(scene) : ""),
      outcome,
      submittable ? nameForm(prospect.name, t("leaderboard.public"), enter) : "",
    ],
  };
}

/**
 * It stands out while yesterday's attempt can still be finished or entered.
 * @param {Scene} scene
 */
function wayToDayBefore({ game, shown, today, load }) {
  const day = new Date(Date.parse(shown.day) - MILLISECONDS_A_DAY).toISOString().split("T")[0];
  const show = () => load(day);
  if (shown !== today || !today.yesterday) {
    return textButton(t("daily.before"), describeDay(day), show);
  }
  const { id, board, over } = today.yesterday.game;
  const title = t(over ? "daily.yesterday_add" : "daily.yesterday_finish");
  const detail = make("span", {}, t("daily.closes"), " ", countdown(today.yesterday.seconds_left));
  const resume = leaving(() => resumeGame(game, id));
  return row({ picture: smallBoard(board), title, detail }, over ? show : resume);
}

/**
 * @param {Scene} scene
 * @param {string} note
 */
async function contents(scene, note) {
  const { game, shown, today, load } = scene;
  const { top, board, rest } = shown.game?.over
    ? result(scene, await prospectOf(shown.game.id))
    : invitation(scene);
  if (note) top.prepend(make("p", {}, note));
  const { element, side } = boardScreen("", top, board, ...rest);
  side.append(
    wayToDayBefore(scene),
    shown === today ? "" : textButton(t("menu.daily"), "", () => load("")),
    textButton(t("menu.leaderboard"), "", () => openScreen(`leaderboard?daily=${shown.day}`, game)),
  );
  return element;
}

/**
 * @param {Game} game
 * @param {string} named a day, or nothing for the player's own date
 */
export function open(game, named) {
  const { dialog, body } = makeSheet(t(named ? "play.daily" : "menu.daily"), "wide daily");

  function load(day = named) {
    named = day;
    fill(body, async () => {
      const today = await fetchToday();
      const found = day && day !== today.day ? await fetchDay(day) : today;
      const shown = found ?? today;
      if (day === named) {
        retitle(dialog, shown === today ? t("menu.daily") : boardOf(day));
      }
      return [await contents({ game, shown, today, load }, found ? "" : t("daily.no_day"))];
    });
  }

  body.addEventListener("time-up", () => load(""));
  onReturn(dialog, () => load());
  load();
  return dialog;
}
