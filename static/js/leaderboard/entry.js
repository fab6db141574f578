/** Putting a finished game on its leaderboard, and saying what became of it. */

/** @import {Standing} from "api" */
/** @import {Use} from "../ui/name_form.js" */

import { t } from "../boot.js";
import { allowing, get, post } from "../ui/requests.js";
import { describeRank } from "./rank.js";

/**
 * For a game that went on after an undo, this is about the ending that it had before.
 * @param {string} id
 */
export const standingOf = (id) =>
  get("/games/{id}/standing", { params: { id }, reasons: { not_possible: "share.unfinished" } });

/**
 * The button of a name form that submits a game.
 * @param {string} id
 * @param {Use["accepted"]} accepted
 * @returns {Use}
 */
export const entering = (id, accepted) => ({
  label: t("board.add"),
  // An earlier try may have got through, or the board closed. The standing says which.
  send: (name, key) =>
    post("/games/{id}/submit", { params: { id }, body: { name }, key }).catch(
      allowing("not_possible"),
    ),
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
