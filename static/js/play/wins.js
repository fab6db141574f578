/**
 * Which games' wins have been told, so that each is told once, even across a reload.
 *
 * Only a game that this browser has seen before it was won has a win to tell. A board that was
 * set up with 2048 on it has none.
 */

/** @import {State} from "../types.js" */

import { isPracticeCopy } from "./practice.js";

const STORED_AS = "twenty48.wins";
const MOST_GAMES = 250;

/** For each game, whether its win has been told. @type {Record<string, boolean>} */
let told = {};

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
  try {
    Object.assign(told, JSON.parse(localStorage.getItem(STORED_AS) ?? "{}"));
  } catch {
    // Without storage, this page's own memory has to do.
  }
  const isUntoldWin = state.won && winIsUntold(state);
  if (isUntoldWin) remember(winnerOf(state), true);
  else if (!state.won && !told[winnerOf(state)]) remember(winnerOf(state), false);
  return isUntoldWin;
}

/**
 * @param {string} gameId
 * @param {boolean} isTold
 */
function remember(gameId, isTold) {
  if (told[gameId] === isTold) return;
  told = Object.fromEntries([...Object.entries(told).slice(-MOST_GAMES), [gameId, isTold]]);
  try {
    localStorage.setItem(STORED_AS, JSON.stringify(told));
  } catch {
    // Likewise.
  }
}

/** @param {State} state */
export const winIsUntold = (state) => told[winnerOf(state)] === false;
