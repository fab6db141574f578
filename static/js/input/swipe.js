/** Swipes by touch, pen or mouse to directions. */

/** @import {Direction} from "../types.js" */

/** Pixels. The move is made as soon as a swipe gets this far, not when it ends. */
const REACH = 22;

/**
 * @param {HTMLElement} area
 * @param {(dir: Direction) => void} run
 */
export function listenToSwipes(area, run) {
  /** @type {PointerEvent | undefined} */
  let start;

  area.addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.button === 0 ? event : undefined; // two fingers zoom
    if (start) area.setPointerCapture(event.pointerId);
  });

  for (const type of /** @type {const} */ (["pointermove", "pointerup"])) {
    area.addEventListener(type, (event) => {
      if (start?.pointerId !== event.pointerId) return;
      const x = event.clientX - start.clientX;
      const y = event.clientY - start.clientY;
      const far = Math.hypot(x, y) >= REACH;
      if (far || type === "pointerup") start = undefined;
      if (far) run(Math.abs(x) > Math.abs(y) ? (x < 0 ? "left" : "right") : y < 0 ? "up" : "down");
    });
  }

  area.addEventListener("pointercancel", () => {
    start = undefined;
  });
}
