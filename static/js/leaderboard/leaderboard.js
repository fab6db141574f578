/** The top 100 of a size and spawn rule, or of a day, and the way onto it. */

/** @import {Leaderboard, Listing} from "api" */
/** @import {Game} from "../play/game.js" */
/** @import {State} from "../types.js" */

import { t } from "../boot.js";
import { readdress } from "../navigation/stack.js";
import { duration, whyUnranked } from "../play/labels.js";
import { make } from "../ui/dom.js";
import { nameForm } from "../ui/name_form.js";
import { column, headline, quiet, textButton } from "../ui/parts.js";
import { rankingRow, rankingTable } from "../ui/ranking_table.js";
import { moderatorsButton } from "../ui/remove_button.js";
import { fill } from "../ui/requests.js";
import { makeSheet } from "../ui/sheet.js";
import { icon } from "../ui/svg.js";
import { fetchLeaderboard, leaderboardOf, queryOf } from "./address.js";
import { entering } from "./entry.js";
import { leaderboardFilters } from "./filters.js";
import { changeEntry } from "./own_entry.js";
import { describeRank, ordinal } from "./rank.js";

/**
 * @param {Listing} entry
 * @param {boolean} moderator
 * @param {() => void} changed
 */
function row(entry, moderator, changed) {
  const { id, name, replay, seconds, own } = entry;
  const look = { className: "button", ariaLabel: t("leaderboard.watch", { name }) };
  const controls = [
    replay ? make("a", { href: replay, ...look }, icon("play")) : "",
    moderator && !own ? moderatorsButton(id, name, changed) : "",
  ];
  const time = seconds === null ? "" : make("small", { className: "time" }, duration(seconds));
  return rankingRow(entry, controls, [time]);
}

/** @param {Leaderboard} leaderboard */
function verdict({ entries, own, offer, closed }) {
  if (offer) {
    const words = { score: offer.game.score, place: ordinal(offer.rank) };
    return headline(t(entries.length ? "leaderboard.offer" : "leaderboard.offer_first", words));
  }
  if (own)
    return headline(describeRank(own.rank, entries.length), closed ? t("leaderboard.closed") : "");
  const title = entries.length
    ? t("leaderboard.top", { score: entries[0].score })
    : t("leaderboard.none");
  return headline(title, t(closed ? "leaderboard.closed" : "leaderboard.how"));
}

/**
 * Why the game in play is missing from the leaderboard that it would belong on.
 * @param {State | undefined} state
 * @param {string} address
 */
function whyMissing(state, address) {
  if (state?.standing !== "casual" || !address.startsWith(leaderboardOf(state))) return "";
  return quiet(t("leaderboard.in_play", { why: whyUnranked(state) }));
}

/**
 * @param {Leaderboard} leaderboard
 * @param {Node | string} remark
 * @param {() => void} changed
 */
function contents(leaderboard, remark, changed) {
  const { entries, own, offer, moderator = false } = leaderboard;
  const add = offer && { ...entering(offer.game.id, changed), primary: true };
  const below = own && !entries.some((entry) => entry.own) ? [own] : [];
  const rows = [...entries, ...below].map((entry) => row(entry, moderator, changed));
  return [
    verdict(leaderboard),
    add ? nameForm(offer.name, t("leaderboard.public"), add) : "",
    remark,
    own ? textButton(t("entry.change"), "", () => changeEntry(own, changed)) : "",
    rows.length ? rankingTable(rows) : "",
  ];
}

/**
 * @param {Game} game
 * @param {string} query the filters, as the server takes them; none means the game in play's
 */
export function open(game, query) {
  const { dialog, body } = makeSheet(t("menu.leaderboard"), "leaderboard");
  const wanted = query ? new URLSearchParams(query) : queryOf(leaderboardOf(game.state));
  const filters = leaderboardFilters(wanted, show);
  const list = column();

  function show() {
    fill(list, async () => {
      const address = await filters.address();
      if (!address) return [make("p", { className: "empty" }, t("leaderboard.bad_day"))];
      const leaderboard = await fetchLeaderboard(address);
      if (address === (await filters.address())) readdress(dialog, address);
      return contents(leaderboard, whyMissing(game.state, address), show);
    });
  }

  body.append(filters.element, list);
  show();
  return dialog;
}
