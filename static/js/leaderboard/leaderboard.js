/** The top 100 of a size and spawn rule, or of a day, and the way onto it. */

/** @import {Leaderboard, Listing, Standing, Today} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { readdress } from "../navigation/stack.js";
import { make } from "../ui/dom.js";
import { rankingRow, rankingTable } from "../ui/ranking_table.js";
import { Failure, fill, get } from "../ui/requests.js";
import { makeSheet } from "../ui/sheet.js";
import { leaderboardOf } from "./address.js";
import { entryForm, standingOf } from "./entry_form.js";
import { leaderboardFilters } from "./filters.js";

/** @param {string} text */
const quiet = (text) => make("p", { className: "quiet" }, text);

/** @param {Listing} entry */
function row(entry) {
  const { name, replay } = entry;
  const ariaLabel = t("board.watch_whose", { name });
  const watch = replay ? [make("a", { href: replay, ariaLabel }, t("board.watch"))] : [];
  return rankingRow(entry, [], watch);
}

/** @param {Leaderboard} leaderboard */
function table({ entries, own, closed }) {
  if (!entries.length) {
    return [make("p", { className: "empty" }, t(closed ? "board.closed_empty" : "board.none"))];
  }
  const hasReplays = Boolean(entries[0].replay);
  const below = own && !entries.some((entry) => entry.own) ? [own] : [];
  return [
    closed ? quiet(t("board.closed")) : "",
    rankingTable([...entries, ...below].map(row), hasReplays ? ["replay.title"] : []),
    hasReplays ? "" : quiet(t("board.replays_later")),
    quiet(t("board.proof")),
  ];
}

/**
 * The standing of the player's game for a leaderboard: their attempt at that day's board, or else
 * the game in play. The server refuses this for a game that has no ending, or has been deleted.
 * @param {string} address the leaderboard's
 * @param {Game} game
 * @param {Today} today
 */
async function ownStanding(address, { state }, today) {
  const games = [today.game, today.yesterday?.game, state];
  const own = games.find((one) => one && leaderboardOf(one) === address);
  try {
    return own ? await standingOf(own.id) : null;
  } catch (error) {
    if (error instanceof Failure && error.refusal) return null;
    throw error;
  }
}

/**
 * @param {Leaderboard} leaderboard
 * @param {Standing | null} standing of the game that the player may want to put on it
 * @param {() => void} submitted
 */
function contents(leaderboard, standing, submitted) {
  const { entries, own } = leaderboard;
  const place = own ? make("p", {}, t("board.own", { rank: own.rank, score: own.score })) : "";
  if (!standing?.game.submittable) return [place, ...table(leaderboard)];
  const { score } = standing.game;
  if (own && own.score >= score) {
    return [place, quiet(t("board.not_better", { score })), ...table(leaderboard)];
  }
  const offer = make("p", {}, t("board.offer", { score, rank: standing.rank }));
  const others = entries.length ? table(leaderboard) : [];
  return [place, offer, entryForm(standing, submitted), ...others];
}

/**
 * The filters, and the leaderboard that they pick.
 * @param {Game} game
 * @param {URLSearchParams} wanted
 * @param {(address: string) => void} picked
 */
async function filtered(game, wanted, picked) {
  const today = await get("/daily");
  const list = make("div", { className: "column" });
  const filters = leaderboardFilters(wanted, today.day, show);

  /** @param {string} address */
  async function load(address) {
    const query = Object.fromEntries(new URLSearchParams(address.split("?")[1]));
    const [leaderboard, standing] = await Promise.all([
      get("/leaderboard", { query }),
      ownStanding(address, game, today),
    ]);
    return contents(leaderboard, standing, show);
  }

  function show() {
    const address = filters.address();
    if (address) {
      picked(address);
      fill(list, () => load(address));
    } else {
      list.replaceChildren(make("p", { className: "empty" }, t("board.bad_day")));
    }
  }

  show();
  return [filters.line, list];
}

/**
 * @param {Game} game
 * @param {string} query the filters, as the server takes them; none means the game in play's
 */
export function open(game, query) {
  const { dialog, body } = makeSheet(t("play.leaderboard"), "leaderboard");
  const wanted = new URLSearchParams(
    query || (game.state && leaderboardOf(game.state).split("?")[1]),
  );
  fill(body, () => filtered(game, wanted, (address) => readdress(dialog, address)));
  return dialog;
}
