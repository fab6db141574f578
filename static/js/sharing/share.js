/** What can be done with a finished game: a link, the leaderboard, and a daily result. */

/** @import {Summary} from "api" */
/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import { resultSection } from "../daily/daily_card.js";
import { leaderboardOf } from "../leaderboard/address.js";
import { entryForm, standingOf } from "../leaderboard/entry_form.js";
import { openScreen } from "../navigation/lazy.js";
import { copyable } from "../ui/clipboard.js";
import { button, make } from "../ui/dom.js";
import { nameForm } from "../ui/name_form.js";
import { section } from "../ui/parts.js";
import { fill, get, post } from "../ui/requests.js";
import { makeSheet } from "../ui/sheet.js";

/**
 * @param {Summary} one
 * @param {string | null} lastUsed the name on the player's latest leaderboard entry
 */
function linkSection({ id, daily }, lastUsed) {
  const words = { label: "share.by", action: "share.create", note: "share.name_shown" };
  const form = nameForm(
    { ...words, optional: true, lastUsed },
    (name) => post("/games/{id}/share", { params: { id }, body: { name } }),
    ({ url }, name) => {
      const link = copyable(t("share.link"), url);
      const shown = t(name ? "share.with_name" : "share.without_name", { name });
      form.replaceWith(link, make("p", { className: "quiet" }, shown));
      link.querySelector("button")?.focus();
    },
  );
  const about = t(daily ? "share.link_daily" : "share.link_about");
  return section("share.link", make("p", {}, about), form);
}

/**
 * @param {Game} game
 * @param {string} id
 */
export function open(game, id) {
  const { dialog, body } = makeSheet(t("play.share"));
  fill(body, async () => {
    const asked = await get("/games/{id}", { params: { id } });
    const unfinished = [make("p", { className: "empty" }, t("share.unfinished"))];
    if (!asked.over && !asked.continues) return unfinished;
    const standing = await standingOf(id);
    // While a game goes on after an undo, what there is to share is the ending that it had.
    const one = asked.over ? asked : standing.game;
    const look = button(t("play.leaderboard"), () => openScreen(leaderboardOf(one), game));
    const { score } = standing.game;
    const which = standing.game.id === one.id ? "" : t("share.first_ending", { score });
    return [
      make("p", { className: "quiet" }, t("play.result", { score: one.score, count: one.moves })),
      one.daily ? await resultSection(one, one.daily) : "",
      linkSection(one, standing.name),
      standing.game.ranked
        ? section("play.leaderboard", which && make("p", {}, which), entryForm(standing), look)
        : section("play.leaderboard", entryForm(standing)),
    ];
  });
  return dialog;
}
