/**
 * The open screens, each over the one that opened it. Only the top one is in the page. The others
 * keep their dialog, scroll and focus for when the player comes back.
 */

import { focusBoard } from "../play/controls.js";
import { byId } from "../ui/dom.js";
import * as browserHistory from "./browser_history.js";

/**
 * @typedef {(address: string) => HTMLDialogElement} Builder
 * @typedef {object} Screen
 * @property {string} address
 * @property {Builder} [build]
 * @property {HTMLDialogElement} [dialog] missing until it is first in view
 * @property {number} [scroll]
 * @property {Element | null} [focus]
 */

/** @type {Screen[]} */
let screens = [];
/** @type {Screen | undefined} */
let inView;
/** What had focus on the first screen. @type {Element | null} */
let opener = null;

export const addresses = () => screens.map(({ address }) => address);

/** @param {Element | null | undefined} element */
function refocus(element) {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

// The address #menu is also a button's id, so on coming back to it a browser drops the focus.
addEventListener("hashchange", () => {
  if (document.activeElement === document.body) refocus(inView?.focus);
});

/** @param {Screen | undefined} next a screen that has its dialog, or nothing for the board */
function bringIntoView(next) {
  const last = inView;
  if (next === last) return;
  inView = next;
  if (last?.dialog) {
    last.scroll = last.dialog.scrollTop;
    last.focus = document.activeElement;
    last.dialog.close();
    last.dialog.remove();
  } else {
    opener = document.activeElement;
  }
  document.body.classList.toggle("covered", Boolean(next));
  dispatchEvent(new Event(next ? "board-covered" : "board-uncovered"));
  if (next?.dialog) {
    const stacked = screens.length > 1 && next.address !== browserHistory.QUESTION;
    next.dialog.classList.toggle("stacked", stacked);
    next.dialog.dispatchEvent(new Event("placed"));
    document.body.append(next.dialog);
    next.dialog.showModal();
    refocus(next.focus);
    if (next.scroll === undefined) return;
    next.dialog.scrollTop = next.scroll;
    next.dialog.dispatchEvent(new Event("return"));
    return;
  }
  refocus(opener);
  if (document.activeElement === document.body) {
    refocus(byId(last?.address === "menu" ? "menu" : "board"));
  }
}

/**
 * Make these the open screens. The promise is kept once the browser's history agrees.
 * @param {Screen[]} next
 * @returns {Promise<void>}
 */
function show(next) {
  screens = next;
  const written = browserHistory.write(addresses());
  const top = screens.at(-1);
  if (top) top.dialog ??= top.build?.(top.address);
  bringIntoView(top);
  return written;
}

/**
 * Open a screen over the one in view, unless that is the same screen.
 * @param {string} address
 * @param {Builder} build
 */
export function push(address, build) {
  if (browserHistory.nameOf(screens.at(-1)?.address ?? "") === browserHistory.nameOf(address))
    return;
  show([...screens, { address, dialog: build(address) }]);
}

/**
 * Open a confirmation over the screen in view, unless one is open already.
 * @param {HTMLDialogElement} dialog
 */
export function pushQuestion(dialog) {
  if (inView?.address !== browserHistory.QUESTION)
    show([...screens, { address: browserHistory.QUESTION, dialog }]);
}

/**
 * Have these screens open, keeping those that already are.
 * @param {string[]} wanted addresses
 * @param {Builder} build
 */
export const become = (wanted, build) =>
  show(
    wanted.map((address, at) =>
      screens[at]?.address === address ? screens[at] : { address, build },
    ),
  );

/**
 * Have an open screen built anew when it is next wanted.
 * @param {string} address
 */
export function discard(address) {
  screens = screens.filter((one) => one.address !== address);
}

/**
 * Close a screen, if it is the top one.
 * @param {HTMLDialogElement} dialog
 */
export function close(dialog) {
  if (screens.at(-1)?.dialog === dialog) show(screens.slice(0, -1));
}

/**
 * Change a screen's address, as when it turns a page. That adds no step to Back.
 * @param {HTMLDialogElement} dialog
 * @param {string} address
 */
export function readdress(dialog, address) {
  const screen = screens.find((one) => one.dialog === dialog);
  if (!screen) return;
  screen.address = address;
  browserHistory.write(addresses());
}

/** Close every screen at once, leaving none behind in Back. */
export function leaveForBoard() {
  const left = show([]);
  focusBoard();
  return left;
}
