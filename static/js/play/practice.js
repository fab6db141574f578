/** A practice copy, in which the coach or the player tries a position while their game waits. */

/** @import {Summary} from "api" */
/** @import {Outcome, State} from "../types.js" */
/** @import {Game} from "./game.js" */

import { attempt } from "../connection.js";

/** @param {State} state */
export const isPracticeCopy = ({ unranked_because, continues, challenge }) =>
  Boolean(continues && unranked_because === "practice" && !challenge);

/**
 * Go back to the game that was copied. If that one is over, the copy was made from its replay, and
 * the game that waits is the one on offer.
 * @param {Game} game
 */
export async function leavePractice(game) {
  const { continues, worth_restoring } = game.state ?? {};
  if (!continues) return;
  let id = worth_restoring?.id ?? continues;
  if (id !== continues) {
    /** @type {Outcome<Summary>} */
    const { answer } = await attempt({ path: `games/${continues}` });
    if (!(answer && "over" in answer && answer.over)) id = continues;
  }
  game.act({ path: "restore", body: { id } });
}
