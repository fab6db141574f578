/**
 * Whether moves whose answer never came are in the game all the same.
 *
 * The server recognises a repeat of its latest change only. Once the game has gone on elsewhere, it
 * calls the repeat stale, and only the game's replay shows whether the first try arrived.
 */

/** @import {Replay} from "api" */
/** @import {Outcome, Pending} from "../../types.js" */

import { attempt } from "../../connection.js";

/**
 * A replay leaves out keys that moved nothing, and the page cannot tell which those were. So a run
 * counts as played if the replay goes on with most of its keys, in order.
 * @param {Pending} pending
 * @returns {Promise<number>} how many unconfirmed moves were played: all of the run, or none
 */
export async function movesThatArrived({ call, confirmed, confirmedMoves, gameId }) {
  const dirs = call.body?.dirs?.slice(confirmed);
  if (!dirs || confirmedMoves === undefined) return 0;
  /** @type {Outcome<Replay>} */
  const { answer } = await attempt({ path: `games/${gameId}/replay?start=${confirmedMoves}` });
  if (!answer || "error" in answer) return 0;
  const played = answer.frames.slice(1).map(({ step }) => step?.dir);
  let [found, missing] = [0, 0];
  dirs.forEach((dir, index) => {
    if (dir === played[found]) found++;
    else if (dir !== dirs[index - 1]) missing++; // a held key is missed once
  });
  return found > missing ? dirs.length : 0;
}
