/** The board and each move in words, for screen readers. */

/** @import {Direction, Move} from "api" */

import { t } from "../../boot.js";
import { preference } from "../../settings/preferences.js";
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

/** @param {Direction} dir */
export const describeBlocked = (dir) => t("play.said_blocked", { dir: t(`play.${dir}`) });

/** @param {number} value */
export const cellInWords = (value) => `${value || t("play.empty")}`;

/**
 * @param {number[][]} rows
 * @param {number} [only] the one row to read, from 1
 */
export function readAloud(rows, only) {
  const sentences = rows.map((row, index) =>
    t("play.said_row", { row: index + 1, values: row.map(cellInWords).join(", ") }),
  );
  const text = only ? sentences[only - 1] : sentences.join(" ");
  if (text) say(text);
}

/** Name the keys that read the board in its description, unless they are switched off. */
export function describeReadingKeys() {
  const update = () => {
    byId("reading-keys").textContent =
      preference("letters") === "off" ? "" : t("play.reading_keys");
  };
  byId("board").addEventListener("focus", update);
  update();
}

/**
 * @param {HTMLElement} table
 * @param {number[][]} rows
 */
export function tabulate(table, rows) {
  const cells = (/** @type {number[]} */ row) =>
    row.map((value) => make("td", {}, cellInWords(value)));
  table.replaceChildren(
    make("caption", {}, t("play.table")),
    make("tbody", {}, ...rows.map((row) => make("tr", {}, ...cells(row)))),
  );
}
