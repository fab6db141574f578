/** Text to copy. A browser may refuse the clipboard, so the text can also be copied by hand. */

import { t } from "../boot.js";
import { button, make } from "./dom.js";

/**
 * @param {string} label
 * @param {string} text
 */
function fieldFor(label, text) {
  const rows = text.split("\n").length;
  const properties = { value: text, readOnly: true, ariaLabel: label };
  if (rows === 1) return make("input", properties);
  const field = make("textarea", { ...properties, rows });
  // How many lines wrap is known only once the field is in the page.
  requestAnimationFrame(() => {
    const height = field.scrollHeight + field.offsetHeight - field.clientHeight;
    if (height) field.style.height = `${height}px`;
  });
  return field;
}

/** Over plain HTTP a browser has no `navigator.clipboard`. @param {string} text */
function copyBySelecting(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

/**
 * Says whether the browser allowed it.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelecting(text);
  }
}

/**
 * The text, with a button that copies it.
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const field = fieldFor(label, text);
  const outcome = make("p", { className: "quiet", role: "status" });
  const control = button(t("share.copy"), async () => {
    const copied = await copy(text);
    if (!copied) {
      field.focus();
      field.select();
    }
    outcome.textContent = t(copied ? "share.copied" : "share.selected");
  });
  return make("div", { className: "copyable" }, field, control, outcome);
}
