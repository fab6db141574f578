/** The review of a finished game: fetching it, its verdict, and the moments that show it. */

/** @import {GameReview, Mistake} from "api" */

import { t } from "../boot.js";
import { make } from "../ui/dom.js";
import { headline, meter, quiet, row, section, smallBoard } from "../ui/parts.js";
import { get } from "../ui/requests.js";

/**
 * The bar has no value, because the server says nothing until the review is whole. It keeps the
 * review even if this request is lost.
 * @param {string} id
 * @param {HTMLElement} waiting
 */
export function fetchReview(id, waiting) {
  const bar = make("progress", { ariaLabel: t("review.working") });
  waiting.replaceChildren(t("review.working"), bar);
  return get("/games/{id}/review", { params: { id } });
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
