/** How a challenge went, adding one's name to its link's results, and trying again. */

/** @import {Challenge, Results, Summary} from "api" */
/** @import {Game} from "../play/game.js" */

import { boot, t } from "../boot.js";
import { button, make } from "../ui/dom.js";
import { nameForm } from "../ui/name_form.js";
import { actions, figure, figures } from "../ui/parts.js";
import { fill, get, post } from "../ui/requests.js";
import { leaving, makeSheet } from "../ui/sheet.js";
import { fetchResults, resultsTable } from "./results.js";

const REFUSALS = {
  not_found: "challenge.gone",
  not_possible: "challenge.not_added",
};

/**
 * @param {Summary} one
 * @param {Challenge} target
 */
function verdict({ over, score }, target) {
  if (!over) return make("p", {}, t("challenge.unfinished"));
  const lead = score - target.score;
  const entry = lead > 0 ? "challenge.won" : lead < 0 ? "challenge.lost" : "challenge.tied";
  const className = lead > 0 ? "outcome good" : "outcome";
  return make("p", { className }, t(entry, { count: Math.abs(lead) }));
}

/**
 * @param {string} id of a finished challenge
 * @param {(table: Results) => void} onAdded
 */
function resultForm(id, onAdded) {
  return nameForm(
    { label: "name.yours", action: "challenge.add", note: "challenge.public", lastUsed: null },
    (name, key) =>
      post("/games/{id}/result", { params: { id }, body: { name }, key, reasons: REFUSALS }),
    onAdded,
  );
}

/**
 * What became of a finished game's result. There is nothing to say while it can still be added.
 * @param {{score: number, submitted: boolean}} game
 * @param {Results} table
 */
function describeStanding({ score, submitted }, { results }) {
  const own = results.find((result) => result.own);
  if (!own || own.score < score) return submitted ? t("challenge.removed") : "";
  const entry = own.score > score ? "challenge.better_listed" : "challenge.listed";
  return t(entry, { rank: own.rank, score: own.score });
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
  const form = resultForm(one.id, (results) => {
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
  }

  showStanding(first);
  const again = leaving(() => game.act({ path: `replays/${token}/challenge` }));
  const href = `${boot.root}replays/${token}`;
  const watch = make("a", { className: "button", href }, t("challenge.watch"));
  const next = actions(one.over ? button(t("challenge.again"), again) : "", watch);
  return [form, standing, next, table.element];
}

/**
 * @param {Game} game
 * @param {string} id
 */
export function open(game, id) {
  const { dialog, body } = makeSheet(t("challenge.title"), "challenge");
  fill(body, async () => {
    const one = await get("/games/{id}", { params: { id } });
    const { challenge } = one;
    if (!challenge) return [make("p", { className: "empty" }, t("challenge.none"))];
    const scores = figures(
      figure("challenge.yours", one.score),
      figure("challenge.target", challenge.score),
    );
    const rest = make("div", { className: "column" });
    fill(rest, () => linkParts(game, one, challenge.token));
    return [verdict(one, challenge), scores, rest];
  });
  return dialog;
}
