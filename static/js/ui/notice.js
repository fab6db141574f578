/** Notices by the board. Trouble hides the rest, and a note hides nothing. */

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
const paragraph = ({ text, node, action }) =>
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
  const { loading, trouble, running, advice, offer, note } = slots;
  const urgent = loading ?? trouble;
  const usual = running ? [running, offer] : [advice ?? offer, note];
  const notices = (urgent ? [urgent] : usual).flatMap((one) => one ?? []);
  const text = notices.map((one) => one.text).join("\n");
  if (text === shown) return;
  shown = text;
  const card = byId("notice");
  if (card.contains(document.activeElement)) byId("board").focus();
  card.replaceChildren(...notices.map(paragraph));
  card.classList.toggle("crowded", notices.length > 1);
  card.classList.toggle("question", Boolean(trouble && card.querySelector("button")));
}

/**
 * Take a note away, unless another has replaced it.
 * @param {Notice} [note]
 */
export const withdraw = (note) => note && slots.note === note && notify("note");
