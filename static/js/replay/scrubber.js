/** The slider through a game. Once there is a review, it is the chart, with the mistakes on it. */

/** @import {Mistake} from "api" */
/** @import {Pair} from "../types.js" */

import { t } from "../boot.js";
import { make } from "../ui/dom.js";
import { quiet } from "../ui/parts.js";
import { shape } from "../ui/svg.js";

/** The least distance between two dots, in percent of the width, so that each can be hit. */
const DOT_GAP = 7;

/**
 * Move places apart where they crowd, keeping their order and staying within 0 to 100.
 * @param {number[]} places in rising order
 */
function spread(places) {
  const gap = Math.min(DOT_GAP, 100 / places.length);
  const apart = [...places];
  for (let at = 1; at < apart.length; at++) apart[at] = Math.max(apart[at], apart[at - 1] + gap);
  for (let at = apart.length - 1; at >= 0; at--) {
    apart[at] = Math.min(apart[at], (apart[at + 1] ?? 100 + gap) - gap);
  }
  return apart;
}

/**
 * A position is the number of moves made, so move 1 is played from position 0.
 * @param {number} moves
 * @param {(position: number) => void} onPick
 */
export function scrubber(moves, onPick) {
  const slider = make("input", {
    type: "range",
    max: `${moves}`,
    value: "0",
    ariaLabel: t("replay.position"),
    oninput: () => onPick(slider.valueAsNumber),
  });
  const curve = shape("g", {}, shape("path", { class: "track", d: "M0 50H100" }));
  const cursor = shape("path", { class: "cursor" });
  const view = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" };
  const forecast = quiet();
  // The dots are for pointers. The list of mistakes and the buttons do the same for keys.
  const dots = make("div", { className: "dots", ariaHidden: "true" });
  const drawing = shape("svg", view, curve, cursor);
  const track = make("div", { className: "plot" }, slider, drawing, dots);
  const element = make("div", { className: "scrubber" }, track, forecast);
  /** @type {Pair[]} */
  let chart = [];

  /** @param {number} position */
  const across = (position) => (100 * position) / Math.max(1, moves);
  /** @param {number} move */
  const scoreAt = (move) => (chart.find(([at]) => at >= move) ?? chart[chart.length - 1])[1];

  /** @param {number} position */
  function moveTo(position) {
    slider.value = `${position}`;
    cursor.setAttribute("d", `M${across(position)} ${chart.length ? "0V100" : "50h0.01"}`);
    for (const dot of dots.querySelectorAll("span")) {
      dot.classList.toggle("chosen", dot.dataset.move === `${position + 1}`);
    }
    const known = chart.length && position < moves;
    const score = known ? Number(scoreAt(position + 1).toPrecision(2)) : 0;
    forecast.textContent = known ? t("review.forecast", { score }) : "";
  }

  /**
   * @param {Pair[]} points moves, and the final score to expect after each
   * @param {Mistake[]} mistakes
   */
  function plot(points, mistakes) {
    if (!points.length) return;
    chart = points;
    const top = Math.max(1, ...points.map(([, score]) => score));
    const down = (/** @type {number} */ move) => 100 - (100 * scoreAt(move)) / top;
    const places = points.map(([move]) => [across(move - 1), down(move)]);
    const outline = `M${places.join("L")}H100`;
    const inOrder = [...mistakes].sort((a, b) => a.move - b.move);
    const lefts = spread(inOrder.map(({ move }) => across(move - 1)));
    const stems = inOrder.map(
      ({ move }, at) => `M${lefts[at]} 0L${across(move - 1)} ${down(move)}`,
    );
    curve.replaceChildren(
      shape("path", { class: "area", d: `${outline}V100H${places[0][0]}Z` }),
      shape("path", { class: "curve", d: outline }),
      shape("path", { class: "stem", d: stems.join("") }),
    );
    dots.replaceChildren(
      ...inOrder.map(({ move }, at) => {
        const title = t("review.move", { move });
        const dot = make("span", { title, onpointerdown: () => onPick(move - 1) });
        dot.dataset.move = `${move}`;
        dot.style.left = `${lefts[at]}%`;
        return dot;
      }),
    );
    element.classList.add("charted");
    moveTo(slider.valueAsNumber);
  }

  return { element, slider, moveTo, plot };
}
