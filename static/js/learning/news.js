/** This place's line in the menu. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { get } from "../ui/requests.js";

/** @type {(game: Game) => Promise<string>} */
export async function news() {
  const { due } = await get("/puzzles");
  return due ? t("puzzles.due", { count: due }) : t("learn.news");
}
