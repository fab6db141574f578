/** Keys to commands. */

import { preference } from "../../settings/preferences.js";

/** @type {Record<string, string>} */
const ALWAYS = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Backspace: "undo",
};
/** By place on the keyboard, whatever the layout prints there. @type {Record<string, string>} */
const PLACES = { KeyA: "left", KeyD: "right", KeyW: "up", KeyS: "down" };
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
};

const ONCE_A_PRESS = ["hint", "autoplay"];

/**
 * @param {KeyboardEvent} event
 * @returns {string | undefined}
 */
export function commandOf({ key, code, shiftKey }) {
  if (key === "?" && preference("letters") !== "off") return "hint";
  if (shiftKey) return key === "Backspace" ? "redo" : undefined;
  if (key in ALWAYS || preference("letters") === "off") return ALWAYS[key];
  // A layout without Latin letters goes by where they are on QWERTY.
  const letter = /^[ -~]$/.test(key) ? key : code.replace("Key", "");
  return PLACES[code] ?? LETTERS[letter.toLowerCase()];
}

/** @param {(command: string) => void} run */
export function listenToKeys(run) {
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    const typing = /** @type {Element} */ (event.target).closest?.(
      "input, select, textarea, [contenteditable]",
    );
    if (typing || document.querySelector("dialog[open]:not(#result)")) return;
    const command = commandOf(event);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || !ONCE_A_PRESS.includes(command)) run(command);
  });
}
