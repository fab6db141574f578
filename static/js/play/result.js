/** A win or the end of a game: how it went and one main action, by the board. */

/** @import {State} from "../types.js" */

import { t } from "../boot.js";
import { verdict } from "../sharing/verdict.js";
import { button, byId } from "../ui/dom.js";
import { focusBoard } from "./controls.js";
import { topTile } from "./goal.js";
import { isNewBest } from "./header.js";
import { guardAgainstHammering } from "./input/second_click.js";
import { duration, whyUnranked } from "./labels.js";
import { isPracticeCopy } from "./practice.js";
import { cue } from "./rewards.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("result"));
const noteOpening = guardAgainstHammering(dialog);

/** Whether there is a result to show, and whether another screen is over it for now. */
let wanted = false;
let covered = false;
/** @type {State | undefined} */
let heard;

export const resultIsOpen = () => wanted;

// One dialog at a time: the result steps aside for a screen, and is back after it.
for (const change of ["board-covered", "board-uncovered"]) {
  addEventListener(change, () => {
    covered = change === "board-covered";
    dialog.open = wanted && !covered;
  });
}

/** @param {boolean} isWanted */
function want(isWanted) {
  wanted = isWanted;
  dialog.closest(".app")?.classList.toggle("has-result", wanted);
}

export function closeResult() {
  want(false);
  if (!dialog.open) return;
  const hadFocus = dialog.contains(document.activeElement);
  dialog.close();
  if (hadFocus) focusBoard();
}

addEventListener("keydown", ({ key, target, defaultPrevented, isComposing }) => {
  const inSheet = /** @type {Element} */ (target).closest?.("dialog:not(#result)");
  if (key === "Escape" && !defaultPrevented && !isComposing && !inSheet) closeResult();
});

/**
 * @param {State} state
 * @param {boolean} justWon
 */
function outcome(state, justWon) {
  const { over, score, moves, challenge } = state;
  if (over && challenge) return verdict(state);
  if (over && justWon) return t("play.no_moves");
  if (justWon) return t("play.result", { score, count: moves });
  return t(isNewBest(state) ? "play.best_yet" : "play.reached", {
    tile: `${topTile(state)}`,
    score,
  });
}

/** @param {State} state */
function timeAndStanding(state) {
  const { seconds, over, standing } = state;
  const time = seconds && seconds >= 1 ? t("play.time", { time: duration(seconds) }) : "";
  return [time, over && standing === "casual" ? whyUnranked(state) : ""].join("\n").trim();
}

/**
 * Each button's words and command, the main one first.
 * @param {State} state
 */
function choices(state) {
  const { over, moves, challenge, daily, continues, reviewable, standing } = state;
  const again = ["again", "start"];
  const review = reviewable ? [["review", "review"]] : [];
  if (!over) return [["keep", "keep"], ["share", "share_win"], again];
  if (isPracticeCopy(state)) return [["back", "back"], ...review, ["new", "start"]];
  // After a daily board or a challenge, "again" would promise the same game.
  if (challenge) return [["challenge", "challenge"], ...review, ["new", "start"]];
  const isAttempt = daily && !continues && standing !== "practice";
  if (isAttempt) return [["daily_result", "daily"], ...review, ["new", "start"]];
  return moves ? [again, ...review, ["share", "share"]] : [again];
}

/**
 * Only an ending that a move has just brought is heard, not one that is opened again.
 * @param {State} state
 * @param {boolean} justWon
 */
function cueEnding(state, justWon) {
  if (state.steps?.length && state !== heard) cue({ ending: justWon ? "won" : "lost" });
  heard = state;
}

/**
 * @param {State} state
 * @param {boolean} justWon
 * @param {(command: string) => void} run
 */
export function openResult(state, justWon, run) {
  const buttons = choices(state).map(([words, command]) =>
    button(t(`play.${words}`), () => {
      if (command === "keep" || command === "start") closeResult();
      if (command !== "keep") run(command);
    }),
  );
  buttons[0].className = "primary";
  dialog.className = justWon ? "won" : "";
  const goal = `${state.rules.goal}`;
  byId("result-title").textContent = t(justWon ? "play.won" : "play.over", { goal });
  byId("result-text").textContent = outcome(state, justWon);
  byId("result-detail").textContent = timeAndStanding(state);
  byId("result-actions").replaceChildren(...buttons);
  cueEnding(state, justWon);
  noteOpening();
  want(true);
  dialog.open = !covered;
  buttons[0].focus();
}
