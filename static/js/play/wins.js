/**
 * Which games' wins have been told, so that each is told once, even across a reload.
 *
 * Only a game that this browser has seen before it was won has a win to tell. A board that was
 * set up with 2048 on it has none.
 */

/** @import {State} from "../types.js" */

import { platform } from "./platform.js";
import { isPracticeCopy } from "./practice.js";

const STORED_AS = "wins";
const MOST_GAMES = 250;

/** For each game, whether its win has been told. @returns {Record<string, boolean>} */
const told = () => platform.store.get(STORED_AS) ?? {};

/**
 * A game and its copies have one win, but one made in practice leaves the player's own to be told.
 * @param {State} state
 */
const winnerOf = (state) => (isPracticeCopy(state) ? state.id : state.game_id);

/**
 * Take note of a state, and say whether it is a win that is now to be told.
 * @param {State} state
 */
export function claimWin(state) {
  const isUntoldWin = state.won && winIsUntold(state);
  if (isUntoldWin) remember(winnerOf(state), true);
  else if (!state.won && !told()[winnerOf(state)]) remember(winnerOf(state), false);
  return isUntoldWin;
}

/**
 * @param {string} gameId
 * @param {boolean} isTold
 */
function remember(gameId, isTold) {
  const games = told();
  if (games[gameId] === isTold) return;
  const recent = Object.entries(games).slice(-MOST_GAMES);
  platform.store.set(STORED_AS, Object.fromEntries([...recent, [gameId, isTold]]));
}

/** @param {State} state */
export const winIsUntold = (state) => told()[winnerOf(state)] === false;

/**
 * A game that began offline gets another id when it arrives.
 * @param {State} before
 * @param {State} state
 */
export const carryWinOver = (before, state) => remember(winnerOf(state), !winIsUntold(before));
