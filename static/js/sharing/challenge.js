/** Who won a challenge, by the player's best attempt; sending that score; and trying again. */

/** @import {Results, Summary} from "api" */
/** @import {Game} from "../play/game.js" */

import { boot, t } from "../boot.js";
import { resumeGame } from "../play/resume.js";
import { button, make } from "../ui/dom.js";
import { nameForm } from "../ui/name_form.js";
import { actions, headline } from "../ui/parts.js";
import { allowing, fill, get, post } from "../ui/requests.js";
import { leaving, makeSheet } from "../ui/sheet.js";
import { fetchResults, resultsTable } from "./results.js";
import { bothScores, verdict } from "./verdict.js";

const REFUSALS = { not_found: "link.missing", not_possible: "challenge.not_added" };

/**
 * @param {string} id of a finished challenge
 * @param {Results} table
 * @param {(table: Results) => void} accepted
 */
const resultForm = (id, table, accepted) =>
  nameForm(null, t(table.public ? "leaderboard.public" : "challenge.public"), {
    label: t("play.send_score"),
    primary: true,
    send: (name, idempotencyKey) =>
      post("/games/{id}/result", {
        params: { id },
        body: { name },
        idempotencyKey,
        reasons: REFUSALS,
      }),
    accepted,
  });

/** What became of the score that the player sent. @param {Results} table */
function describeSending({ best, to_send, results }) {
  if (to_send || !best?.submitted) return "";
  return t(results.some(({ own }) => own) ? "challenge.sent" : "entry.removed");
}

/**
 * @param {Game} game
 * @param {Summary} one any of the player's attempts
 * @param {string} token
 * @param {Results} first
 */
function contents(game, one, token, first) {
  const latest = first.attempt ?? one;
  const best = first.best ?? latest;
  const table = resultsTable(token, first, offerSending);
  const form = make("div");
  const sending = make("p", { className: "sending", role: "status", tabIndex: -1 });
  const resume = () => resumeGame(game, latest.id);
  const replay = () => game.act({ path: `replays/${token}/challenge` });
  const play = latest.over
    ? button(t("challenge.again"), leaving(replay))
    : button(t("history.resume"), leaving(resume));

  /** @param {Results} results */
  function offerSending(results) {
    const { to_send } = results;
    form.replaceChildren(to_send ? resultForm(to_send, results, showSent) : "");
    form.hidden = !to_send;
    sending.textContent = describeSending(results);
    play.className = to_send ? "" : "primary";
  }

  /** @param {Results} results */
  function showSent(results) {
    table.show(results);
    offerSending(results);
    sending.focus();
  }

  offerSending(first);
  const href = `${boot.root}replays/${token}`;
  const watch = make("a", { className: "button", href }, t("challenge.watch"));
  const top = headline(verdict(best), bothScores(best, latest));
  return [top, form, sending, actions(play, watch), table.element];
}

/**
 * @param {Game} game
 * @param {string} id
 */
export function open(game, id) {
  const { dialog, body } = makeSheet(t("challenge.title"), "challenge");
  fill(body, async () => {
    const one = await get("/games/{id}", { params: { id } });
    if (!one.challenge) return [make("p", { className: "empty" }, t("missing.page"))];
    const { token } = one.challenge;
    const table = await fetchResults(token).catch(allowing("not_found"));
    if (table) return contents(game, one, token, table);
    return [headline(verdict(one), bothScores(one, null)), make("p", {}, t("link.missing"))];
  });
  return dialog;
}
