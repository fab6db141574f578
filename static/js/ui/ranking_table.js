/** The table of names and scores, for a leaderboard's entries and for a challenge's results. */

import { boot, t } from "../boot.js";
import { make } from "./dom.js";

export const HEADS = ["ranking.rank", "ranking.name", "play.score"];

/**
 * @param {{rank: number, name: string, score: number, own: boolean}} place
 * @param {(Node | string)[]} marks what stands under the name
 * @param {Node[]} [moreCells] after the score
 */
export function rankingRow({ rank, name, score, own }, marks, moreCells = []) {
  const you = own ? mark("ranking.you") : "";
  return make(
    "tr",
    { className: own ? "own" : "" },
    make("td", {}, rank.toLocaleString(boot.language)),
    make("td", {}, make("bdi", {}, name), " ", make("div", { className: "marks" }, you, ...marks)),
    make("td", {}, score.toLocaleString(boot.language)),
    ...moreCells.map((cell) => make("td", {}, cell)),
  );
}

/** @param {string} entry of the catalogue */
export const mark = (entry) => make("small", {}, t(entry));

/**
 * @param {HTMLTableRowElement[]} rows each made by `rankingRow`
 * @param {string[]} [moreHeads] catalogue entries, for the rows' `moreCells`
 */
export function rankingTable(rows, moreHeads = []) {
  const heads = [...HEADS, ...moreHeads].map((entry) => make("th", {}, t(entry)));
  const head = make("thead", {}, make("tr", {}, ...heads));
  return make("div", { className: "ranking" }, make("table", {}, head, make("tbody", {}, ...rows)));
}
