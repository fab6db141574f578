/** The card for a win or the end of a game. It lies over the board, and leaves the rest usable. */

/** @import {State} from "../types.js" */

import { t } from "../boot.js";
import { guardAgainstHammering } from "../input/second_press.js";
import { focusBoard } from "./controls.js";
import { button, byId } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("result"));
const noteOpening = guardAgainstHammering(dialog);

export const resultIsOpen = () => dialog.open;

export function closeResult() {
  if (!dialog.open) return;
  const hadFocus = dialog.contains(document.activeElement);
  dialog.close();
  if (hadFocus) focusBoard();
}

byId("result-close").onclick = closeResult;
addEventListener("keydown", ({ key, target, defaultPrevented }) => {
  const inSheet = /** @type {Element} */ (target).closest?.("dialog:not(#result)");
  if (key === "Escape" && !defaultPrevented && !inSheet) closeResult();
});

/**
 * @param {State} state
 * @param {boolean} justWon
 * @param {(command: string) => void} run
 */
export function openResult(state, justWon, run) {
  const goal = `${state.rules.goal}`;
  /** @type {(label: string, command?: string) => HTMLElement} */
  const closing = (label, command) =>
    button(t(`play.${label}`), () => {
      closeResult();
      if (command) run(command);
    });
  /** @type {(screen: string) => HTMLElement} */
  const opening = (screen) => button(t(`play.${screen}`), () => run(screen));

  const buttons = state.over
    ? [
        closing("again", "start"),
        ...(state.can_undo ? [closing("undo", "undo")] : []),
        ...(state.moves ? [opening("review"), opening("share")] : []),
      ]
    : [closing("keep"), closing("again", "start")];
  buttons[0].className = "primary";

  const lines = [t("play.result", { score: state.score, count: state.moves })];
  if (state.over && justWon) lines.push(t("play.no_moves"));
  else if (state.over && state.won) lines.push(t("play.you_made", { goal }));
  dialog.className = justWon ? "won" : "";
  byId("result-title").textContent = t(justWon ? "play.won" : "play.over", { goal });
  byId("result-text").textContent = lines.join("\n");
  byId("result-actions").replaceChildren(...buttons);
  noteOpening();
  if (!dialog.open) dialog.show();
  buttons[0].focus();
}
