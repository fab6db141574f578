/** The dialog that every screen beyond the first opens in. */

import { t } from "../boot.js";
import { close, leaveForBoard, pushQuestion } from "../navigation/stack.js";
import { button, make } from "./dom.js";
import { actions } from "./parts.js";
import { icon } from "./svg.js";

let groups = 0;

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
 * Ask before doing something that cannot be taken back. Back and Escape decline, and so does a
 * stray Enter.
 * @param {string} title
 * @param {HTMLElement[]} explanation
 * @param {HTMLElement} accept
 * @param {string} declineLabel
 * @returns {() => void} closes the question
 */
export function askFirst(title, explanation, accept, declineLabel) {
  const { dialog, body } = makeSheet(title, "small");
  const decline = button(declineLabel, () => close(dialog));
  decline.autofocus = true;
  body.append(...explanation, actions(accept, decline));
  pushQuestion(dialog);
  return () => close(dialog);
}

/**
 * Mark a button as one that is meant to be pressed again and again.
 * @param {HTMLButtonElement} control
 */
export function repeatable(control) {
  control.dataset.repeats = "";
  return control;
}

/**
 * Radio buttons, drawn as one segmented control.
 * @param {string} legend
 * @param {[string, string, string?][]} options value, label and a line of explanation
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function choice(legend, options, chosen, choose) {
  const name = `choice-${++groups}`;
  const labels = options.map(([value, label, detail]) =>
    make(
      "label",
      {},
      make("input", {
        type: "radio",
        name,
        checked: value === chosen,
        onchange: () => choose(value),
      }),
      make("span", {}, label, detail ? make("small", {}, ` ${detail}`) : ""),
    ),
  );
  const segments = make("div", { className: "segments" }, ...labels);
  return make("fieldset", {}, make("legend", {}, legend), segments);
}

/**
 * Be told when the player comes back to a sheet from one that was opened over it.
 * @param {HTMLDialogElement} dialog
 * @param {() => unknown} refresh
 */
export const onReturn = (dialog, refresh) => dialog.addEventListener("return", refresh);

/**
 * Wrap an action so that it first leaves the open screens for the board.
 * @param {() => void} action
 */
export const leaving = (action) => () => {
  leaveForBoard();
  action();
};
