/** The place for getting better. It leads with the step that would teach this player most. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { chosenRules } from "../settings/preferences.js";
import { button } from "../ui/dom.js";
import { badge, headline, row } from "../ui/parts.js";
import { fill, get } from "../ui/requests.js";
import { leaving, makeSheet, onReturn } from "../ui/sheet.js";

/**
 * A way to learn. One with an `invitation` can lead the screen, under that headline.
 * @typedef {object} Way
 * @property {string} title
 * @property {string} detail
 * @property {Node} picture
 * @property {() => unknown} go
 * @property {string} [invitation]
 */

/**
 * @param {Game} game
 * @returns {Promise<Way[]>} the most useful first
 */
async function waysToLearn(game) {
  const [{ due }, { games }] = await Promise.all([get("/puzzles"), get("/games")]);
  const latest = games.find(({ reviewable, imported }) => reviewable && !imported);
  const puzzles = {
    title: t("learn.puzzles"),
    detail: t(due ? "learn.puzzles_detail" : "learn.no_puzzles"),
    picture: badge("puzzle", 64),
    go: () => openScreen("puzzles", game),
    invitation: due ? t("puzzles.due", { count: due }) : "",
  };
  const review = latest && {
    title: t("learn.review"),
    detail: t("learn.review_detail", { score: latest.score }),
    picture: badge("search", 256),
    go: () => openScreen(`review/${latest.id}`, game),
    invitation: t("play.review"),
  };
  const watch = {
    title: t("keys.autoplay"),
    detail: t("learn.watch_detail"),
    picture: badge("play", 16),
    go: leaving(() => {
      if (game.state?.over) game.act({ path: "new", body: chosenRules() });
      openScreen("autoplay", game);
    }),
    invitation: t("learn.watch"),
  };
  const setUp = {
    title: t("setup.title"),
    detail: t("learn.setup_detail"),
    picture: badge("grid", 512),
    go: () => openScreen("setup", game),
  };
  return [puzzles, ...(review ? [review] : []), watch, setUp];
}

/** @param {Game} game */
export function open(game) {
  const { dialog, body } = makeSheet(t("menu.learn"));
  const refresh = () =>
    fill(body, async () => {
      const ways = await waysToLearn(game);
      const first = ways.findIndex((way) => way.invitation);
      const [{ invitation = "", detail, title, go }] = ways.splice(first, 1);
      const others = ways.map((way) => row(way, way.go));
      return [headline(invitation, detail), button(title, go, "primary"), ...others];
    });
  refresh();
  onReturn(dialog, refresh);
  return dialog;
}
