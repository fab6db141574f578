/** Handing a message to a friend: by the device's share sheet, or else the clipboard. */

import { boot } from "../boot.js";
import { copy } from "../ui/clipboard.js";

/** For the largest tile on a board, and for each smaller value after it. */
const SQUARES = ["🟨", "🟦", "🟪", "🟥", "🟧"];

/** @param {number[][]} rows */
function emojiBoard(rows) {
  const top = Math.max(...rows.flat());
  const square = (/** @type {number} */ value) =>
    value ? (SQUARES[Math.log2(top / value)] ?? "🟫") : "⬜";
  return rows.map((row) => row.map(square).join("")).join("\n");
}

export const homeAddress = () => new URL(boot.root, location.href).href;

/**
 * @param {string} text
 * @param {number[][]} board
 * @param {string} address
 */
export const message = (text, board, address) => [text, emojiBoard(board), address].join("\n");

/**
 * A player who closes the share sheet has seen it, which counts as "shared".
 * @param {string} text
 * @returns {Promise<"shared" | "copied" | "refused">}
 */
export async function send(text) {
  try {
    if ("share" in navigator) return await navigator.share({ text }).then(() => "shared");
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return "shared";
  }
  return (await copy(text)) ? "copied" : "refused";
}
