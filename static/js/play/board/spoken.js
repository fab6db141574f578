/** The board and each move in words, for screen readers. */

/** @import {Move} from "api" */

import { t } from "../../boot.js";
import { byId, make } from "../../ui/dom.js";

/**
 * A new node, so that the same words twice are spoken twice.
 * @param {string} text
 */
export const say = (text) => byId("status").replaceChildren(make("span", {}, text));

/**
 * @param {Move} step
 * @param {number} size
 */
export function describe({ dir, merges, spawn: [cell, value] }, size) {
  const values = merges.map((merge) => merge[1]).join(", ");
  return t(values ? "play.said_merged" : "play.said_moved", {
    dir: t(`play.${dir}`),
    values,
    value,
    row: Math.floor(cell / size) + 1,
    column: (cell % size) + 1,
  });
}

/**
 * @param {HTMLElement} table
 * @param {number[][]} rows
 */
export function tabulate(table, rows) {
  const cells = (/** @type {number[]} */ row) =>
    row.map((value) => make("td", {}, `${value || t("play.empty")}`));
  table.replaceChildren(
    make("caption", {}, t("play.table")),
    make("tbody", {}, ...rows.map((row) => make("tr", {}, ...cells(row)))),
  );
}
