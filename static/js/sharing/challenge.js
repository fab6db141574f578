/** Who won a challenge, adding one's name to its link's results, and trying again. */

/** @import {Results, Summary} from "api" */
/** @import {Game} from "../play/game.js" */

import { boot, t } from "../boot.js";
import { diagram } from "../play/board/diagram.js";
import { boardScreen } from "../replay/board_screen.js";
import { button, make } from "../ui/dom.js";
import { nameForm } from "../ui/name_form.js";
import { actions, column, headline } from "../ui/parts.js";
import { fill, get, post } from "../ui/requests.js";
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
  nameForm(null, t(table.public ? "challenge.public_entry" : "challenge.public"), {
    label: t("challenge.add"),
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

/**
 * What became of a finished game's result. There is nothing to say while it can still be added.
 * @param {{score: number, submitted: boolean}} game
 * @param {Results} table
 */
function describeStanding({ score, submitted }, { results }) {
  const own = results.find((result) => result.own);
  if (!own || own.score < score) return submitted ? t("results.removed") : "";
  return t(own.score > score ? "leaderboard.better" : "challenge.listed");
}

/**
 * All that needs the link to be still there: the name form, trying again, and the table.
 * @param {Game} game
 * @param {Summary} one
 * @param {string} token
 */
async function linkParts(game, one, token) {
  const first = await fetchResults(token);
  const table = resultsTable(token, first, showStanding);
  const standing = make("p", { role: "status", tabIndex: -1 });
  const replay = leaving(() => game.act({ path: `replays/${token}/challenge` }));
  const again = button(t("challenge.again"), replay);
  const form = resultForm(one.id, first, (results) => {
    one.submitted = true;
    table.show(results);
    showStanding(results);
    standing.focus();
  });

  /** @param {Results} results */
  function showStanding(results) {
    const noRoom = results.full && !results.results.some(({ own }) => own);
    standing.textContent = one.over ? describeStanding(one, results) : "";
    form.hidden = !one.over || noRoom || standing.textContent !== "";
    again.className = form.hidden ? "primary" : "";
  }

  showStanding(first);
  const href = `${boot.root}replays/${token}`;
  const watch = make("a", { className: "button", href }, t("challenge.watch"));
  return [form, standing, actions(one.over ? again : "", watch), table.element];
}

/**
 * @param {Game} game
 * @param {string} id
 */
export function open(game, id) {
  const { dialog, body } = makeSheet(t("challenge.title"), "wide");
  fill(body, async () => {
    const one = await get("/games/{id}", { params: { id } });
    const { challenge } = one;
    if (!challenge) return [make("p", { className: "empty" }, t("challenge.none"))];
    const rest = column();
    fill(rest, () => linkParts(game, one, challenge.token));
    const heading = headline(verdict(one), bothScores(one));
    return [boardScreen("", heading, diagram(one.board).element, rest).element];
  });
  return dialog;
}
