/** One of the player's own games, move by move: as a plain replay, or with its review. */

/** @import {GameReview, Mistake, NewGame, Summary} from "api" */
/** @import {Game} from "../play/game.js" */
/** @import {Options} from "../replay/viewer.js" */

import { t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { readdress } from "../navigation/stack.js";
import { FrameCache } from "../replay/frame_cache.js";
import { viewer } from "../replay/viewer.js";
import { button, make, repeatable } from "../ui/dom.js";
import { headline, textButton } from "../ui/parts.js";
import { fill, get } from "../ui/requests.js";
import { leaving, makeSheet } from "../ui/sheet.js";
import { momentList, moments, verdict } from "./review.js";

/** Milliseconds on one position before the address follows. Safari limits how often it may. */
const ADDRESS_REST = 300;
/** Milliseconds to wait for a review before the game is shown without it. A stored one is quicker. */
const REVIEW_WAIT = 500;

/**
 * A review's buttons: to practise its mistakes, and to go round them.
 * @param {Mistake[]} round
 * @param {() => void} showNext
 * @param {(() => unknown) | ""} [practise] opens the verdict's lesson, or else the puzzles
 */
function lead(round, showNext, practise) {
  if (!round.length) return undefined;
  const next = repeatable(button(t("review.next"), showNext, practise ? "" : "primary"));
  if (!practise) return [next];
  return [button(t("review.practise"), practise, "primary"), ...(round.length > 1 ? [next] : [])];
}

/**
 * @param {Game} game
 * @param {string} detail the game's id, and perhaps the move to show: "ID/12"
 * @param {string} name "review" opens on its first moment, and "replay" at the start
 */
export function open(game, detail, name) {
  const [id, move] = detail.split("/");
  const params = { id };
  const { dialog, body } = makeSheet(t(name === "review" ? "play.review" : "replay.title"), "wide");
  const cache = new FrameCache((start) => get("/games/{id}/replay", { params, query: { start } }));
  /** @param {NewGame} start */
  const play = (start) => leaving(() => game.act({ path: "new", body: start }))();
  /** The position that the player has gone to, if it is not the one that the screen opens on. */
  let chosen = move ? Number(move) - 1 : undefined;
  let timer = 0;

  /**
   * @param {Summary} summary
   * @param {number} usual the position to open on, unless the player has chosen one
   * @param {Partial<Options>} options
   */
  async function view({ over, moves }, usual, options) {
    /** @param {number} position */
    function onMove(position) {
      chosen = position === usual ? undefined : position;
      const address = position === usual ? `${name}/${id}` : `${name}/${id}/${position + 1}`;
      clearTimeout(timer);
      timer = setTimeout(() => readdress(dialog, address), ADDRESS_REST);
    }

    const start = Math.min(chosen ?? usual, moves);
    return viewer(cache, await cache.around(start), play, { id, over, start, onMove, ...options });
  }

  /** @param {Summary} summary */
  async function replay(summary) {
    const heading = headline(t("replay.final", { score: summary.score }));
    const { element, ways } = await view(summary, 0, { heading });
    const toReview = textButton(t("play.review"), "", () => openScreen(`review/${id}`, game));
    ways.prepend(summary.reviewable ? toReview : "");
    return element;
  }

  /**
   * The server says nothing until a review is whole, so the bar has no value. It keeps the review
   * even if this request is lost.
   * @param {Summary} summary
   * @param {HTMLElement} waiting
   */
  async function fetchReview(summary, waiting) {
    const request = get("/games/{id}/review", { params });
    const isSlow = await Promise.race([
      request.then(() => false),
      new Promise((resume) => setTimeout(resume, REVIEW_WAIT, true)),
    ]);
    if (isSlow) {
      const bar = make("progress", { ariaLabel: t("review.working") });
      waiting.replaceChildren(t("review.working"), bar);
      const { element } = await view(summary, summary.moves, { heading: waiting, silent: true });
      body.replaceChildren(element);
    }
    return request;
  }

  /**
   * @param {Summary} summary
   * @param {GameReview} review
   */
  async function reviewed(summary, review) {
    const round = moments(review);
    const puzzles = summary.imported ? undefined : "puzzles";
    const practice = review.focus ? `lesson/${review.focus.kind}` : puzzles;

    function showNext() {
      const at = round.findIndex((one) => one.move - 1 === head.wanted);
      head.jump(round[(at + 1) % round.length].move - 1);
    }

    /** @param {Mistake} mistake */
    function show(mistake) {
      head.jump(mistake.move - 1);
      dialog.scrollTo(0, 0);
    }

    const usual = round.length ? round[0].move - 1 : summary.moves;
    const { element, side, head } = await view(summary, usual, {
      review,
      heading: verdict(review),
      lead: lead(round, showNext, practice && (() => openScreen(practice, game))),
    });
    side.append(momentList(review, show));
    return element;
  }

  fill(body, async (waiting) => {
    const summary = await get("/games/{id}", { params });
    if (name !== "review" || !summary.reviewable) return [await replay(summary)];
    return [await reviewed(summary, await fetchReview(summary, waiting))];
  });
  return dialog;
}
