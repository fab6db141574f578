/** A recorded game on its board: a scrubber, buttons and keys to move through it, and the coach. */

/** @import {Direction, Frame, GameReview, NewGame, Replay} from "api" */
/** @import {FrameCache} from "./frame_cache.js" */

import { t } from "../boot.js";
import { describeDay } from "../daily/days.js";
import { commentary } from "../learning/commentary.js";
import { diagram } from "../play/board/diagram.js";
import { labelsOf } from "../play/rules.js";
import { button, iconButton, make, repeatable } from "../ui/dom.js";
import { actions, quiet, textButton } from "../ui/parts.js";
import { problemText, reporting } from "../ui/requests.js";
import { onKeyWhileShown } from "../ui/screen_keys.js";
import { arrow } from "../ui/svg.js";
import { boardScreen } from "./board_screen.js";
import { Playhead } from "./playhead.js";
import { scrubber } from "./scrubber.js";
import { speedControl } from "./speed.js";
import { splits } from "./splits.js";

/**
 * A position is the number of moves made.
 * @typedef {object} Options
 * @property {string} [id] of one of the player's own games, which can be copied
 * @property {boolean} over whether no move is possible at the end
 * @property {boolean} [shared] the game opens on its final board, and its page has its own way to
 *   play it
 * @property {number} [start] the position to open on, which `replay` must hold
 * @property {Node} [heading]
 * @property {GameReview} [review]
 * @property {Node[]} [lead] a review's own buttons. Play from here joins them, before the controls
 * @property {boolean} [silent] the coach is busy with the review, and is asked nothing meanwhile
 * @property {(position: number) => void} [onMove]
 */

/**
 * @param {string} entry of the catalogue, for its name
 * @param {Direction} dir
 * @param {() => void} act
 */
const arrowButton = (entry, dir, act) => repeatable(iconButton(t(entry), arrow(dir), act));

/**
 * @param {FrameCache} cache
 * @param {Replay} replay
 * @param {(body: NewGame) => unknown} play starts a game with this body for /new
 * @param {Options} options
 */
export function viewer(cache, replay, play, options) {
  const { moves, seed, rules, frames } = replay;
  const { id, over, shared, start = shared ? moves : 0 } = options;
  const { heading = "", review, lead, silent, onMove } = options;
  const mistakes = [...(review?.mistakes ?? [])].sort((a, b) => a.move - b.move);
  const board = diagram();
  const coach = commentary(cache, replay, over, board.advise);
  const where = make("p", { className: "where" });
  const longest = t("replay.where", { move: moves, moves, score: replay.score });
  where.style.setProperty("--letters", `${longest.length}`);
  const problem = problemText();
  const head = new Playhead(cache, moves, { problem, draw, changed });
  const track = scrubber(moves, (position) => head.jump(position));
  const opening = frames.find(({ move }) => move === start) ?? frames[0];
  let rows = opening.board;

  /** @param {-1 | 1} way */
  const step = (way) => head.jump(head.wanted + way);

  /** @param {-1 | 1} way */
  function goToMistake(way) {
    const beyond = mistakes.filter(({ move }) => Math.sign(move - 1 - head.wanted) === way);
    const nearest = beyond.at(way < 0 ? -1 : 0);
    if (nearest) head.jump(nearest.move - 1);
  }

  const toggle = repeatable(button("", () => head.toggle(), lead ? "" : "primary"));
  const transport = actions(
    arrowButton("replay.back", "left", () => step(-1)),
    toggle,
    arrowButton("replay.forward", "right", () => step(1)),
  );
  const playFromHere = reporting(problem, () =>
    play(id ? { from: { id, moves: head.shown } } : { board: rows, spawn: rules.spawn }),
  );
  const fromHere = lead
    ? button(t("coach.play_here"), playFromHere)
    : textButton(t("coach.play_here"), "", playFromHere);
  const fromStart = textButton(
    t("replay.retry"),
    "",
    reporting(problem, () =>
      play({ seed: seed ?? undefined, size: rules.size, spawn: rules.spawn }),
    ),
  );

  /**
   * @param {Frame} frame
   * @param {boolean} isNext
   */
  function draw({ move: made, step, board: drawn, score }, isNext) {
    rows = drawn;
    board.show(rows, isNext ? step : null);
    const entry = made < moves ? "replay.where" : "replay.where_last";
    where.textContent = t(entry, { move: made + 1, moves, score });
    track.slider.setAttribute("aria-valuetext", where.textContent);
    fromHere.hidden = over && made === moves;
    comment();
  }

  function changed() {
    track.moveTo(head.wanted);
    const watch = head.wanted === moves ? "replay.from_start" : "replay.watch";
    toggle.textContent = t(head.playing ? "replay.pause" : watch);
    where.setAttribute("aria-live", head.playing ? "off" : "polite");
    onMove?.(head.wanted);
    comment();
  }

  function comment() {
    if (silent) return;
    const { shown } = head;
    board.advise();
    if (head.playing || shown !== head.wanted) return coach.moving();
    const mistake = mistakes.find(({ move }) => move - 1 === shown);
    coach.restOn(shown, mistake, shown + 1 === review?.turning_point);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, shiftKey } = event;
    const target = /** @type {Element} */ (event.target);
    const hasOwnSpace = target.matches("button, summary") && !transport.contains(target);
    if (key === " " && !hasOwnSpace) event.repeat || head.toggle();
    else if (target.closest(".speed")) return;
    else if (key === "ArrowLeft") (shiftKey ? goToMistake : step)(-1);
    else if (key === "ArrowRight") (shiftKey ? goToMistake : step)(1);
    else if (key === "Home") head.jump(0);
    else if (key === "End") head.jump(moves);
    else return;
    event.preventDefault();
  }

  const controls = make("div", { className: "controls" }, where, track.element, transport);
  const speed = speedControl();
  const ways = make("div", {}, coach.comparison);
  const whyNotYet = quiet(t(replay.daily ? "link.hidden" : "coach.play_after_game"));
  const tryAgain = replay.open_to_study ? fromHere : whyNotYet;
  ways.append(lead ? "" : tryAgain, seed === null || shared ? "" : fromStart);
  const leading = lead && make("div", { className: "actions lead" }, ...lead, tryAgain);
  const about = [...(replay.daily ? [describeDay(replay.daily)] : []), ...labelsOf(replay)];
  const { element, side } = boardScreen(
    review ? "viewer reviewed" : "viewer",
    heading,
    board.element,
    problem,
    ...(leading ? [coach.element, leading, controls, speed] : [controls, speed, coach.element]),
    ways,
    review || !about.length ? "" : quiet(about.join(" · ")),
    splits(replay),
  );
  onKeyWhileShown(element, onKey);
  // Firefox presses a button when Space comes up, whatever became of its going down.
  transport.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  track.plot(review?.chart ?? [], mistakes);
  draw(opening, false);
  head.jump(opening.move);
  // In a dialog, Space would otherwise press Close.
  requestAnimationFrame(() => element.closest("dialog") && toggle.focus({ preventScroll: true }));

  return { element, side, ways, head };
}
