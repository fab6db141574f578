/** What can be done with a finished game: the leaderboard, a link, and a daily result. */

/** @import {Game} from "../game.js" */
/** @import {Summary} from "../types.js" */
/** @import {Today} from "./daily.js" */

import { t } from "../boot.js";
import { newKey } from "../connection.js";
import { openScreen } from "../lazy.js";
import { prefer, preference } from "../preferences.js";
import { button, make } from "../view/dom.js";
import { ask, fill, reporting } from "./asking.js";
import { copyable } from "./copying.js";
import { dailyResult } from "./daily.js";
import { leaderboardOf } from "./rules.js";
import { makeSheet, section } from "./sheet.js";

/**
 * @param {Game} game
 * @param {Summary} one
 */
function submitting(game, one) {
  const look = button(t("menu.leaderboard"), () => openScreen(leaderboardOf(one), game));
  if (one.submitted) return [make("p", {}, t("share.already")), look];
  if (!one.ranked) return [make("p", { className: "quiet" }, t("share.unranked"))];
  const key = newKey(); // one for all tries, in case only the answer was lost
  const field = make("input", { required: true, value: preference("name") });
  field.setAttribute("autocomplete", "nickname");
  const outcome = make("p", { className: "problem", role: "alert" });
  const send = reporting(outcome, async () => {
    const call = { path: `games/${one.id}/submit`, key, body: { name: field.value } };
    /** @type {{rank?: number, name: string, listed: boolean}} */
    let entry;
    do entry = await ask(call, { bad_request: "share.bad_name", not_possible: "share.impossible" });
    while (!entry.rank);
    prefer("name", entry.name);
    outcome.className = "";
    outcome.textContent = t(entry.listed ? "share.listed" : "share.better", { rank: entry.rank });
    form.replaceWith(look);
    look.focus();
  });
  const form = make(
    "form",
    { className: "copyable" },
    make("label", { className: "field" }, t("board.name"), field),
    make("button", { className: "primary" }, t("share.submit")),
    make("p", { className: "quiet" }, t("share.public")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    send();
  };
  return [outcome, form];
}

/** @param {Summary} one */
function linking({ id, daily }) {
  const problem = make("p", { className: "problem", role: "alert" });
  const reveal = reporting(problem, async () => {
    /** @type {{url: string}} */
    const { url } = await ask({ path: `games/${id}/share`, key: newKey() });
    const link = copyable(t("share.link"), url);
    create.replaceWith(link);
    link.querySelector("button")?.focus();
  });
  const create = button(t("share.create"), reveal);
  const about = t(daily ? "share.link_daily" : "share.link_about");
  return [make("p", { className: "quiet" }, about), create, problem];
}

/**
 * @param {Game} game
 * @param {string} id
 */
export function open(game, id) {
  const { dialog, body } = makeSheet(t("play.share"));
  fill(body, async () => {
    /** @type {Summary} */
    const one = await ask({ path: `games/${id}` });
    if (!one.over) return [make("p", { className: "empty" }, t("share.unfinished"))];
    /** @type {Today | null} */
    const today = one.daily ? await ask({ path: "daily" }) : null;
    return [
      section("menu.leaderboard", ...submitting(game, one)),
      section("share.link", ...linking(one)),
      today ? section("daily.result", dailyResult(one, today.streak)) : "",
    ];
  });
  return dialog;
}
