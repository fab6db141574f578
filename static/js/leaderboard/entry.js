/** Putting a finished game on its leaderboard, and saying what became of it. */

/** @import {Standing} from "api" */
/** @import {Use} from "../ui/name_form.js" */

import { t } from "../boot.js";
import { Failure, get, post } from "../ui/requests.js";
import { describeRank } from "./rank.js";

/**
 * For a game that went on after an undo, this is about the ending that it had before.
 * @param {string} id
 */
export const standingOf = (id) =>
  get("/games/{id}/standing", { params: { id }, reasons: { not_possible: "share.unfinished" } });

/**
 * @param {string} id
 * @param {string} name
 * @param {string} key
 */
async function submit(id, name, key) {
  try {
    return await post("/games/{id}/submit", { params: { id }, body: { name }, key });
  } catch (error) {
    // An earlier try got through, or the board has closed. The standing says which.
    if (error instanceof Failure && error.code === "not_possible") return {};
    throw error;
  }
}

/**
 * The button of a name form that submits a game.
 * @param {string} id
 * @param {Use["accepted"]} accepted
 * @returns {Use}
 */
export const entering = (id, accepted) => ({
  label: t("board.add"),
  send: (name, key) => submit(id, name, key),
  accepted,
});

/**
 * What to say of a game that has been submitted, or cannot be.
 * @param {Standing} standing
 */
export function describeEntry({ game, rank, entries, listed, outdone }) {
  if (listed) return describeRank(rank, entries);
  if (game.unranked_because) return t("board.barred", { why: t(`label.${game.unranked_because}`) });
  if (!game.submitted) return t("board.closed");
  return t(outdone ? "board.better" : "board.removed");
}
