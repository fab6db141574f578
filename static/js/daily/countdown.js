/** A time that is left, which keeps itself up to date. */

import { duration } from "../play/labels.js";
import { make } from "../ui/dom.js";

const SECOND = 1000;

/** @param {HTMLElement} clock */
function update(clock) {
  const left = Math.max(0, Math.ceil((Number(clock.dataset.ends) - Date.now()) / SECOND));
  const text = duration(left);
  if (clock.textContent === text) return;
  clock.textContent = text;
  if (!left) clock.dispatchEvent(new Event("time-up", { bubbles: true }));
}

// One timer serves whichever are in the page, so none has to be stopped when its screen closes.
setInterval(() => {
  for (const clock of document.querySelectorAll("span[data-ends]")) {
    update(/** @type {HTMLElement} */ (clock));
  }
}, SECOND);

/**
 * When it runs out, it sends the event "time-up" to the elements around it.
 * @param {number} seconds
 */
export function countdown(seconds) {
  const clock = make("span");
  clock.dataset.ends = `${Date.now() + seconds * SECOND}`;
  update(clock);
  return clock;
}
