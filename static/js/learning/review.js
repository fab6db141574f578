/** The review of a finished game: its verdict, and the moments that show it. */

/** @import {Focus, GameReview, Mistake} from "api" */

import { t } from "../boot.js";
import { headline, row, section, smallBoard } from "../ui/parts.js";

/**
 * A cost is an estimate, so it is shown to two digits.
 * @param {number} points
 */
const roughly = (points) => Number(points.toPrecision(2));

/**
 * How often a habit was broken. Lapses among small tiles are not counted, so there may be none.
 * @param {Focus} focus
 */
function evidence({ kind, kept, chances }) {
  const lapses = chances - kept;
  if (!lapses) return t(`habit.${kind}`);
  const percent = Math.max(1, Math.round((100 * lapses) / chances));
  return t(`review.${kind}_evidence`, { lapses, count: chances, percent });
}

/**
 * The habit to work on, or else what did cost the player.
 * @param {GameReview} review
 */
export function verdict({ focus, turning_point, mistakes }) {
  if (focus) return headline(t(`review.${focus.kind}`), evidence(focus));
  if (!mistakes.length) return headline(t("review.flawless"));
  const points = roughly(mistakes.reduce((sum, { cost }) => sum + cost, 0));
  const slips = t("review.slips", { count: mistakes.length, points });
  return headline(turning_point ? t("review.one_move") : slips, t("review.no_habit"));
}

/**
 * The mistakes in the order to show them: where the game was lost, the verdict's own moment, others
 * of its habit, and otherwise by cost.
 * @param {GameReview} review
 */
export function moments({ mistakes, turning_point, focus }) {
  /** @param {Mistake} mistake */
  function place({ move, habit_kind }) {
    const tests = [move === turning_point, move === focus?.moment.move, habit_kind === focus?.kind];
    return [...tests, true].indexOf(true);
  }
  return [...mistakes].sort((a, b) => place(a) - place(b) || b.cost - a.cost);
}

/**
 * @param {GameReview} review
 * @param {(mistake: Mistake) => void} show
 */
export function momentList(review, show) {
  const rows = moments(review).map((mistake) => {
    const { board, move, grade, cost } = mistake;
    const kind = t(move === review.turning_point ? "review.lost" : `grade.${grade}`);
    const detail = cost ? `${kind} · ${t("review.cost", { count: roughly(cost) })}` : kind;
    const title = t("review.move", { move });
    return row({ picture: smallBoard(board), title, detail }, () => show(mistake));
  });
  return rows.length ? section("review.moments", ...rows) : "";
}
