/** "Your games": the player's progress, their friends, and then their games, a page at a time. */

/** @import {History} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { leaveForBoard, readdress } from "../navigation/stack.js";
import { button, make, repeatable } from "../ui/dom.js";
import { actions, headline, split } from "../ui/parts.js";
import { fill, get, wasSignedOut } from "../ui/requests.js";
import { keepFresh, makeSheet, onReturn } from "../ui/sheet.js";
import { friendsSection } from "./friends.js";
import { gameRow } from "./game_row.js";
import { progress, totalFigures } from "./progress.js";

const REFRESH_INTERVAL = 20000;

/**
 * What changes whenever a game is played.
 * @param {History} history
 */
const gist = ({ games, totals }) => `${games.map(({ id, moves }) => [id, moves])} ${totals.moves}`;

/**
 * That page, or the last if there are fewer.
 * @param {number} page
 */
async function fetchPage(page) {
  const history = await get("/games", { query: { page } });
  return page > history.pages ? get("/games", { query: { page: history.pages } }) : history;
}

/**
 * @param {Game} game
 * @param {string} firstPage
 */
export function open(game, firstPage) {
  const { body, dialog } = makeSheet(t("menu.history"), "history wide");
  const friends = friendsSection(game);
  /** @type {History | undefined} */
  let shown;

  /** @param {History} history */
  function listing({ games, best_ids, page, pages }) {
    if (!games.length) return [button(t("history.play"), leaveForBoard, "primary")];
    const rows = games.map((one) => gameRow(game, one, best_ids.includes(one.id)));
    const pager = actions(
      page > 1 ? repeatable(button(t("history.newer"), () => turn(page - 1))) : "",
      page < pages ? repeatable(button(t("history.older"), () => turn(page + 1))) : "",
    );
    return [make("ul", { className: "games" }, ...rows), pages > 1 ? pager : ""];
  }

  /** @param {History} history */
  async function front(history) {
    // On a phone the columns follow one another, and news should not need scrolling to.
    const [above, beside] = (await friends.load()) ? [friends.element, ""] : ["", friends.element];
    const { games, totals } = history;
    const all = games.length ? [make("h3", {}, t("history.all")), totalFigures(totals)] : [];
    const signedOut = !games.length && (await wasSignedOut());
    const left = signedOut ? [headline(t("devices.signed_out"))] : progress(history);
    return split([above, ...left], [beside, ...all, ...listing(history)]);
  }

  /** @param {number} wanted */
  function turn(wanted) {
    shown = undefined;
    fill(body, async () => {
      const history = await fetchPage(wanted);
      const { page, pages } = history;
      shown = history;
      readdress(dialog, page > 1 ? `history/${page}` : "history");
      if (page === 1) return [await front(history)];
      const title = headline(t("history.page", { page, pages }));
      return [title, ...listing(history)];
    });
  }

  keepFresh(dialog, REFRESH_INTERVAL, async () => {
    const before = shown;
    if (!before) return;
    const now = await fetchPage(before.page);
    if (shown === before && gist(now) !== gist(before)) turn(now.page);
  });
  // The screens that open from here can send a link or add a score.
  onReturn(dialog, () => friends.element.isConnected && friends.refresh());
  turn(Number(firstPage) || 1);
  return dialog;
}
