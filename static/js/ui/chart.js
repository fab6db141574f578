/** A line chart. An unseen slider lies over it, which makes it work by keyboard and touch. */

/** @import {Pair} from "../types.js" */

import { boot, t } from "../boot.js";
import { make } from "./dom.js";
import { shape } from "./svg.js";

/**
 * @param {object} options
 * @param {string} options.title
 * @param {Pair[]} options.points in order of x
 * @param {(index: number) => string} options.describe one point in words
 */
export function chart({ title, points, describe }) {
  const [first, last] = [points[0][0], points[points.length - 1][0]];
  const top = Math.max(1, ...points.map(([, y]) => y));
  const places = points.map(([x, y]) => [
    last > first ? ((x - first) / (last - first)) * 100 : 50,
    100 - (y / top) * 100,
  ]);
  const line = `M${places.join("L")}`;
  const cursor = shape("g", {});
  const drawing = shape(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    shape("path", { class: "area", d: `${line}V100H${places[0][0]}Z` }),
    shape("path", { class: "line", d: line }),
    cursor,
  );
  const slider = make("input", { type: "range", max: `${points.length - 1}`, ariaLabel: title });
  const readout = make("p", { className: "quiet" });

  /** @param {number} index */
  function pick(index) {
    slider.value = `${index}`;
    readout.textContent = describe(index);
    slider.setAttribute("aria-valuetext", readout.textContent);
    const rule = shape("path", { class: "rule", d: `M${places[index][0]} 0V100` });
    cursor.replaceChildren(rule, shape("path", { class: "picked", d: `M${places[index]}h0.01` }));
  }

  slider.oninput = () => pick(slider.valueAsNumber);
  pick(points.length - 1);

  const scale = make("small", { ariaHidden: "true" }, top.toLocaleString(boot.language));
  return make(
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
}
