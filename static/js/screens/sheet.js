/** The dialog that every screen beyond the first opens in, and the parts that they share. */

import { t } from "../boot.js";
import { button, make } from "../view/dom.js";

let groups = 0;

/**
 * Open a screen in place of any other. Closing it gives focus back to where it was.
 * @param {string} title
 * @param {string} [className]
 */
export function openSheet(title, className = "") {
  const others = /** @type {NodeListOf<HTMLDialogElement>} */ (document.querySelectorAll(".sheet"));
  for (const other of others) other.close();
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
