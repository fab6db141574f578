/** Putting a finished game on its leaderboard, and saying what became of it. */

/** @import {Prospect} from "api" */
/** @import {Use} from "../ui/name_form.js" */

import { t } from "../boot.js";
import { whyUnranked } from "../play/labels.js";
import { allowing, get, post } from "../ui/requests.js";
import { describeRank } from "./rank.js";

/**
 * For a game that went on after an undo, this is about the ending that it had before.
 * @param {string} id
 */
export const prospectOf = (id) =>
  get("/games/{id}/standing", {
    params: { id },
    query: { period: "week" },
    reasons: { not_possible: "share.unfinished" },
  });

/**
 * The button of a name form that submits a game.
 * @param {string} id
 * @param {Use["accepted"]} accepted
 * @returns {Use}
 */
export const entering = (id, accepted) => ({
  label: t("leaderboard.add"),
  // An earlier try may have got through, or the board closed. The prospect says which.
  send: (name, idempotencyKey) =>
    post("/games/{id}/submit", { params: { id }, body: { name }, idempotencyKey }).catch(
      allowing("not_possible"),
    ),
  accepted,
});

/**
 * What to say of a game that has been submitted, or cannot be.
 * @param {Prospect} prospect
 */
export function describeEntry({ game, rank, entries, listed, outdone, like_the_coach }) {
  if (listed) return describeRank(rank, entries);
  if (like_the_coach) return t("refused.like_the_coach");
  if (game.unranked_because) return whyUnranked(game);
  if (!game.submitted) return t("leaderboard.closed");
  return t(outdone ? "leaderboard.better" : "entry.removed");
}
