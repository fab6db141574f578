/** The dialog that every screen beyond the first opens in. */

import { t } from "../boot.js";
import { close, leaveForBoard } from "../navigation/stack.js";
import { button, make } from "./dom.js";
import { Failure } from "./requests.js";
import { icon } from "./svg.js";

/**
 * Close on Escape, and on a click that both begins and ends outside.
 * @param {HTMLDialogElement} dialog
 */
function closeWhenDismissed(dialog) {
  let beganOutside = false;
  const isOutside = (/** @type {MouseEvent} */ { target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  };
  dialog.addEventListener("pointerdown", (event) => {
    beganOutside = isOutside(event);
  });
  dialog.addEventListener("click", (event) => {
    if (beganOutside && isOutside(event)) close(dialog);
  });
  dialog.addEventListener("cancel", (event) => {
    if (!event.cancelable) return;
    event.preventDefault();
    close(dialog);
  });
  // A browser may close a dialog without letting the page cancel that.
  dialog.addEventListener("close", () => dialog.open || close(dialog));
}

/**
 * A key that is held down must not go on to press what appears next.
 * @param {KeyboardEvent} event
 */
function ignoreHeldKey(event) {
  const repeats = /** @type {Element} */ (event.target).matches("[data-repeats]");
  const acts = event.key === "Escape" || (event.key === "Enter" && !repeats);
  if (event.repeat && acts) event.preventDefault();
}

/**
 * Safari gives no focus to a clicked button, so there would be no place to come back to.
 * @param {Event} event
 */
function focusClickedButton({ target }) {
  /** @type {Element} */ (target).closest("button")?.focus({ preventScroll: true });
}

/**
 * An empty screen. It is shown once a screen's `open` has returned its dialog.
 * @param {string} title
 * @param {string} [className]
 */
export function makeSheet(title, className = "") {
  const cross = button("", () => close(dialog), "close");
  const body = make("div", { className: "body" });
  const dialog = make(
    "dialog",
    { className: `sheet ${className}`, ariaLabel: title },
    make("div", { className: "top" }, make("h2", {}, title), cross),
    body,
  );
  dialog.addEventListener("placed", () => {
    const leads = dialog.matches(".stacked") ? "back" : "close";
    cross.setAttribute("aria-label", t(`sheet.${leads}`));
    cross.replaceChildren(icon(leads));
  });
  dialog.addEventListener("keydown", ignoreHeldKey);
  dialog.addEventListener("click", focusClickedButton, true);
  closeWhenDismissed(dialog);
  return { dialog, body };
}

/**
 * For a sheet whose title is known only once it has loaded.
 * @param {HTMLDialogElement} dialog
 * @param {string} title
 */
export function retitle(dialog, title) {
  dialog.setAttribute("aria-label", title);
  dialog.querySelector("h2")?.replaceChildren(title);
}

/**
 * Be told when the player comes back to a sheet from one that was opened over it.
 * @param {HTMLDialogElement} dialog
 * @param {() => unknown} refresh
 */
export const onReturn = (dialog, refresh) => dialog.addEventListener("return", refresh);

/**
 * Keep a sheet true while it is in view: look again when the player comes back to it or to the
 * page, and at intervals. A look that fails is passed over, since nobody asked for it.
 * @param {HTMLDialogElement} dialog
 * @param {number} interval in milliseconds
 * @param {() => Promise<void>} look
 */
export function keepFresh(dialog, interval, look) {
  let timer = 0;
  const refresh = () => document.hidden || look().catch(unlessFailure);
  const events = ["focus", "pageshow", "visibilitychange"];
  onReturn(dialog, refresh);
  dialog.addEventListener("placed", () => {
    clearInterval(timer);
    timer = setInterval(refresh, interval);
    for (const name of events) addEventListener(name, refresh);
  });
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    clearInterval(timer);
    for (const name of events) removeEventListener(name, refresh);
  });
}

/** @param {unknown} error */
function unlessFailure(error) {
  if (!(error instanceof Failure)) throw error;
}

/**
 * Wrap an action so that it first leaves the open screens for the board.
 * @param {() => void} action
 */
export const leaving = (action) => () => {
  leaveForBoard();
  action();
};
