/** One of the player's own games, move by move, with its review if it can have one. */

/** @import {NewGame, Summary} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { FrameCache } from "../replay/frame_cache.js";
import { viewer } from "../replay/viewer.js";
import { prefer, preference } from "../settings/preferences.js";
import { button, make } from "../ui/dom.js";
import { fill, get } from "../ui/requests.js";
import { leaving, makeSheet } from "../ui/sheet.js";
import { fetchReview, summary } from "./review.js";

/** @typedef {ReturnType<typeof viewer>} Viewer */

/**
 * @param {Game} game
 * @param {Summary} reviewed
 * @param {Viewer} view
 * @param {boolean} asked whether the player came for the review, and not to watch
 */
function addReview(game, { id, imported }, view, asked) {
  const { state } = game;
  // A review is help for the whole game, also where that has gone on after an undo.
  const endsBest =
    state?.counts_for_best && [state.id, state.game_id, state.continues].includes(id);
  const warning = make("p", { className: "quiet" }, t("review.ends_best"));
  const place = make("div", { className: "column" });
  view.hold(place);

  /** @param {HTMLElement} waiting */
  async function load(waiting) {
    const review = await fetchReview(id, waiting);
    const [costliest] = review.mistakes;
    view.release(review.chart, review.mistakes);
    if (endsBest) view.side.append(warning);
    const practise = imported ? undefined : () => openScreen("puzzles", game);
    view.side.append(...summary(review, view.showMistake, practise));
    if (asked && costliest && view.isAtStart()) view.showMistake(costliest);
    return [];
  }

  // A player who has agreed once, and asks for another review, is only reminded.
  if (!endsBest || (asked && preference("reviews") === "on")) return fill(place, load);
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
  const cache = new FrameCache((start) =>
    get("/games/{id}/replay", { params: { id }, query: { start } }),
  );
  /** @param {NewGame} start */
  const play = (start) => leaving(() => game.act({ path: "new", body: start }))();
  fill(body, async () => {
    const [replay, one] = await Promise.all([
      cache.around(0),
      get("/games/{id}", { params: { id } }),
    ]);
    const view = viewer(cache, replay, play, { over: one.over, reviewed: replay.reviewable });
    if (replay.reviewable) addReview(game, one, view, asked);
    return [view.element];
  });
  return dialog;
}
