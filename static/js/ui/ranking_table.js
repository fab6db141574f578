/** The table of names and scores, for a leaderboard's entries and for a challenge's results. */

import { boot, t } from "../boot.js";
import { chip, make } from "./dom.js";
import { playerName } from "./player_name.js";

const HEADS = ["ranking.rank", "ranking.name", "ranking.tile", "play.score", "ranking.action"];
export const COLUMNS = HEADS.length;

/**
 * @param {{rank: number, name: string, score: number, top_tile: number, own: boolean}} place
 * @param {(Node | string)[]} controls icons that act on it
 * @param {(Node | string)[]} [marks] what follows the name
 */
export function rankingRow({ rank, name, score, top_tile, own }, controls, marks = []) {
  return make(
    "tr",
    { className: own ? "own" : "" },
    make("td", {}, rank.toLocaleString(boot.language)),
    make("td", {}, playerName(name), own ? mark("ranking.you") : "", ...marks),
    make("td", {}, chip(top_tile)),
    make("td", {}, score.toLocaleString(boot.language)),
    make("td", {}, ...controls),
  );
}

/** @param {string} entry of the catalogue */
export const mark = (entry) => make("small", {}, ` · ${t(entry)}`);

/** @param {HTMLTableRowElement[]} rows each made by `rankingRow` */
export function rankingTable(rows) {
  const heads = HEADS.map((entry) =>
    make("th", {}, make("div", { className: "spoken" }, t(entry))),
  );
  const head = make("thead", {}, make("tr", {}, ...heads));
  return make("div", { className: "ranking" }, make("table", {}, head, make("tbody", {}, ...rows)));
}
