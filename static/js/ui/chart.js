/** A line chart. An unseen slider lies over it, which makes it work by keyboard and touch. */

import { make } from "./dom.js";
import { quiet } from "./parts.js";
import { shape } from "./svg.js";

/**
 * @param {object} options
 * @param {string} options.title
 * @param {number[]} options.values two or more
 * @param {(index: number) => string} options.describe one point in words
 */
export function chart({ title, values, describe }) {
  const last = values.length - 1;
  const top = Math.max(1, ...values);
  const places = values.map((value, index) => [(index / last) * 100, 100 - (value / top) * 100]);
  const outline = `M${places.join("L")}`;
  const cursor = shape("path", { class: "picked" });
  const drawing = shape(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    shape("path", { class: "area", d: `${outline}V100H0Z` }),
    shape("path", { class: "curve", d: outline }),
    cursor,
  );
  const slider = make("input", { type: "range", max: `${last}`, ariaLabel: title });
  const readout = quiet();

  /** @param {number} index */
  function pick(index) {
    slider.value = `${index}`;
    readout.textContent = describe(index);
    slider.setAttribute("aria-valuetext", readout.textContent);
    cursor.setAttribute("d", `M${places[index]}h0.01`);
  }

  slider.oninput = () => pick(slider.valueAsNumber);
  pick(last);
  const plot = make("div", { className: "plot" }, slider, drawing);
  return make("div", { className: "chart" }, plot, readout);
}
