/** Keys to intents. */

/** @import {Direction} from "../types.js" */

/** @type {Record<string, Direction>} */
const ARROWS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };

/** @param {(dir: Direction) => void} act */
export function listenToKeys(act) {
  addEventListener("keydown", (event) => {
    const dir = ARROWS[event.key];
    if (!dir || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!document.querySelector("dialog[open]")) act(dir);
  });
}
