/** The question before an undo that would make the day's one attempt unranked. */

/** @import {Game} from "../play/game.js" */

import { askFirst } from "../ui/confirmation.js";
import { leaving } from "../ui/sheet.js";
import { boardOf } from "./days.js";
import { isRankedAttempt } from "./first_screen.js";

const QUESTION = {
  title: "daily.undo_ask",
  warning: "hint.daily_cost",
  accept: "daily.undo_yes",
};

/** Drops the undo that is waiting behind the queue, so that many presses ask once. */
let stopWaiting = () => {};

/** @param {Game} game */
function askOrUndo(game) {
  const { id, can_undo, daily } = game.state ?? {};
  const undo = () => game.act({ path: "undo" });
  if (!isRankedAttempt(game.state) || !can_undo) return undo();
  // Another tab may put another game in play while the question is open.
  const agree = leaving(() => game.state?.id === id && undo());
  askFirst({ ...QUESTION, subject: boardOf(daily) }, agree, "primary");
}

/**
 * The queue goes first: it may yet end the game, or put another in play.
 * @param {Game} game
 */
export function undoWithConsent(game) {
  stopWaiting();
  stopWaiting = game.whenIdle(() => askOrUndo(game));
}
