/** One of the player's own games, move by move: as a plain replay, or with its review. */

/** @import {Mistake, NewGame} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { readdress } from "../navigation/stack.js";
import { FrameCache } from "../replay/frame_cache.js";
import { viewer } from "../replay/viewer.js";
import { button, repeatable } from "../ui/dom.js";
import { actions, headline, textButton } from "../ui/parts.js";
import { fill, get } from "../ui/requests.js";
import { leaving, makeSheet } from "../ui/sheet.js";
import { details, fetchReview, moments, verdict } from "./review.js";

/** Milliseconds on one position before the address follows. Safari limits how often it may. */
const ADDRESS_REST = 300;

/**
 * A review's buttons: to practise its mistakes, and to go round them.
 * @param {Mistake[]} round
 * @param {() => void} showNext
 * @param {(() => unknown) | ""} [practise] opens the verdict's lesson, or else the puzzles
 */
function lead(round, showNext, practise) {
  if (!round.length) return undefined;
  const next = repeatable(button(t("review.next"), showNext, practise ? "" : "primary"));
  if (!practise) return actions(next);
  return actions(button(t("review.practise"), practise, "primary"), round.length > 1 ? next : "");
}

/**
 * @param {Game} game
 * @param {string} detail the game's id, and perhaps the move to show: "ID/12"
 * @param {string} name "review" opens on its verdict's moment, and "replay" at the start
 */
export function open(game, detail, name) {
  const [id, move] = detail.split("/");
  const params = { id };
  const { dialog, body } = makeSheet(t(name === "review" ? "play.review" : "replay.title"), "wide");
  const cache = new FrameCache((start) => get("/games/{id}/replay", { params, query: { start } }));
  /** @param {NewGame} start */
  const play = (start) => leaving(() => game.act({ path: "new", body: start }))();
  let timer = 0;

  fill(body, async (waiting) => {
    const [first, summary] = await Promise.all([cache.around(0), get("/games/{id}", { params })]);
    const { over, reviewable, imported, score } = summary;
    const review = name === "review" && reviewable ? await fetchReview(id, waiting) : undefined;
    const round = review ? moments(review) : [];
    const puzzles = imported ? undefined : "puzzles";
    const practice = review?.focus ? `lesson/${review.focus.kind}` : puzzles;
    const usual = round.length ? round[0].move - 1 : 0;
    const start = move ? Math.min(Number(move) - 1, first.moves) : usual;

    /** @param {number} position */
    function keepInAddress(position) {
      const address = position === usual ? `${name}/${id}` : `${name}/${id}/${position + 1}`;
      clearTimeout(timer);
      timer = setTimeout(() => readdress(dialog, address), ADDRESS_REST);
    }

    function showNext() {
      const at = round.findIndex((one) => one.move - 1 === view.head.wanted);
      view.head.jump(round[(at + 1) % round.length].move - 1);
    }

    /** @param {Mistake} mistake */
    function show(mistake) {
      view.head.jump(mistake.move - 1);
      dialog.scrollTo(0, 0);
    }

    const view = viewer(cache, await cache.around(start), play, {
      id,
      over,
      start,
      review,
      heading: review ? verdict(review) : headline(t("replay.final", { score })),
      lead: lead(round, showNext, practice && (() => openScreen(practice, game))),
      onMove: keepInAddress,
    });
    if (review) view.side.append(...details(review, show));
    else if (reviewable) {
      view.ways.prepend(textButton(t("play.review"), "", () => openScreen(`review/${id}`, game)));
    }
    return [view.element];
  });
  return dialog;
}
