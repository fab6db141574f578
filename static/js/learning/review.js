/** The review of a finished game: fetching it, and its summary, which ends with one habit. */

/** @import {GameReview, Mistake} from "api" */
/** @import {Pair} from "../types.js" */

import { t } from "../boot.js";
import { button, make } from "../ui/dom.js";
import { section } from "../ui/parts.js";
import { Failure, get } from "../ui/requests.js";
import { describeCost } from "./commentary.js";

/**
 * Each request takes the review a little further. It is given up once nobody is waiting.
 * @param {string} id
 * @param {HTMLElement} waiting
 */
export async function fetchReview(id, waiting) {
  const bar = make("progress", { value: 0, ariaLabel: t("review.working") });
  waiting.replaceChildren(t("review.working"), bar);
  const reasons = { not_possible: "review.impossible" };
  for (;;) {
    const review = await get("/games/{id}/review", {
      params: { id },
      query: { fresh: true },
      reasons,
    });
    if (review.done) return review;
    if (!waiting.isConnected) throw new Failure(t("review.interrupted"));
    bar.value = review.progress;
  }
}

/**
 * @param {GameReview} review
 * @param {(mistake: Mistake) => void} show
 * @param {() => void} [practise] opens the puzzles, if these mistakes have become some
 */
export function summary({ accuracy, mistakes, habit }, show, practise) {
  const rows = mistakes.map((mistake) => {
    const row = button(t("review.move", { move: mistake.move }), () => show(mistake));
    row.append(make("small", {}, [t(`grade.${mistake.grade}`), describeCost(mistake)].join(" · ")));
    return row;
  });
  const figure = make("strong", {}, `${Math.floor(accuracy ?? 0)}%`);
  const accuracyPart = make(
    "section",
    {},
    make("p", { className: "figure" }, figure, ` ${t("review.accuracy")}`),
    make("p", { className: "quiet" }, t("review.meaning")),
  );
  const list = rows.length
    ? [
        make("div", { className: "moves" }, ...rows),
        make("p", { className: "quiet" }, t("review.legend")),
      ]
    : [make("p", {}, t("review.flawless"))];
  return [
    accuracy === null ? "" : accuracyPart,
    section("review.costliest", ...list),
    habit ? section("review.habit", make("p", { className: "habit" }, habit)) : "",
    rows.length && practise ? button(t("review.practise"), practise, "primary") : "",
  ];
}
