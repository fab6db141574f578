/** Offering the previous game back, in case Start was a slip. */

/** @import {Summary} from "api" */
/** @import {Outcome, State} from "../types.js" */
/** @import {Notice} from "../ui/notice.js" */

import { t } from "../boot.js";
import { attempt } from "../connection.js";

/** The offer stands until the new game has this many moves; Your games still has it then. */
const OFFER_MOVES = 10;
/** A lower score takes only a few seconds to make again. */
const WORTH_HAVING = 32;

/** The latest question to the server: a state does not say whether the game on offer is over. */
let latest = { about: "", unfinished: false };

/**
 * The offer, if there is an unfinished game that is worth going back to.
 * @param {State} state
 * @param {() => void} restore
 * @param {() => void} changed called if there turns out to be an offer after all
 * @returns {Notice | undefined}
 */
export function previousGameOffer({ id, moves, worth_restoring: previous }, restore, changed) {
  if (!previous || previous.score < WORTH_HAVING || moves >= OFFER_MOVES) return undefined;
  const about = `${id} ${previous.id}`;
  if (about !== latest.about) ask(about, previous.id).then(changed);
  if (!latest.unfinished) return undefined;
  const text = t("play.previous", { score: previous.score });
  return { text, action: [t("play.restore"), restore] };
}

/**
 * @param {string} about
 * @param {string} id
 */
async function ask(about, id) {
  const question = { about, unfinished: false };
  latest = question;
  /** @type {Outcome<Summary>} */
  const { answer } = await attempt({ path: `games/${id}` });
  question.unfinished = Boolean(answer && "over" in answer && !answer.over);
}
