/** The card for a win or the end of a game. It lies over the board, and leaves the rest usable. */

/** @import {State} from "../types.js" */

import { t } from "../boot.js";
import { dailyRoom } from "../daily/first_screen.js";
import { button, byId, make } from "../ui/dom.js";
import { focusBoard } from "./controls.js";
import { guardAgainstHammering } from "./input/second_click.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("result"));
const noteOpening = guardAgainstHammering(dialog);

export const resultIsOpen = () => dialog.open;

export function closeResult() {
  if (!dialog.open) return;
  const hadFocus = dialog.contains(document.activeElement);
  dialog.close();
  byId("result-daily")?.remove();
  if (hadFocus) focusBoard();
}

byId("result-close").onclick = closeResult;
addEventListener("keydown", ({ key, target, defaultPrevented, isComposing }) => {
  const inSheet = /** @type {Element} */ (target).closest?.("dialog:not(#result)");
  if (key === "Escape" && !defaultPrevented && !isComposing && !inSheet) closeResult();
});

/**
 * @param {number} score
 * @param {number} target the score of the game that the player set out to beat
 */
function verdict(score, target) {
  const entry = score > target ? "play.beaten" : score < target ? "play.short" : "play.level";
  return t(entry, { score: target, gap: Math.abs(score - target) });
}

/**
 * @param {State} state
 * @param {boolean} justWon
 * @param {(command: string) => void} run
 */
export function openResult(state, justWon, run) {
  const { over, score, moves, challenge, submittable, continues } = state;
  const goal = `${state.rules.goal}`;
  const daily = dailyRoom(state, run);
  /** @type {(label: string, command?: string) => HTMLElement} */
  const closing = (label, command) =>
    button(t(`play.${label}`), () => {
      closeResult();
      if (command) run(command);
    });
  /** @type {(screen: string, label?: string) => HTMLElement} */
  const opening = (screen, label = screen) => button(t(`play.${label}`), () => run(screen));

  // After a daily board or a challenge, "again" would promise the same game.
  const start = closing(state.daily || challenge ? "new" : "again", "start");
  const buttons = over ? [start] : [closing("keep"), start];
  buttons[0].className = "primary";
  if (over) {
    if (state.can_undo) buttons.push(closing("undo", "undo"));
    if (moves) buttons.push(opening("review"));
    if (moves && !daily) buttons.push(opening("share"));
    // A game that went on after an undo still has its first ending to submit.
    if (challenge) buttons.push(opening("challenge"));
    else if (!daily && (submittable || continues)) buttons.push(opening("leaderboard"));
    if (state.daily_unplayed && !challenge) buttons.push(opening("daily", "try_daily"));
  }

  const lines = [t("play.result", { score, count: moves })];
  if (over && justWon) lines.push(t("play.no_moves"));
  else if (over && state.won) lines.push(t("play.you_made", { goal }));
  dialog.className = justWon ? "won" : "";
  dialog.classList.toggle("daily", Boolean(daily));
  byId("result-title").textContent = t(justWon ? "play.won" : "play.over", { goal });
  byId("result-text").replaceChildren(
    lines.join("\n"),
    over && challenge ? make("strong", {}, `\n${verdict(score, challenge.score)}`) : "",
  );
  byId("result-daily")?.remove();
  if (daily) byId("result-text").after(daily);
  byId("result-actions").replaceChildren(...buttons);
  noteOpening();
  if (!dialog.open) dialog.show();
  buttons[0].focus();
}
