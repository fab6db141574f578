/**
 * Which games' wins have been told, so that each is told once, even across a reload.
 *
 * Only a game that this browser has seen before it was won has a win to tell. A board that was
 * set up with 2048 on it has none.
 */

/** @import {State} from "../types.js" */

const STORED_AS = "twenty48.wins";
const MOST_GAMES = 250;

/** For each game's id, whether its win has been told. @type {Record<string, boolean>} */
let told = {};

/**
 * Take note of a state, and say whether it is a win that is now to be told.
 * @param {State} state
 */
export function claimWin({ id, won }) {
  try {
    Object.assign(told, JSON.parse(localStorage.getItem(STORED_AS) ?? "{}"));
  } catch {
    // Without storage, this page's own memory has to do.
  }
  const isNews = won ? told[id] === false : !(id in told);
  if (!isNews) return false;
  told = Object.fromEntries([...Object.entries(told).slice(-MOST_GAMES), [id, won]]);
  try {
    localStorage.setItem(STORED_AS, JSON.stringify(told));
  } catch {
    // Likewise.
  }
  return won;
}

/** @param {State} state */
export const winIsUntold = ({ id }) => told[id] === false;
