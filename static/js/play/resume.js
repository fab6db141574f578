/** Going back to one of the player's games from a screen. */

/** @import {Game} from "./game.js" */

/**
 * The page catches up first, or the server would refuse this whenever the game in play has moved
 * on in another tab or on another device.
 * @param {Game} game
 * @param {string} id
 */
export function resumeGame(game, id) {
  game.act({ path: "state" });
  game.act({ path: "restore", body: { id } });
}
