/** One of the player's own games, move by move, with its review if it can have one. */

/** @import {Game} from "../play/game.js" */
/** @import {Summary} from "../types.js" */
/** @import {Replay} from "../replay/frame_cache.js" */

import { t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { FrameCache } from "../replay/frame_cache.js";
import { viewer } from "../replay/viewer.js";
import { prefer, preference } from "../settings/preferences.js";
import { button, make } from "../ui/dom.js";
import { ask, fill } from "../ui/requests.js";
import { leaving, makeSheet } from "../ui/sheet.js";
import { fetchReview, summary } from "./review.js";

/**
 * @param {Game} game
 * @param {Summary} reviewed
 * @param {ReturnType<typeof viewer>} view
 * @param {boolean} asked whether the player came for the review, and not to watch
 */
function addReview(game, { id, imported }, view, asked) {
  const { state } = game;
  const undoCouldRaiseBest = state?.id === id && state.counts_for_best && state.can_undo;
  const warning = make("p", { className: "quiet" }, t("review.ends_best"));
  const place = make("div", { className: "column" });
  view.hold(place);

  /** @param {HTMLElement} waiting */
  async function load(waiting) {
    const review = await fetchReview(id, waiting);
    const [costliest] = review.mistakes;
    view.release(review.chart, review.mistakes);
    if (undoCouldRaiseBest) view.side.append(warning);
    const practise = imported ? undefined : () => openScreen("puzzles", game);
    view.side.append(...summary(review, view.showMistake, practise));
    if (asked && costliest && view.isAtStart()) view.showMistake(costliest);
    return [];
  }

  // A player who has agreed once, and asks for another review, is only reminded.
  if (!undoCouldRaiseBest || (asked && preference("reviews") === "on")) return fill(place, load);
  const agree = () => {
    prefer("reviews", "on");
    asked = true;
    fill(place, load);
  };
  const go = button(t("review.start"), agree, "primary");
  place.append(warning, go);
  requestAnimationFrame(() => go.focus({ preventScroll: true }));
}

/**
 * @param {Game} game
 * @param {string} id
 * @param {string} name "review" opens at the costliest mistake, and "replay" at the start
 */
export function open(game, id, name) {
  const asked = name === "review";
  const { dialog, body } = makeSheet(t(asked ? "play.review" : "replay.title"), "watch");
  const cache = new FrameCache(`games/${id}/replay`, "refused.not_found");
  /** @param {object} start */
  const play = (start) => leaving(() => game.act({ path: "new", body: start }))();
  fill(body, async () => {
    /** @type {[Replay, Summary]} */
    const [replay, one] = await Promise.all([cache.around(0), ask({ path: `games/${id}` })]);
    const view = viewer(cache, replay, play, { over: one.over, reviewed: replay.reviewable });
    if (replay.reviewable) addReview(game, one, view, asked);
    return [view.element];
  });
  return dialog;
}
