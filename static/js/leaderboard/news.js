/** This place's news in the menu. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { fetchLeaderboard, leaderboardOf } from "./address.js";
import { describeRank } from "./rank.js";

/** @param {Game} game */
export async function news({ state }) {
  const { entries, own, offer } = await fetchLeaderboard(leaderboardOf(state));
  if (offer) return t("leaderboard.news_offer", { score: offer.game.score });
  if (own) return describeRank(own.rank, entries.length);
  return entries.length ? t("leaderboard.top", { score: entries[0].score }) : t("leaderboard.none");
}
