/** The top 100 of a size and spawn rule, or of a day, and the way onto it. */

/** @import {Game} from "../play/game.js" */
/** @import {Today} from "../daily/daily_card.js" */
/** @import {Standing} from "./entry_form.js" */

import { boot, t } from "../boot.js";
import { askForToday } from "../daily/daily_card.js";
import { readdress } from "../navigation/stack.js";
import { make } from "../ui/dom.js";
import { ask, Failure, fill } from "../ui/requests.js";
import { makeSheet } from "../ui/sheet.js";
import { leaderboardOf } from "./address.js";
import { entryForm, standingOf } from "./entry_form.js";
import { leaderboardFilters } from "./filters.js";

/**
 * @typedef {{rank: number, name: string, score: number, top_tile: number, replay: string | null,
 *   own: boolean}} Entry
 * @typedef {{entries: Entry[], own: Entry | null, closed?: boolean}} Leaderboard
 */

/** @param {string} text */
const quiet = (text) => make("p", { className: "quiet" }, text);

/** @param {Entry} entry */
function row({ rank, name, score, replay, own }) {
  const cells = [
    rank.toLocaleString(boot.language),
    make("span", {}, make("bdi", {}, name), " ", own ? make("small", {}, t("board.you")) : ""),
    score.toLocaleString(boot.language),
  ];
  if (replay) {
    const ariaLabel = t("board.watch_whose", { name });
    cells.push(make("a", { href: replay, ariaLabel }, t("board.watch")));
  }
  return make("tr", { className: own ? "own" : "" }, ...cells.map((cell) => make("td", {}, cell)));
}

/** @param {Leaderboard} leaderboard */
function table({ entries, own, closed }) {
  if (!entries.length) {
    return [make("p", { className: "empty" }, t(closed ? "board.closed_empty" : "board.none"))];
  }
  const hasReplays = Boolean(entries[0].replay);
  const heads = ["board.rank", "board.name", "play.score", ...(hasReplays ? ["replay.title"] : [])];
  const below = own && !entries.some((entry) => entry.own) ? [own] : [];
  return [
    closed ? quiet(t("board.closed")) : "",
    make(
      "table",
      { className: "ranking" },
      make("thead", {}, make("tr", {}, ...heads.map((key) => make("th", {}, t(key))))),
      make("tbody", {}, ...[...entries, ...below].map(row)),
    ),
    hasReplays ? "" : quiet(t("board.replays_later")),
    quiet(t("board.proof")),
  ];
}

/**
 * The id of the finished game that the player may want to put on a leaderboard: their attempt
 * at that day's board, or else the game in play.
 * @param {string} address the leaderboard's
 * @param {Game} game
 * @param {Today} today
 */
function finishedGameFor(address, { state }, today) {
  const inPlay = state && ((state.over && state.ranked) || state.continues) ? state : null;
  const attempts = [today.game, today.yesterday?.game].filter((one) => one?.over);
  return [...attempts, inPlay].find((one) => one && leaderboardOf(one) === address)?.id;
}

/**
 * The leaderboard is still shown if the game has gone, as when another tab has deleted it.
 * @param {string} id
 */
const standingIfKept = (id) =>
  standingOf(id).catch((error) => {
    if (error instanceof Failure && error.refusal) return null;
    throw error;
  });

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
  const today = await askForToday();
  const list = make("div", { className: "column" });
  const filters = leaderboardFilters(wanted, today.day, show);

  /** @param {string} address */
  async function load(address) {
    const id = finishedGameFor(address, game, today);
    /** @type {[Leaderboard, Standing | null]} */
    const [leaderboard, standing] = await Promise.all([
      ask({ path: address }),
      id ? standingIfKept(id) : null,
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
