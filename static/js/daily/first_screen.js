/** What the daily board adds to the first screen. The rest of this folder loads when needed. */

/** @import {Game} from "../play/game.js" */
/** @import {State} from "../types.js" */

import { loadScreens } from "../navigation/lazy.js";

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
  if (isRankedAttempt(game.state)) (await loadScreens())?.undoWithConsent(game);
  else game.act({ path: "undo" });
}
