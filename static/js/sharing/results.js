/** A shared link's own table: the results of those who took up its challenge. */

/** @import {Result, Results} from "api" */

import { t } from "../boot.js";
import { button, iconButton, make } from "../ui/dom.js";
import { actions, quiet } from "../ui/parts.js";
import { COLUMNS, mark, rankingRow, rankingTable } from "../ui/ranking_table.js";
import { allowing, get, post, problemText, reporting } from "../ui/requests.js";
import { icon } from "../ui/svg.js";

/** @param {string} token of the link */
export const fetchResults = (token) =>
  get("/replays/{token}/results", { params: { token }, reasons: { not_found: "link.missing" } });

/**
 * Remove a result, and give what is left. One that has gone already counts as removed.
 * @param {string} token
 * @param {string} id
 */
async function remove(token, id) {
  const removal = post("/replays/{token}/results/{id}/remove", { params: { token, id } });
  return (await removal.catch(allowing("not_found"))) ?? fetchResults(token);
}

/**
 * A Remove button that first asks, in a row of its own under the result's. That is no dialog, so
 * that the result stays in view.
 * @param {string} name
 * @param {() => Promise<void>} agreed
 */
function removeButton(name, agreed) {
  const problem = problemText();
  const keep = button(t("results.keep"), decline);
  const accept = button(t("results.remove"), reporting(problem, agreed), "danger");
  const group = make(
    "div",
    { role: "group", ariaLabel: t("results.ask") },
    make("p", {}, t("results.ask")),
    actions(accept, keep),
    problem,
  );
  const cell = make("td", { colSpan: COLUMNS }, group);
  const question = make("tr", { className: "question" }, cell);
  const opener = iconButton(t("results.remove_whose", { name }), icon("close"), ask);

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

/** @param {{undone: boolean, hinted: boolean}} game */
const marksOfHelp = ({ undone, hinted }) => [
  undone ? mark("label.undo") : "",
  hinted ? mark("label.coach") : "",
];

/**
 * @param {Result} result
 * @param {() => Promise<void>} removeIt
 */
function resultRow(result, removeIt) {
  const control = result.removable ? removeButton(result.name, removeIt) : "";
  return rankingRow(result, control, marksOfHelp(result));
}

/**
 * The score that the link shows. A friend who equalled it shares its rank.
 * @param {Results} table
 * @param {number} rank
 */
function senderRow(table, rank) {
  const { name, score, top_tile, own_link, results } = table;
  const own = own_link && !results.some((result) => result.own);
  const place = { rank, name: name ?? t("challenge.someone"), score, top_tile, own };
  const row = rankingRow(place, "", marksOfHelp(table));
  row.classList.add("sender");
  return row;
}

/**
 * @param {string} token of the link
 * @param {Results} first
 * @param {(left: Results) => void} [onRemoved]
 */
export function resultsTable(token, first, onRemoved) {
  const title = make("h3", { tabIndex: -1 }, t("results.title"));
  const said = make("p", { className: "spoken", role: "status" });
  const contents = make("div");
  const element = make("section", { className: "challengers" }, title, contents, said);

  /** @param {Result} result */
  const row = (result) =>
    resultRow(result, async () => {
      const left = await remove(token, result.id);
      show(left);
      onRemoved?.(left);
      title.focus({ preventScroll: true });
      said.textContent = t("results.removed");
    });

  /** @param {Results} table */
  function show(table) {
    const { results, full, score } = table;
    const above = results.filter((result) => result.score > score);
    const rest = results
      .slice(above.length)
      .map((result) => (result.score < score ? { ...result, rank: result.rank + 1 } : result));
    said.textContent = "";
    contents.replaceChildren(
      full ? quiet(t("results.full")) : "",
      rankingTable([...above.map(row), senderRow(table, above.length + 1), ...rest.map(row)]),
    );
  }

  show(first);
  return { element, show };
}
