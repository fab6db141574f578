/** Wiring for the page of a shared game. It leaves the visitor's game alone unless asked. */

/** @import {NewGame, Results} from "api" */

import { boot, t } from "../boot.js";
import { guardSecondClicks } from "../play/input/second_click.js";
import { FrameCache } from "../replay/frame_cache.js";
import { viewer } from "../replay/viewer.js";
import { applyLook } from "../settings/theme.js";
import { byId, make } from "../ui/dom.js";
import { fill, get, post, reporting } from "../ui/requests.js";
import { fetchResults, resultsTable } from "./results.js";
import { bothScores, verdict } from "./verdict.js";

const { token, moves } = /** @type {NonNullable<typeof boot.shared>} */ (boot.shared);
const params = { token };
const reasons = { not_found: "link.missing" };
const results = make("div");
const tableBeside = make("div", {}, results);

/** Go to the first screen, to play the game that has just been started. */
async function goToBoard() {
  location.assign(boot.root);
  // The button stays busy while this page is leaving, and works again if Back returns to it.
  await new Promise((resume) => addEventListener("pageshow", resume, { once: true }));
}

async function showGame() {
  const cache = new FrameCache((start) =>
    get("/replays/{token}/frames", { params, query: { start }, reasons }),
  );
  const options = { over: true, shared: true };
  /** @param {NewGame} body */
  const play = (body) => post("/new", { body }).then(goToBoard);
  const view = viewer(cache, await cache.around(moves), play, options);
  view.side.append(tableBeside);
  return [view.element];
}

/**
 * Tell a visitor who has taken up the challenge how they stand, and offer their next step.
 * @param {Results} table
 */
function greet({ attempt, best, to_send }) {
  if (!attempt) return;
  byId("invitation").textContent = best ? verdict(best) : bothScores(attempt, null);
  byId("beat").textContent = t(attempt.over ? "challenge.again" : "history.resume");
  byId("beat").className = to_send ? "" : "primary";
  Object.assign(byId("add"), { hidden: !to_send, href: `${boot.root}#challenge/${to_send}` });
}

/** A moderator may have removed the name in the headline. @param {Results} table */
function forgetSender({ name }) {
  if (!name) byId("sender").textContent = t("challenge.someone");
}

/** The table comes before the board for those who have finished the challenge. */
function showTable() {
  fill(results, async () => {
    const table = await fetchResults(token);
    greet(table);
    (table.best ? byId("table-first") : tableBeside).append(results);
    return [resultsTable(token, table, forgetSender).element];
  });
}

applyLook();
guardSecondClicks();
byId("beat").onclick = reporting(byId("not-started"), () =>
  post("/replays/{token}/challenge", { params, body: { resume: true }, reasons }).then(goToBoard),
);
fill(byId("viewer"), showGame);
showTable();
addEventListener("pageshow", ({ persisted }) => persisted && showTable());
