/** Waiting for the game's queue, before a request that changes who this browser is. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { Failure } from "./requests.js";

/** Milliseconds that the moves still on their way are given to arrive. */
const LONGEST_WAIT_FOR_MOVES = 8000;

/**
 * Wait until the server has all that was asked of this browser's own game. Its moves then go with
 * it, and a first visit's new game cannot overwrite the cookie afterwards.
 * @param {Game} game
 * @returns {Promise<void>}
 */
export function movesDelivered(game) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      stopWaiting();
      reject(new Failure(t("play.out_of_reach")));
    }, LONGEST_WAIT_FOR_MOVES);
    const stopWaiting = game.whenIdle(() => {
      clearTimeout(timer);
      if (game.online) resolve();
      else reject(new Failure(t("play.out_of_reach")));
    });
  });
}
