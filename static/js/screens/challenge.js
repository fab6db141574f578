/** How a challenge went, adding one's name to its link's results, and trying again. */

/** @import {Game} from "../game.js" */
/** @import {Challenge, Summary} from "../types.js" */
/** @import {Results} from "./results.js" */

import { boot, t } from "../boot.js";
import { newKey } from "../connection.js";
import { prefer, preference } from "../preferences.js";
import { button, make } from "../view/dom.js";
import { ask, fill, reporting } from "./asking.js";
import { fetchResults, resultsTable } from "./results.js";
import { actions, figures, leaving, makeSheet } from "./sheet.js";

const REFUSALS = {
  bad_request: "challenge.bad_name",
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
function nameForm(id, onAdded) {
  const field = make("input", { required: true, value: preference("name") });
  field.setAttribute("autocomplete", "nickname");
  const problem = make("p", { className: "problem", role: "alert" });
  const progress = make("p", { className: "quiet", role: "status" });

  async function add() {
    const name = field.value.trim();
    const call = { path: `games/${id}/result`, key: newKey(), body: { name } };
    try {
      let answer = await ask(call, REFUSALS);
      // A long game is checked a part at a time, and only the last answer holds the table.
      while (!answer.results) {
        progress.textContent = t("challenge.adding");
        answer = await ask(call, REFUSALS);
      }
      prefer("name", name);
      onAdded(answer);
    } finally {
      progress.textContent = "";
    }
  }

  const send = reporting(problem, add);
  const form = make(
    "form",
    { className: "copyable" },
    make("label", { className: "field" }, t("challenge.name"), field),
    make("button", { className: "primary" }, t("challenge.add")),
    problem,
    progress,
    make("p", { className: "quiet" }, t("challenge.public")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    send();
  };
  return form;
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
  const form = nameForm(one.id, (results) => {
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
    /** @type {Summary} */
    const one = await ask({ path: `games/${id}` });
    const { challenge } = one;
    if (!challenge) return [make("p", { className: "empty" }, t("challenge.none"))];
    const scores = figures([
      ["challenge.yours", one.score],
      ["challenge.target", challenge.score],
    ]);
    const rest = make("div", { className: "column" });
    fill(rest, () => linkParts(game, one, challenge.token));
    return [verdict(one, challenge), scores, rest];
  });
  return dialog;
}
