/** The line under the board. Trouble with the server outranks a note, which outranks an offer. */

import { button, byId, make } from "./dom.js";

/** @typedef {{text: string, action?: [string, () => void]}} Notice */

const NOTE_LASTS = 7000;

/** @type {{trouble?: Notice, note?: Notice, offer?: Notice}} */
const slots = {};
let shown = "";
let timer = 0;

/**
 * Fill a slot, or empty it.
 * @param {keyof typeof slots} slot
 * @param {Notice} [notice]
 */
export function notify(slot, notice) {
  slots[slot] = notice;
  if (slot === "note") {
    clearTimeout(timer);
    if (notice) timer = setTimeout(() => notify(slot), NOTE_LASTS);
  }
  const { text = "", action } = slots.trouble ?? slots.note ?? slots.offer ?? {};
  if (text === shown) return;
  shown = text;
  if (byId("notice").contains(document.activeElement)) byId("board").focus();
  const line = make("p", { className: "notice" }, text, action ? button(...action) : "");
  byId("notice").replaceChildren(text && line);
}
