/** One step of a lesson: a board to move on, and what the server says of those moves. */

/** @import {Direction, LessonBoard, LessonFailure, LessonStep, LessonTried} from "api" */

import { t } from "../boot.js";
import { diagram } from "../play/board/diagram.js";
import { describe, describeBlocked } from "../play/board/spoken.js";
import { boardScreen } from "../replay/board_screen.js";
import { button, make } from "../ui/dom.js";
import { column, headline, quiet } from "../ui/parts.js";
import { Failure, post, problemText } from "../ui/requests.js";
import { moveInput } from "./move_input.js";

/** As many as one request may hold. */
const MOST_KEYS = 256;
/** After this many misses in a row, an arrow shows the way. */
const MISSES_BEFORE_ARROW = 2;

/**
 * What a step's words may use. Tile values are names, so they get no thousands separator.
 * @param {LessonStep} step
 */
function blanksOf({ blanks, ways }) {
  const [way, other_way] = ways.map((dir) => t(`play.${dir}`));
  const numbers = Object.entries(blanks).map(([name, value]) => [name, `${value}`]);
  return { ...Object.fromEntries(numbers), way, other_way };
}

/**
 * @param {string} lesson its id
 * @param {number} number the step's, from 1
 * @param {LessonStep} step
 * @param {Node} progress
 * @param {() => HTMLElement[]} onward what follows once it is solved
 */
export function playStep(lesson, number, step, progress, onward) {
  const entry = `lesson.${lesson}_${step.name}`;
  const blanks = blanksOf(step);
  const board = diagram();
  const said = make("div", { ariaLive: "polite" });
  const spoken = make("p", { className: "spoken", role: "status" });
  const problem = problemText();
  const controls = column();
  const heading = column(progress, said);
  const { element } = boardScreen("lesson", heading, board.element, controls, problem, spoken);
  const pad = moveInput(element, board.element, move);
  const note = quiet();

  /** The board as the server last gave it, and the moves that led there. */
  let now = step.start;
  /** @type {Direction[]} */
  let played = [];
  /** Keys that the server has yet to answer. The first has been slid already. @type {Direction[]} */
  let waiting = [];
  let playing = true;
  let asking = false;
  let misses = 0;

  /** @param {...HTMLElement} parts of which the main button takes the focus */
  function stop(...parts) {
    playing = false;
    controls.replaceChildren(...parts);
    const main = parts.find((part) => part.matches(".primary"));
    main?.focus({ preventScroll: true });
    main?.scrollIntoView({ block: "nearest" });
  }

  function showNote() {
    const how = matchMedia("(pointer: coarse)").matches ? "lesson.how_touch" : "lesson.how";
    const count = step.moves - now.moves;
    note.textContent = step.moves > 1 ? t("lesson.moves_left", { count }) : t(how);
  }

  /**
   * @param {LessonBoard} from
   * @param {Direction} [dir] gets an arrow
   */
  function begin(from, dir) {
    now = from;
    played = played.slice(0, from.moves);
    playing = true;
    board.show(from.board);
    board.advise({ marked: from.marked, dir });
    said.replaceChildren(headline(t(entry, blanks), t(`${entry}_tip`, blanks)));
    showNote();
    controls.replaceChildren(pad, note);
  }

  /** @param {LessonFailure} failure */
  function fail({ cost, tile, other, marked, retry, better }) {
    const facts = { dir: t(`play.${played.at(-1)}`), tile: `${tile}`, other: `${other}` };
    said.replaceChildren(headline(t(`lesson.${cost}`), t(`lesson.${cost}_why`, facts)));
    board.advise({ marked });
    const shown = ++misses >= MISSES_BEFORE_ARROW && better ? better : undefined;
    const again = () => {
      board.element.focus({ preventScroll: true });
      begin(retry, shown);
    };
    stop(button(t(retry.moves ? "lesson.take_back" : "play.retry"), again, "primary"));
  }

  /** @param {LessonTried} answer */
  function show({ outcome, steps, now: reached, failure }) {
    steps.slice(played.length).forEach((step, index) => {
      if (index > 0) board.slide(step);
      board.spawn(step.spawn);
    });
    board.show(reached.board);
    board.advise({ marked: reached.marked });
    spoken.textContent = describe(steps[steps.length - 1], reached.board.length);
    played = steps.map(({ dir }) => dir);
    now = reached;
    if (outcome !== "playing") waiting = [];
    if (failure) return fail(failure);
    misses = 0;
    showNote();
    if (outcome === "playing") return;
    const praise = t(step.goal ? "play.won" : "lesson.right", blanks);
    said.replaceChildren(headline(praise, t(`${entry}_done`, blanks)));
    stop(...onward());
  }

  /** Slide the first waiting key that moves anything. */
  function foresee() {
    while (waiting.length && !now.next[waiting[0]]) waiting.shift();
    const slide = now.next[waiting[0]];
    if (!slide) return;
    board.advise();
    board.slide(slide);
  }

  /** Each request holds all moves from the step's start, so a lost one is just sent again. */
  async function ask() {
    if (asking) return;
    asking = true;
    problem.replaceChildren();
    try {
      while (waiting.length) {
        const dirs = [...played, ...waiting].slice(0, MOST_KEYS);
        const request = { params: { lesson }, body: { step: number, dirs } };
        const answer = await post("/lessons/{lesson}", request);
        waiting = waiting.slice(dirs.length - played.length);
        show(answer);
        foresee();
      }
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      problem.replaceChildren(error.message, " ", button(t("play.retry"), ask));
    } finally {
      asking = false;
    }
  }

  /**
   * @param {Direction} dir
   * @returns {boolean} whether the board takes moves
   */
  function move(dir) {
    if (!playing) return false;
    if (!waiting.length && !now.next[dir]) {
      board.bump(dir);
      note.textContent = spoken.textContent = describeBlocked(dir);
      return true;
    }
    if (waiting.push(dir) === 1) foresee();
    ask();
    return true;
  }

  board.element.tabIndex = -1;
  begin(step.start);
  return element;
}
