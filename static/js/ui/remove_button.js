/** Removing a row from a table of names and scores. */

import { t } from "../boot.js";
import { button, iconButton, make } from "./dom.js";
import { actions } from "./parts.js";
import { COLUMNS } from "./ranking_table.js";
import { allowing, post, problemText, reporting } from "./requests.js";
import { icon } from "./svg.js";

/**
 * A Remove button that first asks, in a row of its own under the name's. That is no dialog, so
 * that the name stays in view.
 * @param {string} name
 * @param {string} asking the question's entry in the catalogue
 * @param {() => Promise<unknown>} agreed
 */
export function removeButton(name, asking, agreed) {
  const problem = problemText();
  const keep = button(t("sheet.cancel"), decline);
  const accept = button(t("entry.remove"), reporting(problem, agreed), "danger");
  const group = make(
    "div",
    { role: "group", ariaLabel: t(asking) },
    make("p", {}, t(asking)),
    actions(accept, keep),
    problem,
  );
  const cell = make("td", { colSpan: COLUMNS }, group);
  const question = make("tr", { className: "question" }, cell);
  const opener = iconButton(t("entry.remove_whose", { name }), icon("close"), ask);

  function ask() {
    opener.closest("tr")?.after(question);
    keep.focus();
  }

  function decline() {
    question.remove();
    problem.textContent = "";
    opener.focus();
  }

  question.onkeydown = (event) => {
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (event.key !== "Escape") return;
    event.preventDefault(); // or a sheet around the table would close too
    decline();
  };
  return opener;
}

/**
 * One that has gone already counts as removed.
 * @param {string} id of an entry or of a result, or a link's token
 */
export const removeEntry = (id) =>
  post("/entries/{id}/remove", { params: { id } }).catch(allowing("not_found"));

/**
 * @param {string} id as for `removeEntry`
 * @param {string} name
 * @param {() => unknown} removed
 */
export const moderatorsButton = (id, name, removed) =>
  removeButton(name, "moderator.remove", () => removeEntry(id).then(removed));
