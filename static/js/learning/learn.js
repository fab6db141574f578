/** The place for getting better. It leads with the step that would teach this player most. */

/** @import {LessonProgress} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { button } from "../ui/dom.js";
import { badge, headline, row, split } from "../ui/parts.js";
import { fill, get } from "../ui/requests.js";
import { leaving, makeSheet, onReturn } from "../ui/sheet.js";
import { habitProgress } from "./habit_progress.js";
import { lessonAbout, lessonList, lessonName } from "./lesson_list.js";
import { fetchPuzzles } from "./puzzles.js";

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
  const [{ due }, { games }] = await Promise.all([fetchPuzzles(), get("/games")]);
  const latest = games.find(({ reviewable, imported }) => reviewable && !imported);
  const puzzles = {
    title: t("learn.puzzles"),
    detail: t(due ? "learn.puzzles_detail" : "puzzles.none"),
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
      const { state } = game;
      if (state?.over) game.act({ path: "new", body: { from: { id: state.id, moves: 0 } } });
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
  const { dialog, body } = makeSheet(t("menu.learn"), "wide");
  const take = (/** @type {string} */ id) => openScreen(`lesson/${id}`, game);

  /** @param {LessonProgress} lesson */
  const leadWithLesson = ({ id, solved }) => [
    headline(t("learn.next", { lesson: lessonName(id) }), lessonAbout(id)),
    button(t(solved ? "history.resume" : "learn.start"), () => take(id), "primary"),
  ];

  /** @param {Way[]} ways loses the one that leads */
  function leadWithWay(ways) {
    const first = ways.findIndex((way) => way.invitation);
    const [{ invitation = "", detail, title, go }] = ways.splice(first, 1);
    return [headline(invitation, detail), button(title, go, "primary")];
  }

  const refresh = () =>
    fill(body, async () => {
      const [{ lessons, next }, ways, habits] = await Promise.all([
        get("/lessons"),
        waysToLearn(game),
        habitProgress(),
      ]);
      const lesson = lessons.find(({ id }) => id === next);
      const lead = lesson ? leadWithLesson(lesson) : leadWithWay(ways);
      const others = ways.map((way) => row(way, way.go));
      return [split([...lead, lessonList(lessons, take)], [...others, habits])];
    });
  refresh();
  onReturn(dialog, refresh);
  return dialog;
}
