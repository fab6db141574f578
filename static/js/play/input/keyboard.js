/** Keys to commands. */

import { loadScreens } from "../../navigation/lazy.js";
import { preference } from "../../settings/preferences.js";

/** Keys that type no character, and so cannot be switched off. @type {Record<string, string>} */
const ALWAYS = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Backspace: "undo",
  Undo: "undo",
  Redo: "redo",
  Help: "hint",
};
/** By place on the keyboard, whatever the layout prints there. @type {Record<string, string>} */
const PLACES = { KeyA: "left", KeyD: "right", KeyW: "up", KeyS: "down" };
/** Without NumLock, these are arrow keys already. @type {Record<string, string>} */
const NUMBER_PAD = { Numpad4: "left", Numpad6: "right", Numpad8: "up", Numpad2: "down" };
/** @type {Record<string, string>} */
const LETTERS = {
  h: "left",
  l: "right",
  k: "up",
  j: "down",
  u: "undo",
  z: "undo",
  y: "redo",
  t: "hint",
  p: "autoplay",
  b: "read",
};

const ONCE_A_PRESS = /^(hint|autoplay|read)/;
/** Each of these takes a round trip, so a held key must not pile them up. */
const ONE_AT_A_TIME = /^(undo|redo)/;

/**
 * @param {KeyboardEvent} event
 * @returns {string | undefined} a direction, "undo", "redo", "hint", "autoplay", "read" for the
 *   whole board, or "read 1" to "read 8" for a row
 */
export function commandOf({ key, code, shiftKey, ctrlKey, metaKey, altKey }) {
  // A layout without Latin letters goes by where they are on QWERTY.
  const letter = (/^[ -~]$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (altKey) return undefined;
  if (ctrlKey || metaKey) {
    if (letter === "z") return shiftKey ? "redo" : "undo";
    return letter === "y" && ctrlKey && !shiftKey ? "redo" : undefined;
  }
  if (shiftKey && key === "Backspace") return "redo";
  if (key in ALWAYS) return shiftKey ? undefined : ALWAYS[key];
  if (preference("letters") === "off") return undefined;
  if (key === "?") return "hint";
  // Some layouts need Shift for a digit.
  if (shiftKey && !/^\d$/.test(key)) return undefined;
  if (/^Digit[1-8]$/.test(code)) return `read ${code.at(-1)}`;
  return PLACES[code] ?? NUMBER_PAD[code] ?? LETTERS[letter];
}

/**
 * @param {(command: string) => void} run
 * @param {() => boolean} isIdle whether all that was asked for has been answered
 */
export function listenToKeys(run, isIdle) {
  addEventListener("keydown", (event) => {
    const typing = /** @type {Element} */ (event.target).closest?.(
      "input, select, textarea, [contenteditable]",
    );
    if (typing || event.isComposing || document.querySelector("dialog[open]:not(#result)")) return;
    const command = commandOf(event);
    if (!command) return;
    event.preventDefault();
    const mayRepeat = !ONCE_A_PRESS.test(command) && (isIdle() || !ONE_AT_A_TIME.test(command));
    if (!event.repeat || mayRepeat) run(command);
  });
  addEventListener("gamepadconnected", async () => (await loadScreens())?.pollGamepads());
}
