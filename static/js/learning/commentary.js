/** What the coach says about the position on show in a recorded game. */

/** @import {Hint, Mistake, Replay} from "api" */
/** @import {Advice} from "../play/board/diagram.js" */
/** @import {FrameCache} from "../replay/frame_cache.js" */

import { t } from "../boot.js";
import { make } from "../ui/dom.js";
import { fill, post } from "../ui/requests.js";
import { aboutMoves, caption, comparison } from "./verdict.js";

/** Milliseconds on one position before the coach is asked, since asking is rate-limited. */
const REST = 350;
const COACHED_SIZE = 4;

/**
 * The catalogue entry that says why a game is shown without the coach.
 * @param {Replay} replay
 */
function whyNoCoach({ rules, daily, reviewable }) {
  if (rules.size !== COACHED_SIZE) return "coach.other_size";
  return daily && reviewable ? "coach.daily_open" : "coach.not_yet";
}

/**
 * @param {FrameCache} cache
 * @param {Replay} replay
 * @param {boolean} over whether no move is possible at its end
 * @param {(advice: Advice) => void} advise draws the coach's move on the board
 */
export function commentary(cache, replay, over, advise) {
  const element = make("div", { className: "verdict", ariaLive: "polite" });
  const bothMoves = make("div");
  /** @type {Map<number, Hint>} */
  const hints = new Map();
  let timer = 0;

  /**
   * @param {number} position
   * @param {HTMLElement} waiting
   */
  async function consult(position, waiting) {
    const { board } = await cache.frame(position);
    const body = { board, spawn: replay.rules.spawn };
    const reasons = { not_possible: "play.no_moves" };
    const hint = hints.get(position) ?? (await post("/analyse", { body, reasons })).hint;
    hints.set(position, hint);
    const step = position < replay.moves ? (await cache.frame(position + 1)).step : null;
    const { suggested: better, marked, reason } = hint;
    if (element.contains(waiting)) advise({ dir: better, marked });
    const compared = step?.dir === better ? "coach.agrees" : "coach.prefers";
    const finding = aboutMoves(step ? compared : "coach.would", { played: step?.dir, better });
    return [caption(finding, reason)];
  }

  /** @param {...(Node | string)} parts */
  function say(...parts) {
    clearTimeout(timer);
    element.replaceChildren(...parts);
    bothMoves.replaceChildren();
  }

  /** @param {string} entry of the catalogue */
  function note(entry) {
    // The same words are left alone, or a screen reader would repeat them at every move.
    if (element.textContent !== t(entry)) say(make("p", {}, t(entry)));
  }

  function moving() {
    if (replay.analysable) say();
    else note(whyNoCoach(replay));
  }

  /**
   * @param {number} position
   * @param {Mistake} [mistake] the one that was made from there
   */
  function restOn(position, mistake) {
    if (mistake) {
      advise({ dir: mistake.better, marked: mistake.marked });
      say(caption(aboutMoves("coach.better", mistake), mistake.reason));
      return bothMoves.append(comparison(mistake));
    }
    if (!replay.analysable) return note(whyNoCoach(replay));
    if (over && position === replay.moves) return note("play.no_moves");
    say();
    timer = setTimeout(
      () => fill(element, (waiting) => consult(position, waiting)),
      hints.has(position) ? 0 : REST,
    );
  }

  return { element, comparison: bothMoves, moving, restOn };
}
