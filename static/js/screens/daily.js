/** Today's board: the streak, the way in, and a result to copy. */

/** @import {Game} from "../game.js" */
/** @import {Summary} from "../types.js" */

import { boot, t } from "../boot.js";
import { openScreen } from "../lazy.js";
import { button, make } from "../view/dom.js";
import { ask, fill } from "./asking.js";
import { copyable } from "./copying.js";
import { describeDay, unrankedLabels } from "./rules.js";
import { actions, figures, leaving, makeSheet } from "./sheet.js";

/** @typedef {{day: string, streak: number, game: Summary | null}} Today */

/**
 * A finished daily game as text that gives nothing away.
 * @param {Summary} game
 * @param {number} streak
 */
export function dailyResult(game, streak) {
  const { daily, score, top_tile, moves } = game;
  const lines = [
    ["2048", `${t("play.daily")} ${daily}`, ...unrankedLabels(game)].join(" · "),
    t("play.result", { score, count: moves }),
    [t("history.top", { tile: `${top_tile}` }), t("daily.days", { count: streak })].join(" · "),
    new URL(boot.root, location.href).href,
  ];
  return copyable(t("daily.result"), lines.join("\n"));
}

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("daily.title"));
  fill(body, async () => {
    /** @type {Today} */
    const { day, streak, game: mine } = await ask({ path: "daily" });
    const play = leaving(() => game.act({ path: "new", body: { daily: true } }));
    return [
      figures([
        ["board.day", describeDay(day)],
        ["daily.streak", streak],
      ]),
      make("p", {}, t("daily.about")),
      mine?.over ? dailyResult(mine, streak) : "",
      actions(
        mine?.over
          ? button(t("play.share"), () => openScreen(`share/${mine.id}`, game), "primary")
          : button(t(mine ? "daily.resume" : "daily.play"), play, "primary"),
        button(t("menu.leaderboard"), () => openScreen(`leaderboard?daily=${day}`, game)),
      ),
    ];
  });
  return dialog;
}
