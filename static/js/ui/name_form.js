/** A form that asks for the player's name, filled in with the one that they last used. */

import { t } from "../boot.js";
import { preference } from "../settings/preferences.js";
import { make } from "./dom.js";
import { reporting } from "./requests.js";

/**
 * @param {object} look
 * @param {string} look.label catalogue entries for the field,
 * @param {string} look.action the button,
 * @param {string} look.note and the line that says who will see the name
 * @param {boolean} [look.optional] whether the field may be left empty
 * @param {string | null} look.lastUsed the name to offer if this browser remembers none
 * @param {(name: string) => Promise<void>} send its failure is shown in place of the note
 */
export function nameForm({ label, action, note, optional = false, lastUsed }, send) {
  const field = make("input", {
    required: !optional,
    value: preference("name") || (lastUsed ?? ""),
    placeholder: t("share.your_name"),
  });
  field.setAttribute("autocomplete", "nickname");
  const problem = make("p", { className: "problem", role: "alert" });
  const sendOnce = reporting(problem, () => send(field.value));
  const form = make(
    "form",
    { className: "copyable naming" },
    make("label", { className: "field" }, make("span", {}, t(label)), field),
    make("button", { className: "primary" }, t(action)),
    problem,
    make("p", { className: "quiet" }, t(note)),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    sendOnce();
  };
  return form;
}
