/** The dialog that every screen beyond the first opens in, and the parts that they share. */

import { boot, t } from "../boot.js";
import { focusBoard } from "../view/controls.js";
import { button, make } from "../view/dom.js";

/** @type {HTMLDialogElement | undefined} */
let current;
let groups = 0;

/**
 * Open a screen in place of any other. Closing it gives focus back to where it was.
 * @param {string} title
 * @param {string} [className]
 */
export function openSheet(title, className = "") {
  current?.close();
  const close = () => dialog.close();
  const cross = button("×", close, "close");
  cross.ariaLabel = t("sheet.close");
  const body = make("div", { className: "body" });
  const dialog = make(
    "dialog",
    { className: `sheet ${className}`, ariaLabel: title, onclose: () => dialog.remove() },
    make("div", { className: "top" }, make("h2", {}, title), cross),
    body,
  );
  dialog.setAttribute("closedby", "any");
  document.body.append(dialog);
  dialog.showModal();
  current = dialog;
  return { dialog, body, close };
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
      label,
      detail ? make("small", {}, ` ${detail}`) : "",
    ),
  );
  const segments = make("div", { className: "segments" }, ...labels);
  return make("fieldset", {}, make("legend", {}, legend), segments);
}

/** @param {...(Node | string)} buttons */
export const actions = (...buttons) => make("div", { className: "actions" }, ...buttons);

/**
 * @param {string} title a catalogue entry
 * @param {...(Node | string)} parts
 */
export const section = (title, ...parts) => make("section", {}, make("h3", {}, t(title)), ...parts);

/**
 * A row of labelled figures.
 * @param {[string, string | number][]} pairs catalogue entries and values
 * @returns {HTMLElement}
 */
export function figures(pairs) {
  const boxes = pairs.map(([label, value]) =>
    make("div", {}, make("dt", {}, t(label)), make("dd", {}, value.toLocaleString(boot.language))),
  );
  return make("dl", { className: "figures" }, ...boxes);
}

/**
 * Wrap an action so that it first leaves the open screen for the board.
 * @param {() => void} action
 */
export const leaving = (action) => () => {
  current?.close();
  focusBoard();
  action();
};
