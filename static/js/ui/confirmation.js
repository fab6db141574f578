/** A question that stands before a request which cannot be taken back. */

import { t } from "../boot.js";
import { button, make } from "./dom.js";
import { reporting } from "./requests.js";
import { askFirst } from "./sheet.js";

/**
 * The question closes once the request has worked, and says why if it has not.
 * @param {{title: string, warning: string, accept: string, decline: string}} words catalogue entries
 * @param {() => Promise<unknown>} request
 */
export function confirmRequest({ title, warning, accept, decline }, request) {
  const problem = make("p", { className: "problem", role: "alert" });
  const send = reporting(problem, async () => {
    await request();
    closeQuestion();
  });
  const explanation = [make("p", {}, t(warning)), problem];
  const acceptButton = button(t(accept), send, "danger");
  const closeQuestion = askFirst(t(title), explanation, acceptButton, t(decline));
}
