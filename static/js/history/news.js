/** This place's line in the menu. */

/** @import {Game} from "../play/game.js" */

/** @type {(game: Game) => Promise<string>} */
export const news = async () => "";
