/** The player's games and totals, and deleting them all. */

/** @import {Game} from "../game.js" */
/** @import {Summary} from "../types.js" */

import { boot, t } from "../boot.js";
import { newKey } from "../connection.js";
import { openScreen } from "../lazy.js";
import { button, make } from "../view/dom.js";
import { ask, fill, reporting } from "./asking.js";
import { chart } from "./chart.js";
import { describeRules, unrankedLabels } from "./rules.js";
import { actions, askFirst, figures, leaving, makeSheet, repeatable } from "./sheet.js";
import { leaveForBoard, readdress } from "./stack.js";

/**
 * @typedef {{games: Summary[], page: number, pages: number, scores: [string, number][],
 *   totals: {games: number, won: number, win_rate: number, moves: number}, most_games: number}} History
 */

/** @param {string} time */
const when = (time) =>
  new Date(time).toLocaleString(boot.language, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Game} game
 * @param {Summary} one
 */
function row(game, one) {
  const { id, over, top_tile, score } = one;
  const short = top_tile < 1e4 ? top_tile : `${top_tile / 1024}K`;
  const label = t("history.top", { tile: `${top_tile}` });
  const tile = make("span", { className: "tile", role: "img", ariaLabel: label }, `${short}`);
  tile.dataset.value = `${top_tile}`;
  const notes = [
    one.daily ? t("play.daily") : describeRules(one),
    when(one.started),
    ...unrankedLabels(one),
  ];
  const resume = leaving(() => game.act({ path: "restore", body: { id } }));
  return make(
    "li",
    {},
    tile,
    make(
      "p",
      {},
      make("strong", {}, t("history.points", { count: score })),
      make("small", {}, notes.join(" · ")),
    ),
    actions(
      one.reviewable
        ? button(t("play.review"), () => openScreen(`review/${id}`, game))
        : button(t("replay.title"), () => openScreen(`replay/${id}`, game)),
      over
        ? button(t("play.share"), () => openScreen(`share/${id}`, game))
        : button(t("history.resume"), resume),
    ),
  );
}

function confirmForgetting() {
  const problem = make("p", { className: "problem", role: "alert" });
  const forget = reporting(problem, async () => {
    await ask({ path: "forget", key: newKey() });
    await leaveForBoard();
    location.reload();
  });
  const confirm = button(t("history.delete_all"), forget, "danger");
  const explanation = [make("p", {}, t("history.warning")), problem];
  askFirst(t("history.delete"), explanation, confirm, t("history.keep"));
}

/** @param {History} history */
function overview({ totals, scores }) {
  const rate = (totals.won / Math.max(1, totals.games)).toLocaleString(boot.language, {
    style: "percent",
    maximumFractionDigits: 1,
  });
  const parts = [
    figures([
      ["history.games", totals.games],
      ["history.won", totals.won],
      ["history.rate", rate],
      ["history.moves", totals.moves],
    ]),
  ];
  if (scores.length < 2) return parts;
  const element = chart({
    title: t("history.chart"),
    points: scores.map(([, score], index) => [index, score]),
    describe: (index) =>
      `${when(scores[index][0])} · ${t("history.points", { count: scores[index][1] })}`,
  });
  return [...parts, element];
}

/**
 * @param {Game} game
 * @param {string} firstPage
 */
export function open(game, firstPage) {
  const { body, dialog } = makeSheet(t("menu.history"), "history");

  /** @param {number} page */
  const fetchPage = (page) => /** @type {Promise<History>} */ (ask({ path: `games?page=${page}` }));

  /** @param {number} asked */
  function turn(asked) {
    fill(body, async () => {
      let history = await fetchPage(asked);
      const page = Math.max(1, Math.min(asked, history.pages));
      if (page !== asked) history = await fetchPage(page);
      readdress(dialog, page > 1 ? `history/${page}` : "history");
      const { games, pages } = history;
      const pager = actions(
        page > 1 ? repeatable(button(t("history.newer"), () => turn(page - 1))) : "",
        page < pages ? repeatable(button(t("history.older"), () => turn(page + 1))) : "",
      );
      const list = make("ul", { className: "games" }, ...games.map((one) => row(game, one)));
      return [
        ...(games.length
          ? [...(page === 1 ? overview(history) : []), list]
          : [make("p", { className: "empty" }, t("history.none"))]),
        pages > 1 ? pager : "",
        make("p", { className: "quiet" }, t("history.bound", { games: history.most_games })),
        button(t("history.delete"), confirmForgetting, "danger"),
      ];
    });
  }

  turn(Number(firstPage) || 1);
  return dialog;
}
