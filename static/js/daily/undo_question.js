/** The question before an undo that would make the day's one attempt unranked. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { button, make } from "../ui/dom.js";
import { askFirst, leaving } from "../ui/sheet.js";
import { isRankedAttempt } from "./first_screen.js";

/** Drops the undo that is waiting behind the queue, so that many presses ask once. */
let stopWaiting = () => {};

/** @param {Game} game */
function askOrUndo(game) {
  const { id, can_undo } = game.state ?? {};
  const undo = () => game.act({ path: "undo" });
  if (!isRankedAttempt(game.state) || !can_undo) return undo();
  // Another tab may put another game in play while the question is open.
  const agree = leaving(() => game.state?.id === id && undo());
  const yes = button(t("daily.undo_yes"), agree, "primary");
  askFirst(t("daily.undo_ask"), [make("p", {}, t("daily.undo_cost"))], yes, t("daily.undo_no"));
}

/**
 * The queue goes first: it may yet end the game, or put another in play.
 * @param {Game} game
 */
export function undoWithConsent(game) {
  stopWaiting();
  stopWaiting = game.whenIdle(() => askOrUndo(game));
}
