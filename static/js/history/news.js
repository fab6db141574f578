/** This place's news in the menu: news from friends, or else the headline of its screen. */

/** @import {Improvement, SentLink} from "api" */

import { t } from "../boot.js";
import { get } from "../ui/requests.js";

/** Fewer games than this say nothing about what is usual. */
const FEWEST_FOR_USUAL = 3;

/** @param {Improvement} [improvement] missing until a game that counts has been finished */
export function describeProgress(improvement) {
  if (!improvement) return t("progress.none");
  const { recent } = improvement;
  if (recent.games < FEWEST_FOR_USUAL) return t("progress.reached", { tile: `${recent.top_tile}` });
  return t("progress.usual", { tile: `${recent.usual_tile}` });
}

/** @param {SentLink} link that has news */
export const describeNews = ({ news, news_score, game: { score } }) =>
  t(`friends.news_${news_score === score ? "tied" : news}`, { score });

export async function news() {
  const [{ sent }, { improvement }] = await Promise.all([get("/challenges"), get("/games")]);
  return sent[0]?.news ? describeNews(sent[0]) : describeProgress(improvement[0]);
}
