/** The player's own mistakes as puzzles: a board, a move, the verdict, and the next one. */

/** @import {Direction, Puzzle, PuzzleVerdict} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { newKey } from "../connection.js";
import { openScreen } from "../navigation/lazy.js";
import { diagram } from "../play/board/diagram.js";
import { commandOf } from "../play/input/keyboard.js";
import { directionOf } from "../play/input/swipe.js";
import { button, make } from "../ui/dom.js";
import { actions } from "../ui/parts.js";
import { Failure, fill, get, post, reporting } from "../ui/requests.js";
import { onKeyWhileShown } from "../ui/screen_keys.js";
import { makeSheet } from "../ui/sheet.js";
import { arrow } from "../ui/svg.js";
import { headline, outcomes, reasonLine } from "./verdict.js";

/** @type {Direction[]} */
const DIRECTIONS = ["left", "up", "down", "right"];

/**
 * @param {HTMLElement} surface
 * @param {(dir: Direction) => void} move
 */
function onSwipe(surface, move) {
  /** @type {PointerEvent | undefined} */
  let start;
  surface.onpointerdown = (event) => {
    start = event.isPrimary && event.button === 0 ? event : undefined;
    if (start) surface.setPointerCapture(event.pointerId);
  };
  surface.onpointerup = ({ clientX, clientY }) => {
    const dir = start && directionOf(clientX - start.clientX, clientY - start.clientY, true);
    start = undefined;
    if (dir) move(dir);
  };
}

/** @param {PuzzleVerdict} answer */
function explain(answer) {
  const { right, played, better, reason } = answer;
  const praise = played === better ? "puzzles.right" : "puzzles.as_good";
  const word = make(
    "span",
    { className: right ? "good" : "bad" },
    t(right ? praise : "puzzles.wrong"),
  );
  const later = right ? "" : make("span", { className: "quiet" }, t("puzzles.comes_back"));
  return [headline(word, later), reasonLine(reason), outcomes(answer, right)];
}

/**
 * @param {Puzzle} puzzle
 * @param {number} due
 * @param {() => void} next
 */
function pose(puzzle, due, next) {
  const board = diagram(puzzle.board);
  const left = make("span", { className: "quiet" }, t("puzzles.due", { count: due }));
  const question = headline(t("puzzles.question"), left);
  const verdict = make("div", { className: "verdict", ariaLive: "polite" }, question);
  const problem = make("p", { className: "problem", role: "alert" });
  /** One for all tries of a move, in case only the answer was lost. */
  const key = newKey();
  /** @type {Direction} */
  let chosen;
  let answered = false;

  const send = reporting(problem, async () => {
    const request = { params: { id: puzzle.id }, key: `${key}-${chosen}`, body: { dir: chosen } };
    /** @type {PuzzleVerdict} */
    let answer;
    try {
      answer = await post("/puzzles/{id}", request);
    } catch (error) {
      // Another tab has answered it, or it has made way for a newer one.
      if (error instanceof Failure && error.code === "not_found") return next();
      throw error;
    }
    answered = true;
    board.point(answer.better);
    verdict.replaceChildren(...explain(answer));
    const onward = button(t(answer.due ? "puzzles.next" : "puzzles.finish"), next, "primary");
    controls.replaceWith(onward);
    element.classList.remove("unanswered");
    onward.focus({ preventScroll: true });
  });

  /** @param {Direction} dir */
  function move(dir) {
    if (answered) return;
    if (!puzzle.next[dir]) {
      board.bump(dir);
      problem.textContent = t("play.said_blocked", { dir: t(`play.${dir}`) });
      return;
    }
    chosen = dir;
    send();
  }

  const buttons = DIRECTIONS.map((dir) => {
    const look = { ariaLabel: t(`play.${dir}`), ariaDisabled: `${!puzzle.next[dir]}` };
    return make("button", { type: "button", onclick: () => move(dir), ...look }, arrow(dir));
  });
  const how = make("p", { className: "quiet" }, t("puzzles.how"));
  const controls = make("div", { className: "controls" }, actions(...buttons), how);
  const element = make(
    "div",
    { className: "viewer coached puzzle unanswered" },
    board.element,
    make("div", { className: "side" }, verdict, controls, problem),
  );
  onSwipe(board.element, move);
  onKeyWhileShown(element, (event) => {
    const dir = DIRECTIONS.find((one) => one === commandOf(event));
    if (!dir || answered) return;
    event.preventDefault();
    if (!event.repeat) move(dir);
  });
  return element;
}

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("puzzles.title"), "watch");
  let posedAny = false;

  function next() {
    fill(body, async () => {
      const { due, total, puzzle } = await get("/puzzles");
      posedAny ||= puzzle !== null;
      if (puzzle) return [pose(puzzle, due, next)];
      return [
        make("p", { className: "empty" }, t(total || posedAny ? "puzzles.done" : "puzzles.none")),
        button(t("puzzles.find"), () => openScreen("history", game)),
      ];
    });
  }

  next();
  return dialog;
}
