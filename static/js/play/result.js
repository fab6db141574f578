/** A win or the end of a game: how it went and one main action, by the board. */

/** @import {Results} from "api" */
/** @import {Outcome, State} from "../types.js" */

import { t } from "../boot.js";
import { attempt } from "../connection.js";
import { bothScores, verdict } from "../sharing/verdict.js";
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
/** The ending that the result was last opened for. @type {State | undefined} */
let shown;

export const resultIsOpen = () => wanted;

// One dialog at a time: the result steps aside for a screen, and is back after it.
for (const change of ["board-covered", "board-uncovered"]) {
  addEventListener(change, () => {
    covered = change === "board-covered";
    dialog.open = wanted && !covered;
    if (dialog.open && shown) tellVerdict(shown);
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
  if (over && challenge) return bothScores(state, null);
  if (over && justWon) return t("play.no_moves");
  if (justWon) return t("play.result", { score, count: moves });
  return t(isNewBest(state) ? "play.best_yet" : "play.reached", {
    tile: `${topTile(state)}`,
    score,
  });
}

/**
 * A challenge goes by the player's best attempt, which only the server knows. With no answer, this
 * one has to stand for it.
 * @param {State} state
 */
async function tellVerdict(state) {
  if (!state.over || !state.challenge) return;
  /** @type {Outcome<Results>} */
  const { answer } = await attempt({ path: `replays/${state.challenge.token}/results` });
  if (state !== shown) return;
  const table = answer && "best" in answer ? answer : undefined;
  // An ending that was played offline may not have reached the server yet.
  const isKnown = table?.best && table.best.score >= state.score;
  const best = (isKnown && table.best) || state;
  byId("result-title").textContent = verdict(best);
  byId("result-text").textContent = bothScores(best, state);
  const main = byId("result-actions").firstElementChild;
  main?.replaceChildren(t(isKnown && !table.to_send ? "play.challenge" : "play.send_score"));
}

/** @param {State} state */
function timeAndStanding(state) {
  const { seconds, over, standing, daily } = state;
  const time = seconds && seconds >= 1 ? t("play.time", { time: duration(seconds) }) : "";
  const isUnranked = daily ? standing !== "ranked" : standing === "casual";
  return [time, over && isUnranked ? whyUnranked(state) : ""].join("\n").trim();
}

/**
 * Each button's words and command, the main one first.
 * @param {State} state
 */
function choices(state) {
  const { over, moves, challenge, daily, continues, reviewable, standing } = state;
  const again = ["again", "start"];
  // After a daily board or a challenge, "again" would promise the same game.
  const another = ["new", "start"];
  const review = reviewable ? [["review", "review"]] : [];
  if (!over) return [["keep", "keep"], ["share", "share_win"], again];
  if (isPracticeCopy(state)) return [["back", "back"], ...review, another];
  if (challenge) return [["send_score", "challenge"], ...review, another];
  const isAttempt = daily && !continues && standing !== "practice";
  if (isAttempt) return [["daily_result", `daily/${daily}`], ...review, another];
  return moves ? [daily ? another : again, ...review, ["share", "share"]] : [again];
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
  // Only an ending that a move has just brought is heard, not one that is opened again.
  if (state.steps?.length && state !== shown) cue({ ending: justWon ? "won" : "lost" });
  shown = state;
  tellVerdict(state);
  noteOpening();
  want(true);
  dialog.open = !covered;
  buttons[0].focus();
}
