/** What the daily board adds to the first screen. The rest of this folder loads when needed. */

/** @import {Game} from "../play/game.js" */
/** @import {State} from "../types.js" */

import { t } from "../boot.js";
import { loadModule } from "../navigation/lazy.js";
import { make } from "../ui/dom.js";

/**
 * Whether this is the day's one ranked attempt, still in play.
 * @param {State} [state]
 */
export const isRankedAttempt = (state) => Boolean(state?.daily && state.ranked && !state.over);

/**
 * That attempt is not given up without a question.
 * @param {Game} game
 */
export async function undoOrAsk(game) {
  if (isRankedAttempt(game.state)) (await loadModule("daily/undo_question"))?.undoWithConsent(game);
  else game.act({ path: "undo" });
}

/**
 * The result's room for the daily card, if this state ends a day's attempt. The card loads later,
 * and no button moves when it arrives.
 * @param {State} state
 * @param {(command: string) => void} run
 */
export function dailyRoom({ id, daily, over, continues }, run) {
  if (!over || !daily || continues) return undefined;
  const room = make("div", { id: "result-daily" });
  loadModule("daily/daily_card").then((module) =>
    module ? module.fillEnding(room, id, daily, run) : room.append(t("play.not_loaded")),
  );
  return room;
}
