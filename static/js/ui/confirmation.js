/** The question that stands before something which cannot be taken back. */

import { t } from "../boot.js";
import { close, pushQuestion } from "../navigation/stack.js";
import { button, make } from "./dom.js";
import { actions } from "./parts.js";
import { problemText, reporting } from "./requests.js";
import { makeSheet } from "./sheet.js";

/**
 * The question closes once the action has worked, and says why if it has not. Back and Escape
 * decline, and so does a stray Enter.
 * @param {{title: string, warning: string, accept: string, subject?: string}} words catalogue
 *   entries, and a line that names what the question is about
 * @param {() => unknown} action
 * @param {"danger" | "primary"} [look] of the button that accepts
 */
export function askFirst({ title, warning, accept, subject }, action, look = "danger") {
  const { dialog, body } = makeSheet(t(title), "small");
  const problem = problemText();
  const agree = reporting(problem, async () => {
    await action();
    close(dialog);
  });
  const no = button(t("sheet.cancel"), () => close(dialog));
  no.autofocus = true;
  if (subject) body.append(make("strong", {}, subject));
  body.append(make("p", {}, t(warning)), problem, actions(button(t(accept), agree, look), no));
  pushQuestion(dialog);
}
