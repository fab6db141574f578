/** A gamepad presses keys, so it works wherever they do. */

/** By their numbers in the standard layout: A, B, X, Y, and the D-pad. */
const BUTTONS = {
  0: "Enter",
  1: "Undo",
  2: "Redo",
  3: "Help",
  12: "ArrowUp",
  13: "ArrowDown",
  14: "ArrowLeft",
  15: "ArrowRight",
};
/** A stick moves once it leans this far, out of 1. */
const PUSHED = 0.6;
/** It must then come back this near to the middle, so that a tremble makes no second move. */
const RELEASED = 0.3;

/** The keys that each gamepad held down in the last frame. @type {Map<number, Held>} */
let held = new Map();
let frame = 0;

/** @typedef {{buttons: string[], stick?: string}} Held */

/**
 * @param {readonly number[]} axes
 * @param {string} [before] the key that the stick held in the last frame
 */
function stickKey([x = 0, y = 0], before) {
  // A quick flick to the other side can pass the middle between two frames.
  const leans = { ArrowLeft: -x, ArrowRight: x, ArrowUp: -y, ArrowDown: y };
  const entries = Object.entries(leans);
  const reversed = entries.some(([key, lean]) => key === before && lean < -PUSHED);
  if (before && !reversed && Math.hypot(x, y) > RELEASED) return before;
  const [key, lean] = entries.sort((one, other) => other[1] - one[1])[0];
  return lean > PUSHED ? key : undefined;
}

/**
 * A browser does nothing of its own for a key that a script presses. So in a dialog, Enter presses
 * a button here, and an arrow that the screen has no use for goes to the next one.
 * @param {string} key
 */
function press(key) {
  const focused = document.activeElement ?? document.body;
  const event = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
  if (!focused.dispatchEvent(event)) return;
  const dialog = focused.closest("dialog") ?? document.querySelector("dialog[open]");
  const buttons = [...(dialog?.querySelectorAll("button") ?? [])].filter(
    (button) => button.offsetParent && !button.disabled,
  );
  const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (focused));
  if (key === "Enter") (buttons[at] ?? buttons.find((one) => one.matches(".primary")))?.click();
  else if (key === "ArrowLeft" || key === "ArrowUp") buttons.at(Math.max(at, 0) - 1)?.focus();
  else if (key.startsWith("Arrow")) buttons[(at + 1) % buttons.length]?.focus();
}

/** Look at the gamepads once a frame, until the last one is gone. */
export function pollGamepads() {
  cancelAnimationFrame(frame);
  const last = held;
  held = new Map();
  for (const pad of navigator.getGamepads()) {
    if (!pad) continue;
    const before = last.get(pad.index);
    const buttons = Object.entries(BUTTONS)
      .filter(([number]) => pad.buttons[Number(number)]?.pressed)
      .map(([, key]) => key);
    const stick = stickKey(pad.axes, before?.stick);
    held.set(pad.index, { buttons, stick });
    for (const key of buttons) if (!before?.buttons.includes(key)) press(key);
    if (stick && stick !== before?.stick) press(stick);
  }
  if (held.size) frame = requestAnimationFrame(pollGamepads);
}
