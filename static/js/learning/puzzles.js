/** The player's own mistakes as puzzles: a board, a move, the verdict, and the next one. */

/** @import {Direction, Puzzle, PuzzleVerdict} from "api" */
/** @import {Game} from "../play/game.js" */
/** @import {Diagram} from "../play/board/diagram.js" */

import { t } from "../boot.js";
import { newIdempotencyKey } from "../connection.js";
import { openScreen } from "../navigation/lazy.js";
import { leaveForBoard } from "../navigation/stack.js";
import { diagram } from "../play/board/diagram.js";
import { describeBlocked } from "../play/board/spoken.js";
import { boardScreen } from "../replay/board_screen.js";
import { button, make } from "../ui/dom.js";
import { headline, meter, quiet, textButton } from "../ui/parts.js";
import { allowing, fill, get, post, problemText, reporting } from "../ui/requests.js";
import { makeSheet, onReturn } from "../ui/sheet.js";
import { moveInput } from "./move_input.js";
import { aboutPlayed, comparison } from "./verdict.js";

/** Puzzles go by the player's own day. The server knows the time, and the device its zone. */
const timeZone = () => ({ utc_offset: -new Date().getTimezoneOffset() });

export const fetchPuzzles = () => get("/puzzles", { query: timeZone() });

/** @param {PuzzleVerdict} answer */
const explain = ({ right, played, reason }) =>
  headline(aboutPlayed(right ? "lesson.right" : "puzzles.wrong", played), reason);

/**
 * A right move is played out. After a wrong one the board stays, with the better move on it.
 * @param {Diagram} board
 * @param {Puzzle} puzzle
 * @param {PuzzleVerdict} answer
 */
function showAnswer(board, puzzle, { right, played, better, marked, after }) {
  if (!right) return board.advise({ dir: better, marked });
  const slide = puzzle.next[played];
  board.show(after.played, slide);
  const goesTo = new Map(slide?.slides);
  board.advise({ marked: marked.map((cell) => goesTo.get(cell) ?? cell) });
}

/**
 * @param {Puzzle} puzzle
 * @param {Node} progress
 * @param {() => void} next
 */
function pose(puzzle, progress, next) {
  const board = diagram(puzzle.board);
  const task = puzzle.habit ? `habit.${puzzle.habit}_name` : "puzzles.question";
  const how = puzzle.missed ? "puzzles.missed" : "puzzles.how";
  const said = make("div", { ariaLive: "polite" }, headline(t(task), t(how)));
  const problem = problemText();
  /** The same for all tries of a move, in case only the answer was lost. */
  const tries = newIdempotencyKey();
  /** @type {Direction} */
  let chosen;
  let answered = false;

  const send = reporting(problem, async () => {
    const request = {
      params: { id: puzzle.id },
      idempotencyKey: `${tries}-${chosen}`,
      body: { dir: chosen, ...timeZone() },
    };
    const answer = await post("/puzzles/{id}", request).catch(allowing("not_found"));
    if (!answer) return next(); // another tab has answered it, or it has made way for a newer one
    answered = true;
    board.element.classList.remove("unanswered");
    showAnswer(board, puzzle, answer);
    said.replaceChildren(explain(answer));
    const onward = button(t(answer.due ? "lesson.next" : "lesson.done"), next, "primary");
    const afterMiss = answer.right ? [] : [quiet(t("puzzles.returns")), comparison(answer)];
    controls.replaceWith(onward, ...afterMiss);
    onward.focus({ preventScroll: true });
  });

  /** @param {Direction} dir */
  function move(dir) {
    if (answered) return false;
    if (puzzle.next[dir]) {
      chosen = dir;
      send();
    } else {
      board.bump(dir);
      problem.textContent = describeBlocked(dir);
    }
    return true;
  }

  const heading = make("div", { className: "column" }, progress, said);
  const { element, side } = boardScreen("puzzle", heading, board.element, problem);
  const controls = moveInput(element, board.element, move, puzzle.next);
  side.prepend(controls);
  board.element.classList.add("unanswered");
  return element;
}

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("puzzles.title"), "wide");

  /** @param {boolean} done whether there have been puzzles */
  const nothingDue = (done) => [
    headline(t(done ? "puzzles.done" : "puzzles.none"), t("puzzles.source")),
    button(t("play.back"), leaveForBoard, "primary"),
    textButton(t("puzzles.find"), "", () => openScreen("history", game)),
  ];

  function next() {
    fill(body, async () => {
      const { answered, due, total, puzzle } = await fetchPuzzles();
      dialog.classList.toggle("wide", puzzle !== null);
      if (!puzzle) return nothingDue(total + answered > 0);
      const [number, count] = [answered + 1, answered + due];
      return [pose(puzzle, meter(number / count, `${number} / ${count}`), next)];
    });
  }

  next();
  onReturn(dialog, next);
  return dialog;
}
