/** A recorded game on its board: a scrubber, buttons and keys to move through it, and the coach. */

/** @import {Frame, Mistake, NewGame, Replay} from "api" */
/** @import {Pair} from "../types.js" */
/** @import {FrameCache} from "./frame_cache.js" */

import { t } from "../boot.js";
import { commentary } from "../learning/commentary.js";
import { diagram } from "../play/board/diagram.js";
import { describeRules, unrankedLabels } from "../play/rules.js";
import { button, make } from "../ui/dom.js";
import { actions } from "../ui/parts.js";
import { reporting } from "../ui/requests.js";
import { onKeyWhileShown } from "../ui/screen_keys.js";
import { repeatable } from "../ui/sheet.js";
import { arrow, arrowToDot } from "../ui/svg.js";
import { Playhead } from "./playhead.js";
import { scrubber } from "./scrubber.js";
import { speedControl } from "./speed.js";

/**
 * @param {string} entry of the catalogue, for its name
 * @param {Element} icon
 * @param {() => void} act
 */
function iconButton(entry, icon, act) {
  const name = t(entry);
  const look = { title: name, ariaLabel: name };
  return repeatable(make("button", { type: "button", onclick: act, ...look }, icon));
}

/**
 * @param {FrameCache} cache
 * @param {Replay} replay
 * @param {(body: NewGame) => unknown} play starts a game with this body for /new
 * @param {{over: boolean, reviewed: boolean, shared?: boolean}} options `reviewed` keeps room for
 *   a review to come. A `shared` game opens on its final board, which `replay` must hold, and its
 *   page has its own way to play it
 */
export function viewer(cache, replay, play, { over, reviewed, shared = false }) {
  const { moves, seed, rules } = replay;
  const board = diagram();
  const coach = commentary(cache, replay, over, board.point);
  const where = make("p", { className: "where" });
  const longestLine = t("replay.where", { move: moves, moves, score: replay.score });
  where.style.setProperty("--letters", `${longestLine.length}`);
  const problem = make("p", { className: "problem", role: "alert" });
  const head = new Playhead(cache, moves, { problem, draw, changed });
  const track = scrubber(moves, (position) => head.jump(position));
  /** In the order of play. @type {Mistake[]} */
  let mistakes = [];
  /** Whether something else is written where the coach would speak. */
  let held = false;
  const opening = replay.frames[shared ? replay.frames.length - 1 : 0];
  let rows = opening.board;

  /** @param {"left" | "right"} way */
  const nearestMistake = (way) =>
    way === "left"
      ? mistakes.filter(({ move }) => move - 1 < head.wanted).at(-1)
      : mistakes.find(({ move }) => move - 1 > head.wanted);

  /** @param {"left" | "right"} way */
  function goToMistake(way) {
    const mistake = nearestMistake(way);
    if (mistake) head.jump(mistake.move - 1);
  }

  /** @param {"left" | "right"} way */
  const step = (way) => head.jump(head.wanted + (way === "left" ? -1 : 1));

  const toggle = repeatable(button(t("replay.play"), () => head.toggle(), "primary"));
  const earlier = iconButton("review.previous", arrowToDot("left"), () => goToMistake("left"));
  const later = iconButton("review.next", arrowToDot("right"), () => goToMistake("right"));
  const transport = actions(
    reviewed ? earlier : "",
    iconButton("replay.back", arrow("left"), () => step("left")),
    toggle,
    iconButton("replay.forward", arrow("right"), () => step("right")),
    reviewed ? later : "",
  );
  const fromHere = button(
    t("coach.play_here"),
    reporting(problem, () => play({ board: rows, spawn: rules.spawn })),
  );
  const fromStart = button(
    t("replay.yourself"),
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
    const playEntry = head.wanted === moves ? "replay.from_start" : "replay.play";
    toggle.textContent = t(head.playing ? "replay.pause" : playEntry);
    where.setAttribute("aria-live", head.playing ? "off" : "polite");
    earlier.setAttribute("aria-disabled", `${!nearestMistake("left")}`);
    later.setAttribute("aria-disabled", `${!nearestMistake("right")}`);
    comment();
  }

  function comment() {
    if (held) return;
    const { shown } = head;
    board.point();
    if (head.playing || shown !== head.wanted) return coach.moving(head.playing);
    const mistake = mistakes.find(({ move }) => move - 1 === shown);
    coach.restOn(shown, mistake);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, shiftKey } = event;
    const target = /** @type {Element} */ (event.target);
    const hasOwnSpace = target.matches("button, summary") && !transport.contains(target);
    if (key === " " && !hasOwnSpace) event.repeat || head.toggle();
    else if (target.closest(".speed")) return;
    else if (key === "ArrowLeft") (shiftKey ? goToMistake : step)("left");
    else if (key === "ArrowRight") (shiftKey ? goToMistake : step)("right");
    else if (key === "Home") head.jump(0);
    else if (key === "End") head.jump(moves);
    else return;
    event.preventDefault();
  }

  const about = [
    describeRules(replay),
    t("replay.final", { score: replay.score }),
    ...unrankedLabels(replay),
  ];
  const side = make(
    "div",
    { className: "side" },
    problem,
    coach.element,
    actions(replay.open_to_study ? fromHere : "", seed === null || shared ? "" : fromStart),
    speedControl(),
    make("p", { className: "quiet" }, about.join(" · ")),
  );
  const element = make(
    "div",
    { className: "viewer" },
    board.element,
    make("div", { className: "controls" }, where, track.element, transport),
    side,
  );
  element.classList.toggle("coached", replay.analysable);
  element.classList.toggle("reviewed", reviewed);
  onKeyWhileShown(element, onKey);
  // Firefox presses a button when Space comes up, whatever became of its going down.
  transport.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  draw(opening, false);
  head.jump(opening.move);
  // In a dialog, Space would otherwise press Close.
  requestAnimationFrame(() => element.closest("dialog") && !held && toggle.focus());

  return {
    element,
    side,

    /**
     * Show something in the coach's place, until `release`.
     * @param {HTMLElement} part
     */
    hold(part) {
      held = true;
      coach.say(part);
    },

    /**
     * @param {Pair[]} chart
     * @param {Mistake[]} found
     */
    release(chart, found) {
      const { activeElement } = document;
      if (activeElement?.matches(".close") || coach.element.contains(activeElement)) toggle.focus();
      held = false;
      mistakes = [...found].sort((a, b) => a.move - b.move);
      track.plot(chart, mistakes);
      changed();
    },

    isAtStart: () => head.wanted === 0 && !head.playing,

    /** @param {Mistake} mistake */
    showMistake(mistake) {
      head.jump(mistake.move - 1);
      element.closest("dialog")?.scrollTo(0, 0);
    },
  };
}
