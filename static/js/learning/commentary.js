/** What the coach says about the position on show in a recorded game. */

/** @import {Direction, Hint, Mistake, Replay} from "api" */
/** @import {FrameCache} from "../replay/frame_cache.js" */

import { t } from "../boot.js";
import { make } from "../ui/dom.js";
import { fill, post } from "../ui/requests.js";
import { headline, moveLabel, outcomes, reasonLine } from "./verdict.js";

/** Milliseconds on one position before the coach is asked, since asking is rate-limited. */
const REST = 350;
const COACHED_SIZE = 4;

/**
 * The catalogue entry that says why a game is shown without the coach, if it is.
 * @param {Replay} replay
 */
function whyNoCoach({ analysable, rules, daily, reviewable }) {
  if (analysable) return "";
  if (rules.size !== COACHED_SIZE) return "coach.other_size";
  return daily && reviewable ? "coach.daily_open" : "coach.not_yet";
}

/** @param {Mistake} mistake */
export const describeCost = ({ cost }) => t("review.cost", { count: Number(cost.toPrecision(2)) });

/** @param {Mistake} mistake */
const explain = (mistake) => [
  headline(
    make("span", { className: "grade bad" }, t(`grade.${mistake.grade}`)),
    make("span", { className: "quiet" }, describeCost(mistake)),
  ),
  reasonLine(mistake.reason),
  outcomes(mistake),
];

/**
 * @param {FrameCache} cache
 * @param {Replay} replay
 * @param {boolean} over whether no move is possible at its end
 * @param {(dir: Direction) => void} point draws the coach's move on the board
 */
export function commentary(cache, replay, over, point) {
  const element = make("div", { className: "verdict", ariaLive: "polite" });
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
    if (element.contains(waiting)) point(hint.suggested);
    return [
      headline(
        moveLabel("coach.choice", hint.suggested, "good"),
        step ? moveLabel("coach.played", step.dir) : "",
      ),
      reasonLine(hint.reason),
    ];
  }

  /** @param {...(Node | string)} parts */
  function say(...parts) {
    clearTimeout(timer);
    element.replaceChildren(...parts);
  }

  /** @param {string} entry of the catalogue */
  function note(entry) {
    // The same words are left alone, or a screen reader would repeat them at every move.
    if (element.textContent !== t(entry)) say(make("p", { className: "quiet" }, t(entry)));
  }

  /** @param {boolean} playing or else the viewer is only between two positions */
  function moving(playing) {
    if (!replay.analysable) note(whyNoCoach(replay));
    else if (playing) note("coach.on_pause");
    else say();
  }

  /**
   * @param {number} position
   * @param {Mistake} [mistake] the one that was made from there
   */
  function restOn(position, mistake) {
    if (mistake) {
      point(mistake.better);
      return say(...explain(mistake));
    }
    if (!replay.analysable) return note(whyNoCoach(replay));
    if (over && position === replay.moves) return note("play.no_moves");
    say();
    timer = setTimeout(
      () => fill(element, (waiting) => consult(position, waiting)),
      hints.has(position) ? 0 : REST,
    );
  }

  return { element, say, moving, restOn };
}
