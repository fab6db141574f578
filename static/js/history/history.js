/** History: the player's progress, their games, and what they can do with their data. */

/** @import {History, Totals} from "api" */
/** @import {Game} from "../play/game.js" */

import { boot, t } from "../boot.js";
import { openScreen } from "../navigation/lazy.js";
import { leaveForBoard, readdress } from "../navigation/stack.js";
import { confirmRequest } from "../ui/confirmation.js";
import { button, make } from "../ui/dom.js";
import { actions, figure, figures, section } from "../ui/parts.js";
import { fill, get, post } from "../ui/requests.js";
import { makeSheet, repeatable } from "../ui/sheet.js";
import { fileButtons } from "./files.js";
import { analysisOf, gameRow } from "./game_row.js";
import { improvementSection } from "./improvement.js";

const DELETE_QUESTION = {
  title: "history.delete",
  warning: "history.warning",
  accept: "history.delete_all",
  decline: "history.keep",
};

const confirmDeleting = () =>
  confirmRequest(DELETE_QUESTION, async () => {
    await post("/forget");
    await leaveForBoard();
    location.reload();
  });

/** @param {Totals} totals */
function totalFigures({ games, won, moves }) {
  const rate = (won / Math.max(1, games)).toLocaleString(boot.language, {
    style: "percent",
    maximumFractionDigits: 1,
  });
  return figures(
    figure("history.games", games),
    figure("history.won", won),
    figure("history.rate", rate),
    figure("history.moves", moves),
  );
}

/** @param {number} page */
const fetchPage = (page) => get("/games", { query: { page } });

/**
 * @param {Game} game
 * @param {string} firstPage
 */
export function open(game, firstPage) {
  const { body, dialog } = makeSheet(t("menu.history"), "history");

  /**
   * @param {History} history
   * @param {number} page
   */
  function listing({ games, pages, totals, improvement }, page) {
    if (!games.length) return [make("p", { className: "empty" }, t("history.none"))];
    const list = make("ul", { className: "games" }, ...games.map((one) => gameRow(game, one)));
    const pager = actions(
      page > 1 ? repeatable(button(t("history.newer"), () => turn(page - 1))) : "",
      page < pages ? repeatable(button(t("history.older"), () => turn(page + 1))) : "",
    );
    if (page > 1) return [list, pager];
    const how = make("p", { className: "quiet" }, t("history.how"));
    return [
      improvementSection(improvement),
      section("history.list", totalFigures(totals), how, list, pages > 1 ? pager : ""),
    ];
  }

  /** @param {number} asked */
  function turn(asked) {
    fill(body, async () => {
      let history = await fetchPage(asked);
      const page = Math.max(1, Math.min(asked, history.pages));
      if (page !== asked) history = await fetchPage(page);
      readdress(dialog, page > 1 ? `history/${page}` : "history");
      const listed = make("section", {}, ...listing(history, page));

      const files = fileButtons(async (only) => {
        await fill(listed, async () => listing(await fetchPage(page), page));
        if (only && dialog.open) openScreen(analysisOf(only), game);
      });
      const bound = t("history.bound", { games: history.most_games });
      const deleteButton = button(t("history.delete"), confirmDeleting, "danger");
      return [
        listed,
        section("history.data", files, make("p", { className: "quiet" }, bound), deleteButton),
      ];
    });
  }

  turn(Number(firstPage) || 1);
  return dialog;
}
