/** Notices under the board. The first filled slot is shown, and a note never hides an offer. */

import { button, byId, make } from "./dom.js";

/** @typedef {{text: string, node?: Node, action?: [string, () => void]}} Notice `node` is drawn for `text` */

const NOTE_LASTS = 7000;

/** @type {{loading?: Notice, trouble?: Notice, running?: Notice, advice?: Notice, note?: Notice, offer?: Notice}} */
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

/** @param {Notice} notice */
const line = ({ text, node, action }) =>
  make("p", { className: "notice" }, node ?? text, action ? button(...action) : "");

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
  const urgent = slots.loading ?? slots.trouble ?? slots.running ?? slots.advice;
  const notices = (urgent ? [urgent] : [slots.offer, slots.note]).flatMap((one) => one ?? []);
  const text = notices.map((one) => one.text).join("\n");
  if (text === shown) return;
  shown = text;
  if (byId("notice").contains(document.activeElement)) byId("board").focus();
  byId("notice").replaceChildren(...notices.map(line));
}
