/** A board that is in view before the main script runs. board.js replaces it with its own. */

/** @import {State} from "../types.js" */

import { boot } from "../boot.js";
import { byId } from "../ui/dom.js";

/** @returns {State | undefined} */
export function lastShown() {
  try {
    return JSON.parse(localStorage[`twenty48.shown ${boot.root}`]);
  } catch {
    return undefined; // there is none, or storage is blocked
  }
}

/**
 * @param {string} className
 * @param {Record<string, number>} properties
 */
function part(className, properties) {
  const element = Object.assign(document.createElement("div"), { className });
  for (const [name, value] of Object.entries(properties)) {
    element.style.setProperty(`--${name}`, `${value}`);
  }
  return element;
}

/** @param {State} state */
export function paint({ board, score, best }) {
  const layer = part("first-paint", {});
  layer.setAttribute("aria-hidden", "true");
  const size = board.length;
  const tiles = board.flat().flatMap((value, cell) => {
    const place = { x: cell % size, y: Math.floor(cell / size) };
    layer.append(part("cell", place));
    if (!value) return [];
    const tile = part("tile", { ...place, length: `${value}`.length });
    tile.textContent = `${value}`;
    Object.assign(tile.dataset, { cell, value });
    return tile;
  });
  layer.append(...tiles);
  byId("board").style.setProperty("--size", `${size}`);
  byId("board").append(layer);
  for (const [id, value] of Object.entries({ score, best })) {
    const text = value.toLocaleString(boot.language);
    byId(id).textContent = text;
    byId(id).style.setProperty("--digits", `${text.length}`);
  }
}
