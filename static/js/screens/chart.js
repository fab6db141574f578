/** A line chart. An unseen slider lies over it, which makes it work by keyboard and touch. */

/** @import {Pair} from "../types.js" */

import { boot, t } from "../boot.js";
import { make } from "../view/dom.js";
import { shape } from "./drawing.js";

/**
 * @param {object} options
 * @param {string} options.title
 * @param {Pair[]} options.points in order of x
 * @param {(index: number) => string} options.describe one point in words
 * @param {number[]} [options.marks] indices to draw a dot on
 * @param {(index: number) => void} [options.onPick]
 */
export function chart({ title, points, describe, marks = [], onPick }) {
  const [first, last] = [points[0][0], points[points.length - 1][0]];
  const top = Math.max(1, ...points.map(([, y]) => y));
  const places = points.map(([x, y]) => [
    last > first ? ((x - first) / (last - first)) * 100 : 50,
    100 - (y / top) * 100,
  ]);
  const line = `M${places.join("L")}`;
  /** @type {(index: number, kind: string) => Element} */
  const dot = (index, kind) => shape("path", { class: kind, d: `M${places[index]}h0.01` });
  const cursor = shape("g", {});
  const drawing = shape(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    shape("path", { class: "area", d: `${line}V100H${places[0][0]}Z` }),
    shape("path", { class: "line", d: line }),
    cursor,
    ...marks.map((index) => dot(index, "mark")),
  );
  const slider = make("input", { type: "range", max: `${points.length - 1}`, ariaLabel: title });
  const readout = make("p", { className: "quiet" });

  /** @param {number} index */
  function pick(index) {
    slider.value = `${index}`;
    readout.textContent = describe(index);
    slider.setAttribute("aria-valuetext", readout.textContent);
    const rule = shape("path", { class: "rule", d: `M${places[index][0]} 0V100` });
    cursor.replaceChildren(rule, dot(index, "picked"));
  }

  slider.oninput = () => {
    pick(slider.valueAsNumber);
    onPick?.(slider.valueAsNumber);
  };
  pick(points.length - 1);

  const scale = make("small", { ariaHidden: "true" }, top.toLocaleString(boot.language));
  const element = make(
    "section",
    { className: "chart" },
    make("h3", {}, title),
    make("div", { className: "plot" }, scale, slider, drawing),
    readout,
    make(
      "details",
      {},
      make("summary", {}, t("chart.as_text")),
      make("ul", {}, ...points.map((_, index) => make("li", {}, describe(index)))),
    ),
  );
  return { element, pick };
}
