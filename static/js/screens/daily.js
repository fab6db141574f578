/** Today's board: the streak, the way in, and a result to copy. */

/** @import {Game} from "../game.js" */
/** @import {Summary} from "../types.js" */

import { boot, t } from "../boot.js";
import { openScreen } from "../lazy.js";
import { button, make } from "../view/dom.js";
import { ask, fill } from "./asking.js";
import { copyable } from "./copying.js";
import { describeDay } from "./rules.js";
import { actions, figures, leaving, openSheet } from "./sheet.js";

/** @typedef {{day: string, streak: number, game: Summary | null}} Today */

/**
 * A finished daily game as text that gives nothing away.
 * @param {{daily: string | null, score: number, top_tile: number, moves: number, ranked: boolean}} game
 * @param {number} streak
 */
export function dailyResult({ daily, score, top_tile, moves, ranked }, streak) {
  const lines = [
    `2048 · ${t("play.daily")} ${daily}${ranked ? "" : ` · ${t("play.unranked")}`}`,
    t("play.result", { score, count: moves }),
    `${t("history.top", { tile: `${top_tile}` })} · ${t("daily.days", { count: streak })}`,
    new URL(boot.root, location.href).href,
  ];
  return copyable(t("daily.result"), lines.join("\n"));
}

/** @param {Game} game */
export function open(game) {
  const { body } = openSheet(t("daily.title"));
  fill(body, async () => {
    /** @type {Today} */
    const { day, streak, game: mine } = await ask({ path: "daily" });
    const play = leaving(() => game.act({ path: "new", body: { daily: true } }));
    const board = { rules: { size: 4, spawn: "even" }, daily: day };
    return [
      figures([
        ["board.day", describeDay(day)],
        ["daily.streak", streak],
      ]),
      make("p", {}, t("daily.about")),
      mine?.over ? dailyResult(mine, streak) : "",
      actions(
        mine?.over
          ? button(t("play.share"), () => openScreen("share", game, mine), "primary")
          : button(t(mine ? "daily.resume" : "daily.play"), play, "primary"),
        button(t("menu.leaderboard"), () => openScreen("leaderboard", game, board)),
      ),
    ];
  });
}
