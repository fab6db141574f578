/** Renaming or removing one's own entry. */

import { t } from "../boot.js";
import { close, pushQuestion } from "../navigation/stack.js";
import { button } from "../ui/dom.js";
import { nameForm } from "../ui/name_form.js";
import { section } from "../ui/parts.js";
import { removeEntry } from "../ui/remove_button.js";
import { post, problemText, reporting } from "../ui/requests.js";
import { makeSheet } from "../ui/sheet.js";

/**
 * @param {{id: string, name: string}} entry
 * @param {() => unknown} changed
 */
export function changeEntry({ id, name }, changed) {
  const { dialog, body } = makeSheet(t("entry.change"), "small");
  function done() {
    close(dialog);
    changed();
  }
  const form = nameForm(name, t("leaderboard.public"), {
    label: t("entry.rename"),
    primary: true,
    send: (name) => post("/entries/{id}/rename", { params: { id }, body: { name } }),
    accepted: done,
  });
  const problem = problemText();
  const remove = reporting(problem, () => removeEntry(id).then(done));
  body.append(form, section("entry.ask", button(t("entry.remove"), remove, "danger"), problem));
  pushQuestion(dialog);
}
