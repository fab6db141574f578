/** The review of a finished game: fetching it, its verdict, and the moments that show it. */

/** @import {GameReview, Mistake} from "api" */

import { t } from "../boot.js";
import { make } from "../ui/dom.js";
import { headline, meter, quiet, row, section, smallBoard } from "../ui/parts.js";
import { Failure, get } from "../ui/requests.js";

/**
 * Each request takes the review a little further. It is given up once nobody is waiting.
 * @param {string} id
 * @param {HTMLElement} waiting
 */
export async function fetchReview(id, waiting) {
  const bar = make("progress", { value: 0, ariaLabel: t("review.working") });
  waiting.replaceChildren(t("review.working"), bar);
  for (;;) {
    const review = await get("/games/{id}/review", { params: { id }, query: { fresh: true } });
    if (review.done) return review;
    if (!waiting.isConnected) throw new Failure(t("review.interrupted"));
    bar.value = review.progress;
  }
}

/**
 * The habit to work on, and the figure that shows it.
 * @param {GameReview} review
 */
export function verdict({ focus, mistakes }) {
  if (!focus) return headline(t(mistakes.length ? "review.no_habit" : "review.flawless"));
  const { kind, share, kept, chances } = focus;
  const figure =
    kind === "danger" ? t("review.of", { kept, chances }) : `${Math.round(100 * share)}%`;
  const heading = headline(t(`review.${kind}`));
  heading.append(meter(share, figure), quiet(t(`review.${kind}_evidence`)));
  return heading;
}

/**
 * The mistakes in the order to show them: the verdict's own moment, then others of its habit, and
 * otherwise by cost.
 * @param {GameReview} review
 */
export function moments({ mistakes, focus }) {
  /** @param {Mistake} mistake */
  const fit = ({ move, habit_kind }) =>
    Number(move === focus?.moment.move) + Number(habit_kind === focus?.kind);
  return [...mistakes].sort((a, b) => fit(b) - fit(a));
}

/**
 * What follows the controls: the list of moments, and how near the coach the whole game was.
 * @param {GameReview} review
 * @param {(mistake: Mistake) => void} show
 */
export function details(review, show) {
  const rows = moments(review).map((mistake) => {
    const { board, move, grade, cost } = mistake;
    const lost = t("review.cost", { count: Number(cost.toPrecision(2)) });
    const detail = t(`grade.${grade}`) + (cost ? ` · ${lost}` : "");
    const title = t("review.move", { move });
    return row({ picture: smallBoard(board), title, detail }, () => show(mistake));
  });
  const parts = rows.length ? [section("review.moments", ...rows)] : [];
  if (review.accuracy === null) return parts;
  const bar = meter(review.accuracy / 100, `${Math.floor(review.accuracy)}%`);
  return [...parts, section("review.accuracy", bar, quiet(t("review.meaning")))];
}
