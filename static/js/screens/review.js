/** The review of a finished game: its accuracy, its prospects over time, its costliest moves. */

/** @import {Game} from "../game.js" */
/** @import {Direction, Pair, Summary} from "../types.js" */

import { t } from "../boot.js";
import { Board } from "../view/board.js";
import { button, make } from "../view/dom.js";
import { tabulate } from "../view/spoken.js";
import { ask, fill } from "./asking.js";
import { chart } from "./chart.js";
import { arrow } from "./drawing.js";
import { leaving, makeSheet } from "./sheet.js";

/**
 * @typedef {{move: number, board: number[][], played: Direction, better: Direction, cost: number}} Mistake
 * @typedef {{done: boolean, progress: number, accuracy: number | null, judged: number,
 *   moves: number, chart: Pair[], mistakes: Mistake[]}} Review
 */

/**
 * Each request takes the review a little further.
 * @param {string} id
 * @param {HTMLElement} waiting
 */
async function fetchReview(id, waiting) {
  const bar = make("progress", { value: 0, ariaLabel: t("review.working") });
  waiting.replaceChildren(t("review.working"), bar);
  for (;;) {
    /** @type {Review} */
    const review = await ask({ path: `games/${id}/review` }, { not_possible: "review.impossible" });
    if (review.done || !waiting.isConnected) return review;
    bar.value = review.progress;
  }
}

/**
 * @param {Mistake[]} mistakes
 * @param {(mistake: Mistake) => void} onChoose
 * @param {(mistake: Mistake) => void} practise
 */
function mistakesPanel(mistakes, onChoose, practise) {
  const surface = make("div", { className: "board" });
  const board = new Board(surface);
  const table = make("table");
  const verdict = make("p", { className: "verdict", ariaLive: "polite" });
  let chosen = mistakes[0];

  /** @param {Mistake} mistake */
  function choose(mistake) {
    chosen = mistake;
    board.show(mistake.board);
    tabulate(table, mistake.board);
    verdict.replaceChildren(
      ...["played", "better"].map((className) => {
        const way = className === "played" ? mistake.played : mistake.better;
        return make(
          "span",
          { className },
          arrow(way),
          t(`review.${className}`, { dir: t(`play.${way}`) }),
        );
      }),
    );
    rows.forEach((row, index) => {
      row.setAttribute("aria-pressed", `${mistakes[index] === mistake}`);
    });
  }

  const rows = mistakes.map((mistake) => {
    const row = button(t("review.move", { move: mistake.move }), () => {
      choose(mistake);
      onChoose(mistake);
    });
    row.append(make("small", {}, t("review.cost", { count: mistake.cost })));
    return row;
  });
  choose(chosen);
  const element = make(
    "section",
    {},
    make("h3", {}, t("review.costliest")),
    make("div", { className: "beside" }, make("div", { className: "moves" }, ...rows), surface),
    make("div", { className: "spoken" }, table),
    verdict,
    button(t("review.try"), () => practise(chosen), "primary"),
  );
  return { element, choose };
}

/**
 * @param {Review} review
 * @param {(mistake: Mistake) => void} practise
 */
function draw({ accuracy, chart: points, mistakes, judged, moves }, practise) {
  if (!points.length) return [make("p", { className: "empty" }, t("review.beyond"))];
  const indexOf = (/** @type {Mistake} */ { move }) => points.findIndex(([x]) => x === move);
  const panel = mistakes.length
    ? mistakesPanel(mistakes, (mistake) => prospects.pick(indexOf(mistake)), practise)
    : undefined;
  const prospects = chart({
    title: t("review.prospects"),
    points,
    marks: mistakes.map(indexOf),
    describe: (index) => t("review.point", { move: points[index][0], score: points[index][1] }),
    onPick(index) {
      const mistake = mistakes.find((one) => indexOf(one) === index);
      if (mistake) panel?.choose(mistake);
    },
  });
  if (panel) prospects.pick(indexOf(mistakes[0]));
  const figure = make("strong", {}, accuracy === null ? "–" : `${Math.floor(accuracy)}%`);
  const summary = make(
    "div",
    { className: "column" },
    make("p", { className: "figure" }, figure, ` ${t("review.accuracy")}`),
    make("p", { className: "quiet" }, t("review.meaning")),
    judged < moves ? make("p", { className: "quiet" }, t("review.partly", { judged, moves })) : "",
    prospects.element,
  );
  return [summary, panel?.element ?? make("p", { className: "empty" }, t("review.flawless"))];
}

/**
 * @param {Game} game
 * @param {string} id
 */
export function open(game, id) {
  const { dialog, body } = makeSheet(t("play.review"), "wide");
  fill(body, async (waiting) => {
    /** @type {[Summary, Review]} */
    const [{ rules }, review] = await Promise.all([
      ask({ path: `games/${id}` }),
      fetchReview(id, waiting),
    ]);
    return draw(review, ({ board }) =>
      leaving(() => game.act({ path: "new", body: { board, spawn: rules.spawn } }))(),
    );
  });
  return dialog;
}
