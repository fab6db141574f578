/** The dialog for a win or the end of a game. */

/** @import {State} from "../types.js" */

import { t } from "../boot.js";
import { prefer, preference } from "../preferences.js";
import { focusBoard } from "./controls.js";
import { button, byId } from "./dom.js";

/** Presses of one key closer together than this are hammering, not an answer. */
const HAMMERING = 400;

const dialog = /** @type {HTMLDialogElement} */ (byId("result"));
/** When each key last went down unheeded. @type {Map<string, number>} */
const pressed = new Map();
let opened = 0;
let ignoring = false;

addEventListener(
  "keydown",
  (event) => {
    const { key, timeStamp } = event;
    if (key !== "Enter" && key !== " " && key !== "Escape") return;
    const since = Math.max(opened, pressed.get(key) ?? 0);
    ignoring =
      dialog.contains(document.activeElement) && (event.repeat || timeStamp - since < HAMMERING);
    if (ignoring) event.preventDefault();
    pressed.set(key, timeStamp);
  },
  true,
);
// Space presses a button when it comes up.
dialog.addEventListener("keyup", (event) => ignoring && event.preventDefault());

/**
 * @param {State} state
 * @param {[string, () => void][]} choices labels and what they do; the first is the default
 */
function open({ over, rules, score, moves }, choices) {
  byId("result-title").textContent = t(over ? "play.over" : "play.won", { goal: `${rules.goal}` });
  byId("result-text").textContent = t("play.result", { score, count: moves });
  const buttons = choices.map(([label, act], index) => button(label, act, index ? "" : "primary"));
  byId("result-actions").replaceChildren(...buttons);
  opened = performance.now();
  if (!dialog.open) {
    focusBoard(); // where focus goes back to
    dialog.showModal();
  }
  buttons[0].focus();
}

export const resultIsOpen = () => dialog.open;

/**
 * Open the dialog if this state ends or wins the game, and close it if it no longer applies.
 * @param {State} state
 * @param {State | undefined} before
 * @param {(command: string) => void} run
 */
export function showResult(state, before, run) {
  const same = before?.id === state.id;
  /** @type {(label: string, command: string, stay?: boolean) => [string, () => void]} */
  const choice = (label, command, stay) => [
    t(`play.${label}`),
    () => {
      if (!stay) dialog.close();
      run(command);
    },
  ];
  if (state.over) {
    if (same && before.over) return;
    const more = state.can_undo ? [choice("undo", "undo")] : [];
    if (state.reviewable) more.push(choice("review", "review", true));
    if (state.moves) more.push(choice("share", "share", true));
    open(state, [choice("again", "start"), ...more]);
  } else if (same && state.won && !before.won && state.steps && preference("won") !== state.id) {
    prefer("won", state.id);
    open(state, [[t("play.keep"), () => dialog.close()], choice("again", "start")]);
  } else if (!same || !state.won || before.over) {
    dialog.close();
  }
}
