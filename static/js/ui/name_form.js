/** The form that puts the player's name on a score or a link, and remembers it for the next. */

/** @import {Checking} from "api" */

import { t } from "../boot.js";
import { newKey } from "../connection.js";
import { prefer, preference } from "../settings/preferences.js";
import { make } from "./dom.js";
import { Failure, reporting } from "./requests.js";

/**
 * @param {object} answer
 * @returns {answer is Checking}
 */
const isChecking = (answer) => "progress" in answer;

/**
 * @template {object} Answer
 * @param {object} look
 * @param {string} look.label catalogue entries for the field,
 * @param {string} look.action the button,
 * @param {string} look.note and the line that says who will see the name
 * @param {boolean} [look.optional] whether the field may be left empty
 * @param {string | null} look.lastUsed the name to offer if this browser remembers none
 * @param {(name: string, key: string) => Promise<Answer | Checking>} send its failure is shown in
 *   place of the note
 * @param {(answer: Answer, name: string) => unknown} accepted
 */
export function nameForm({ label, action, note, optional = false, lastUsed }, send, accepted) {
  const field = make("input", {
    required: !optional,
    value: preference("name") || (lastUsed ?? ""),
    placeholder: t("name.yours"),
  });
  field.setAttribute("autocomplete", "nickname");
  const problem = make("p", { className: "problem", role: "alert" });
  const progress = make("p", { className: "quiet", role: "status" });

  /**
   * The server checks a long game a part at a time, over several requests.
   * @param {string} name
   */
  async function sendUntilChecked(name) {
    const key = newKey();
    try {
      for (;;) {
        const answer = await send(name, key);
        if (!isChecking(answer)) return answer;
        progress.textContent = t("name.checking");
      }
    } catch (error) {
      const isBadName = error instanceof Failure && error.code === "bad_request";
      throw isBadName ? new Failure(t("name.bad")) : error;
    } finally {
      progress.textContent = "";
    }
  }

  const sendOnce = reporting(problem, async () => {
    const name = field.value.trim();
    const answer = await sendUntilChecked(name);
    if (name) prefer("name", name);
    await accepted(answer, name);
  });
  const form = make(
    "form",
    { className: "copyable name-form" },
    make("label", { className: "field" }, make("span", {}, t(label)), field),
    make("button", { className: "primary" }, t(action)),
    problem,
    make("p", { className: "quiet" }, t(note)),
    progress,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    sendOnce();
  };
  return form;
}
