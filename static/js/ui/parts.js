/** The parts that every screen is built of. parts.css draws them. */

import { boot, t } from "../boot.js";
import { chip, make } from "./dom.js";
import { icon } from "./svg.js";

/**
 * The one thing that a screen says, in a player's words, and perhaps a detail under it.
 * @param {string} text
 * @param {string} [detail]
 */
export const headline = (text, detail) =>
  make("div", { className: "headline" }, make("h3", {}, text), detail ? quiet(detail) : "");

/** @param {...(Node | string)} text */
export const quiet = (...text) => make("p", { className: "quiet" }, ...text);

/** @param {...(Node | string)} parts */
export const column = (...parts) => make("div", { className: "column" }, ...parts);

/**
 * Two columns on a desktop, in a sheet that is "wide". Elsewhere one follows the other.
 * @param {(Node | string)[]} first
 * @param {(Node | string)[]} second
 */
export const split = (first, second) =>
  make("div", { className: "split" }, column(...first), column(...second));

/**
 * A card that leads somewhere, with a picture, a title and its news.
 * @param {{picture?: Node, title: Node | string, detail?: Node | string}} content
 * @param {() => unknown} onclick
 */
export const row = ({ picture, title, detail = "" }, onclick) =>
  make(
    "button",
    { type: "button", className: "row", onclick },
    picture ?? "",
    make("span", {}, make("strong", {}, title), " ", make("small", {}, detail)),
  );

/**
 * A lesser way on: words with no card.
 * @param {string} title
 * @param {Node | string} detail
 * @param {() => unknown} onclick
 */
export const textButton = (title, detail, onclick) =>
  make(
    "button",
    { type: "button", className: "text-button", onclick },
    title,
    " ",
    make("small", {}, detail),
    icon("forward"),
  );

/**
 * A row's picture: an icon on a tile of that value's colour.
 * @param {Parameters<typeof icon>[0]} name
 * @param {number} value
 */
export function badge(name, value) {
  const tile = make("span", { className: "badge" }, icon(name));
  tile.dataset.value = `${value}`;
  return tile;
}

/**
 * A board as a picture, too small for numbers.
 * @param {number[][]} rows
 */
export function smallBoard(rows) {
  const board = make("span", { className: "small-board", ariaHidden: "true" });
  board.style.setProperty("--size", `${rows.length}`);
  for (const value of rows.flat()) {
    const cell = board.appendChild(make("i"));
    if (value) cell.dataset.value = `${value}`;
  }
  return board;
}

/**
 * A bar. The label says the same in words.
 * @param {number} share from 0 to 1
 * @param {string} label
 * @param {number} [tile] that it is about
 */
export function meter(share, label, tile) {
  const bar = make("span", { className: "meter-bar" });
  bar.style.setProperty("--share", `${share}`);
  return make("p", { className: "meter" }, tile ? chip(tile) : "", bar, make("span", {}, label));
}

/**
 * @param {string} label a catalogue entry
 * @param {Node | string | number} value
 */
export function figure(label, value) {
  const shown = typeof value === "number" ? value.toLocaleString(boot.language) : value;
  return make("div", {}, make("dt", {}, t(label)), make("dd", {}, shown));
}

/**
 * A row of labelled figures.
 * @param {...Node} boxes each made by `figure`
 */
export const figures = (...boxes) => make("dl", { className: "figures" }, ...boxes);

/** @param {...(Node | string)} buttons */
export const actions = (...buttons) => make("div", { className: "actions" }, ...buttons);

/**
 * @param {string} title a catalogue entry
 * @param {...(Node | string)} parts
 */
export const section = (title, ...parts) => make("section", {}, make("h3", {}, t(title)), ...parts);

/**
 * A section that stays folded until it is asked for.
 * @param {string} title a catalogue entry
 * @param {...(Node | string)} parts
 */
export const fold = (title, ...parts) =>
  make("details", { className: "fold" }, make("summary", {}, t(title)), column(...parts));
