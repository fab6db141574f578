/** The buttons of the first screen, and where focus goes after them. */

/** @import {State} from "../types.js" */

import { byId } from "../ui/dom.js";

/**
 * Take focus off the buttons, or a stray Space or Enter would press one. The ring is left
 * out, as it only distracts from play.
 */
export function focusBoard() {
  const board = byId("board");
  board.focus({ preventScroll: true });
  board.onblur = () => board.classList.remove("playing");
  board.classList.add("playing");
}

/** @param {(command: string) => void} run */
export function listenToButtons(run) {
  for (const control of document.querySelectorAll("button[value]")) {
    const { value } = /** @type {HTMLButtonElement} */ (control);
    control.addEventListener("click", (event) => {
      const byKeyboard = !(/** @type {MouseEvent} */ (event).detail);
      if (!byKeyboard && value !== "menu") focusBoard();
      else if (value === "start") byId("board").focus();
      run(value);
    });
  }
}

/** @param {State} state */
export function showControls({ can_undo, can_redo, over }) {
  document.querySelector(".pad")?.classList.toggle("over", over);
  byId("undo").setAttribute("aria-disabled", `${!can_undo}`);
  if (!can_redo && document.activeElement === byId("redo")) byId("undo").focus();
  byId("redo").hidden = !can_redo;
}
