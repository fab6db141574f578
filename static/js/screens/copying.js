/** Text to copy. It stays on show, since a browser may refuse the clipboard. */

import { t } from "../boot.js";
import { button, make } from "../view/dom.js";

/**
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const rows = text.split("\n").length;
  const field = make(rows > 1 ? "textarea" : "input", {
    value: text,
    readOnly: true,
    ariaLabel: label,
  });
  if (rows > 1) {
    // How many lines wrap is known only once the field is in the page.
    requestAnimationFrame(() => {
      const height = field.scrollHeight + field.offsetHeight - field.clientHeight;
      if (height) field.style.height = `${height}px`;
    });
    field.setAttribute("rows", `${rows}`);
  }
  const outcome = make("p", { className: "quiet", role: "status" });

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      outcome.textContent = t("share.copied");
    } catch {
      field.focus();
      field.select();
      outcome.textContent = t("share.selected");
    }
  }

  return make("div", { className: "copyable" }, field, button(t("share.copy"), copy), outcome);
}
