/** Small SVG drawings. */

/** @import {Direction} from "api" */

const TURNS = { right: 0, down: 90, left: 180, up: 270 };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Element | string)} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {Direction} dir */
export const arrow = (dir) =>
  shape(
    "svg",
    { viewBox: "0 0 24 24", class: "arrow", "aria-hidden": "true", "data-dir": dir },
    shape("path", { d: "M4 12h15m-6-7 7 7-7 7", transform: `rotate(${TURNS[dir]} 12 12)` }),
  );

/**
 * An arrowhead that points at a dot like those on the chart.
 * @param {Direction} dir
 */
export const arrowToDot = (dir) =>
  shape(
    "svg",
    { viewBox: "0 0 24 24", class: "arrow", "aria-hidden": "true" },
    shape(
      "g",
      { transform: `rotate(${TURNS[dir]} 12 12)` },
      shape("path", { d: "m2 5 7 7-7 7" }),
      shape("circle", { cx: 18, cy: 12, r: 5 }),
    ),
  );
