/** The line under the board. It shows the first of its slots that is filled. */

import { button, byId, make } from "./dom.js";

/** @typedef {{text: string, node?: Node, action?: [string, () => void]}} Notice `node` is drawn for `text` */

const NOTE_LASTS = 7000;

/** @type {{trouble?: Notice, running?: Notice, advice?: Notice, note?: Notice, offer?: Notice}} */
const slots = {};
let shown = "";
let timer = 0;

/** A note in a tab that is out of sight waits until it has been seen. */
function expireNote() {
  if (document.hidden) {
    document.addEventListener("visibilitychange", () => notify("note", slots.note), { once: true });
  } else {
    notify("note");
  }
}

/**
 * Fill a slot, or empty it.
 * @param {keyof typeof slots} slot
 * @param {Notice} [notice]
 */
export function notify(slot, notice) {
  slots[slot] = notice;
  if (slot === "note") {
    clearTimeout(timer);
    if (notice) timer = setTimeout(expireNote, NOTE_LASTS);
  }
  const {
    text = "",
    node,
    action,
  } = slots.trouble ?? slots.running ?? slots.advice ?? slots.note ?? slots.offer ?? {};
  if (text === shown) return;
  shown = text;
  if (byId("notice").contains(document.activeElement)) byId("board").focus();
  const line = make("p", { className: "notice" }, node ?? text, action ? button(...action) : "");
  byId("notice").replaceChildren(text && line);
}
