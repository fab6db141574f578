/** What the coach says about the position on show in a recorded game. */

/** @import {Analysis, Mistake, Replay} from "api" */
/** @import {Advice} from "../play/board/diagram.js" */
/** @import {FrameCache} from "../replay/frame_cache.js" */

import { t } from "../boot.js";
import { make } from "../ui/dom.js";
import { fill, post } from "../ui/requests.js";
import { aboutPlayed, caption, comparison } from "./verdict.js";

/** Milliseconds on one position before the coach is asked, since asking is rate-limited. */
const REST = 350;
const COACHED_SIZE = 4;

/**
 * The catalogue entry that says why a game is shown without the coach.
 * @param {Replay} replay
 */
function whyNoCoach({ rules, daily, reviewable }) {
  if (rules.size !== COACHED_SIZE) return "coach.other_size";
  return daily && reviewable ? "link.hidden" : "coach.not_yet";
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
  /** @type {Map<number, Analysis>} */
  const analyses = new Map();
  let timer = 0;

  /**
   * @param {number} position
   * @param {HTMLElement} waiting
   */
  async function consult(position, waiting) {
    const { board } = await cache.frame(position);
    const step = position < replay.moves ? (await cache.frame(position + 1)).step : null;
    const body = { board, spawn: replay.rules.spawn, played: step?.dir };
    const reasons = { not_possible: "play.no_moves" };
    const found = analyses.get(position) ?? (await post("/analyse", { body, reasons }));
    analyses.set(position, found);
    const { hint } = found;
    // A move is called worse only if some tiles show why. Otherwise the best one is explained.
    const verdict = found.verdict?.right || found.verdict?.marked.length ? found.verdict : null;
    const { marked, reason } = verdict ?? hint;
    if (element.contains(waiting)) advise({ dir: verdict?.dir ?? hint.suggested, marked });
    const judged = verdict?.right ? "coach.good" : "coach.better";
    return [caption(aboutPlayed(verdict ? judged : "coach.would", step?.dir), reason)];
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
   * @param {boolean} [lostTheGame] whether that mistake did
   */
  function restOn(position, mistake, lostTheGame) {
    if (mistake) {
      advise({ dir: mistake.better, marked: mistake.marked });
      const finding = lostTheGame ? "review.lost_here" : "coach.better";
      say(caption(aboutPlayed(finding, mistake.played), mistake.reason));
      return bothMoves.append(comparison(mistake));
    }
    if (!replay.analysable) return note(whyNoCoach(replay));
    if (over && position === replay.moves) return note("play.no_moves");
    say();
    timer = setTimeout(
      () => fill(element, (waiting) => consult(position, waiting)),
      analyses.has(position) ? 0 : REST,
    );
  }

  return { element, comparison: bothMoves, moving, restOn };
}
