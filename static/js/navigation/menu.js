/** The menu: four places, each with its news, and then the settings. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { news as dailyNews } from "../daily/news.js";
import { news as historyNews } from "../history/news.js";
import { news as leaderboardNews } from "../leaderboard/news.js";
import { news as learningNews } from "../learning/news.js";
import { chosenRules, ownRules } from "../settings/preferences.js";
import { make } from "../ui/dom.js";
import { badge, row, textButton } from "../ui/parts.js";
import { problemText, reporting } from "../ui/requests.js";
import { makeSheet, onReturn } from "../ui/sheet.js";
import { openScreen } from "./lazy.js";

/** Each place's screen, the tile that gives it its colour, and its news. */
const PLACES = /** @type {const} */ ([
  ["daily", 16, dailyNews],
  ["learn", 64, learningNews],
  ["history", 256, historyNews],
  ["leaderboard", 512, leaderboardNews],
]);

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("play.menu"), "menu");
  const problem = problemText();
  const details = PLACES.map(() => make("span"));
  const boardSize = make("span");

  function refresh() {
    const { size } = chosenRules(ownRules(game.state));
    boardSize.textContent = `${size}×${size}`;
    PLACES.forEach(([, , news], index) => {
      reporting(problem, async () => details[index].replaceChildren(await news(game)))();
    });
  }

  const places = PLACES.map(([screen, tile], index) =>
    row({ picture: badge(screen, tile), title: t(`menu.${screen}`), detail: details[index] }, () =>
      openScreen(screen, game),
    ),
  );
  body.append(
    make("div", { className: "places" }, ...places),
    make(
      "div",
      {},
      textButton(t("menu.settings"), boardSize, () => openScreen("settings", game)),
      textButton(t("menu.more"), t("menu.more_detail"), () => openScreen("more", game)),
    ),
    problem,
  );
  refresh();
  onReturn(dialog, refresh);
  return dialog;
}
