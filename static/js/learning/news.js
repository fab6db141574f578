/** This place's news in the menu. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { get } from "../ui/requests.js";
import { lessonName } from "./lesson_list.js";
import { fetchPuzzles } from "./puzzles.js";

/** @type {(game: Game) => Promise<string>} */
export async function news() {
  const [{ next }, { due }] = await Promise.all([get("/lessons"), fetchPuzzles()]);
  if (next) {
    const lesson = t("learn.next", { lesson: lessonName(next) });
    return due ? `${lesson} · ${t("puzzles.due", { count: due })}` : lesson;
  }
  return due ? t("puzzles.due", { count: due }) : t("learn.news");
}
