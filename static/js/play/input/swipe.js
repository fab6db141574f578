/** Swipes by touch, pen or mouse to directions, from anywhere that is not a control. */

/** @import {Direction} from "api" */

// All in pixels. A thumb sets off sideways and then curves, so a slanting start proves nothing.
/** A swipe is straight once it has gone this much further along one axis than twice the other. */
const STRAIGHT_LEAD = 20;
/** Any swipe is clear once it has gone this much further along one axis than the other. */
const CLEAR_LEAD = 60;
/** Anything shorter is a tap. */
const SHORTEST = 16;

const CONTROLS = "a, button, dialog, input, label";

/**
 * The direction of a swipe that has got this far from its start, if that is clear yet.
 * @param {number} x
 * @param {number} y
 * @param {boolean} ended
 * @returns {Direction | undefined}
 */
export function directionOf(x, y, ended) {
  const along = Math.max(Math.abs(x), Math.abs(y));
  const across = Math.min(Math.abs(x), Math.abs(y));
  const clear = along - 2 * across >= STRAIGHT_LEAD || along - across >= CLEAR_LEAD;
  if (!(clear || (ended && along >= SHORTEST))) return undefined;
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? "left" : "right";
  return y < 0 ? "up" : "down";
}

/** A page that is zoomed, or taller than the window, needs one finger for getting around. */
function leaveTouchFreeWhenNeeded() {
  const page = document.documentElement;
  const update = () => {
    const zoomed = (visualViewport?.scale ?? 1) > 1.01;
    page.classList.toggle("free-touch", zoomed || page.scrollHeight > innerHeight + 1);
  };
  visualViewport?.addEventListener("resize", update);
  new ResizeObserver(update).observe(document.body);
}

/** @param {(dir: Direction) => void} run */
export function listenToSwipes(run) {
  /** @type {PointerEvent | undefined} */
  let start;

  addEventListener("pointerdown", (event) => {
    const onControl = /** @type {Element} */ (event.target).closest(CONTROLS);
    // A second finger is not primary. It means a pinch, and so ends the swipe.
    start = event.isPrimary && event.button === 0 && !onControl ? event : undefined;
  });

  for (const type of /** @type {const} */ (["pointermove", "pointerup"])) {
    addEventListener(type, (event) => {
      if (start?.pointerId !== event.pointerId) return;
      const ended = type === "pointerup";
      const dir = directionOf(event.clientX - start.clientX, event.clientY - start.clientY, ended);
      if (dir || ended) start = undefined;
      if (dir) run(dir);
    });
  }

  addEventListener("pointercancel", () => {
    start = undefined;
  });
  leaveTouchFreeWhenNeeded();
}
