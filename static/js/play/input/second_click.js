/**
 * A second click or key never does something that the player did not aim at.
 *
 * A click that follows another, soon and at the same place, was aimed at whatever was there for
 * the first. It counts only if it hits that same control, and the control is made to be repeated.
 */

/** Milliseconds: a little more than the slowest usual double click. */
const SOON = 600;
/** Pixels: as far as a fingertip strays between two taps. */
const NEAR = 20;
/** Milliseconds: presses of one key that are closer together are hammering, not an answer. */
const HAMMERING = 400;

const CONTROLS = "label, a, button, summary";
const REPEATABLE = "[data-repeats], label, summary, input, textarea, select, p";

export function guardSecondClicks() {
  /** @type {{time: number, x: number, y: number, control: Element} | undefined} */
  let last;

  /** @param {MouseEvent} event */
  function judge(event) {
    if (!event.detail) return; // a click made by a key or by a screen reader
    const target = /** @type {Element} */ (event.target);
    const control = target.closest(CONTROLS) ?? target;
    const { timeStamp: time, clientX: x, clientY: y } = event;
    const follows = last && time - last.time < SOON && Math.hypot(x - last.x, y - last.y) < NEAR;
    const aimedAt = follows && last ? last.control : control;
    if (follows && !(control === aimedAt && control.matches(REPEATABLE))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (event.type === "click") last = { time, x, y, control: aimedAt };
  }

  addEventListener("mousedown", judge, true); // which would move the focus, or a slider
  addEventListener("click", judge, true);
  addEventListener("keydown", () => (last = undefined), true);
}

/**
 * Keep Enter, Space and Escape from answering a dialog that opens while they are being hammered.
 * @param {HTMLElement} dialog
 * @returns {() => void} to be called whenever the dialog opens
 */
export function guardAgainstHammering(dialog) {
  /** When each key last went down. @type {Map<string, number>} */
  const pressed = new Map();
  let opened = 0;
  let ignoring = false;

  addEventListener(
    "keydown",
    (event) => {
      const { key, timeStamp } = event;
      if (key !== "Enter" && key !== " " && key !== "Escape") return;
      if (key === " " && event.target instanceof HTMLInputElement) return; // part of a name
      const since = Math.max(opened, pressed.get(key) ?? 0);
      ignoring =
        dialog.contains(document.activeElement) && (event.repeat || timeStamp - since < HAMMERING);
      if (ignoring) event.preventDefault();
      pressed.set(key, timeStamp);
    },
    true,
  );
  // Space presses a button when it comes up.
  dialog.addEventListener("keyup", (event) => ignoring && event.preventDefault());
  return () => {
    opened = performance.now();
  };
}
