/** A shared link's own table: the results of those who took up its challenge. */

/** @import {Result, Results} from "api" */

import { t } from "../boot.js";
import { make } from "../ui/dom.js";
import { quiet } from "../ui/parts.js";
import { mark, rankingRow, rankingTable } from "../ui/ranking_table.js";
import { moderatorsButton, removeButton } from "../ui/remove_button.js";
import { allowing, get, post } from "../ui/requests.js";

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

/** @param {{undone: boolean, hinted: boolean}} game */
const marksOfHelp = ({ undone, hinted }) => [
  undone ? mark("label.undo") : "",
  hinted ? mark("label.coach") : "",
];

/**
 * The score that the link shows. A friend who equalled it shares its rank.
 * @param {Results} table
 * @param {number} rank
 * @param {Node | string} control
 */
function senderRow(table, rank, control) {
  const { name, score, top_tile, own_link, results } = table;
  const own = own_link && !results.some((result) => result.own);
  const place = { rank, name: name ?? t("challenge.someone"), score, top_tile, own };
  const row = rankingRow(place, [control], marksOfHelp(table));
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

  /** @param {Results} left */
  function showRemoval(left) {
    show(left);
    onRemoved?.(left);
    title.focus({ preventScroll: true });
    said.textContent = t("entry.removed");
  }

  /**
   * @param {string} id
   * @param {string | null} name
   * @param {boolean} own
   */
  function moderating(id, name, own) {
    const removed = () => fetchResults(token).then(showRemoval);
    return first.moderator && name && !own ? moderatorsButton(id, name, removed) : "";
  }

  /** @param {Result} result */
  function row(result) {
    const { id, name, own, removable } = result;
    const removeIt = () => remove(token, id).then(showRemoval);
    const control =
      moderating(id, name, own) || (removable ? removeButton(name, "entry.ask", removeIt) : "");
    return rankingRow(result, [control], marksOfHelp(result));
  }

  /** @param {Results} table */
  function show(table) {
    const { results, full, score } = table;
    const above = results.filter((result) => result.score > score);
    const rest = results
      .slice(above.length)
      .map((result) => (result.score < score ? { ...result, rank: result.rank + 1 } : result));
    const sender = senderRow(
      table,
      above.length + 1,
      moderating(token, table.name, table.own_link),
    );
    said.textContent = "";
    contents.replaceChildren(
      full ? quiet(t("results.full")) : "",
      rankingTable([...above.map(row), sender, ...rest.map(row)]),
    );
  }

  show(first);
  return { element, show };
}
