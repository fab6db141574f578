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

/**
 * Says whether the browser allowed it.
 * @param {string} text
 */
async function putOnClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function select(field) {
  field.focus();
  field.select();
}

/**
 * The text, with a button that copies it.
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const field = fieldFor(label, text);
  const outcome = make("p", { className: "quiet", role: "status" });
  const copy = button(t("share.copy"), async () => {
    const copied = await putOnClipboard(text);
    if (!copied) select(field);
    outcome.textContent = t(copied ? "share.copied" : "share.selected");
  });
  return make("div", { className: "copyable" }, field, copy, outcome);
}
