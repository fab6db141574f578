/** The form that puts the player's name on a score or a link, and remembers it for the next. */

import { t } from "../boot.js";
import { newIdempotencyKey } from "../connection.js";
import { prefer, preference } from "../settings/preferences.js";
import { make } from "./dom.js";
import { quiet } from "./parts.js";
import { Failure, problemText, reporting } from "./requests.js";

/** Milliseconds without an answer, after which the form says why. */
const NOTICEABLE_WAIT = 1000;

/**
 * One of the form's buttons.
 * @typedef {object} Use
 * @property {string} label
 * @property {boolean} [primary]
 * @property {boolean} [optional] whether it works without a name
 * @property {(name: string, idempotencyKey: string) => Promise<object | null>} send
 * @property {(answer: any, button: HTMLElement) => unknown} accepted
 */

/**
 * @param {string | null} lastUsed the name to offer if this browser remembers none
 * @param {string} note says who will see the name. A failure is shown in its place
 * @param {...Use} uses Enter in the field means the first
 */
export function nameForm(lastUsed, note, ...uses) {
  const field = make("input", {
    required: true,
    dir: "auto",
    value: preference("name") || (lastUsed ?? ""),
  });
  field.setAttribute("autocomplete", "nickname");
  const labelledField = make(
    "label",
    { className: "field" },
    make("span", {}, t("name.yours")),
    field,
  );
  const problem = problemText();
  const progress = make("p", { className: "quiet", role: "status" });

  /**
   * @param {Use["send"]} send
   * @param {string} name
   */
  async function sendAndWait(send, name) {
    const timer = setTimeout(() => (progress.textContent = t("name.checking")), NOTICEABLE_WAIT);
    try {
      return await send(name, newIdempotencyKey());
    } catch (error) {
      const isBadName = error instanceof Failure && error.code === "bad_request";
      throw isBadName ? new Failure(t("name.bad")) : error;
    } finally {
      clearTimeout(timer);
      progress.textContent = "";
    }
  }

  /**
   * Take away a button whose request can never succeed, and the field with the last of them.
   * @param {HTMLElement} button
   */
  function withdraw(button) {
    button.remove();
    if (!form.querySelector(":scope > button")) labelledField.remove();
    problem.tabIndex = -1;
    problem.focus();
  }

  /** @param {Use} use */
  function buttonFor({ label, primary, optional, send, accepted }) {
    const button = make("button", { className: primary ? "primary" : "" }, label);
    const sendOnce = reporting(problem, async () => {
      const name = field.value.trim();
      const answer = await sendAndWait(send, name).catch((error) => {
        if (error instanceof Failure && error.isFinal) withdraw(button);
        throw error;
      });
      if (name) prefer("name", name);
      await accepted(answer, button);
    });
    button.onclick = (event) => {
      event.preventDefault();
      if (optional || field.reportValidity()) sendOnce();
    };
    return button;
  }

  const form = make(
    "form",
    { className: "copyable name-form" },
    labelledField,
    ...uses.map(buttonFor),
    problem,
    quiet(note),
    progress,
  );
  return form;
}
