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

const ICONS = {
  close: "m6 6 12 12M18 6 6 18",
  back: "m14.5 6-6 6 6 6",
  forward: "m9.5 6 6 6-6 6",
  daily: "M4 6h16v14H4zM4 11h16M8.5 3v5m7-5v5",
  learn: "M9.5 20.5h5M9 17c0-3-3-3.5-3-7.5a6 6 0 0 1 12 0c0 4-3 4.5-3 7.5z",
  history: "M5 20v-6m7 6V9m7 11V4",
  leaderboard: "M7 4h10v6a5 5 0 0 1-10 0zm5 11v5m-4 0h8M7 6H4c0 3 1 5 3 5m10-5h3c0 3-1 5-3 5",
  puzzle: "M8.5 8.5a3.5 3.5 0 1 1 5.5 3c-1.3 1-2 1.5-2 3.5m0 4v.1",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M20 20l-4.7-4.7",
  grid: "M4 4h16v16H4zm8 0v16M4 12h16",
  play: "M8 5v14l11-7z",
  share: "M12 15V4M8 7.5 12 4l4 3.5M5 12v8h14v-8",
  check: "m5 12.5 4.5 4.5L19 7",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  shape(
    "svg",
    { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" },
    shape("path", { d: ICONS[name] }),
  );

/** @param {Direction} dir */
export const arrow = (dir) =>
  shape(
    "svg",
    { viewBox: "0 0 24 24", class: "arrow", "aria-hidden": "true", "data-dir": dir },
    shape("path", { d: "M4 12h15m-6-7 7 7-7 7", transform: `rotate(${TURNS[dir]} 12 12)` }),
  );
