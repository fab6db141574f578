/**
 * Which games' wins have been told, so that each is told once, even across a reload.
 *
 * Only a game that this browser has seen before it was won has a win to tell. A board that was
 * set up with 2048 on it has none.
 */

/** @import {State} from "../types.js" */

const STORED_AS = "twenty48.wins";
const MOST_GAMES = 250;

/** For each `game_id`, whether its win has been told. @type {Record<string, boolean>} */
let told = {};

/**
 * Take note of a state, and say whether it is a win that is now to be told.
 * @param {State} state
 */
export function claimWin({ id, game_id, won }) {
  try {
    Object.assign(told, JSON.parse(localStorage.getItem(STORED_AS) ?? "{}"));
  } catch {
    // Without storage, this page's own memory has to do.
  }
  // Storage from an earlier release has this under the id of the line in which the game was won.
  const wasTold = told[id] || (told[game_id] ?? told[id]);
  const isUntoldWin = won && wasTold === false;
  if (wasTold || isUntoldWin) remember(game_id, true);
  else if (!won) remember(game_id, false);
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
export const winIsUntold = ({ game_id }) => told[game_id] === false;
