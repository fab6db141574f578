/** Wiring for the page of a shared game. It leaves the visitor's game alone unless asked. */

/** @import {NewGame} from "api" */

import { boot } from "../boot.js";
import { guardSecondClicks } from "../play/input/second_click.js";
import { FrameCache } from "../replay/frame_cache.js";
import { viewer } from "../replay/viewer.js";
import { applyLook } from "../settings/theme.js";
import { byId, make } from "../ui/dom.js";
import { fill, get, post, reporting } from "../ui/requests.js";
import { fetchResults, resultsTable } from "./results.js";

const { token, moves } = /** @type {NonNullable<typeof boot.shared>} */ (boot.shared);
const params = { token };
const reasons = { not_found: "link.missing" };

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
  const results = make("div");
  fill(results, async () => [resultsTable(token, await fetchResults(token)).element]);
  view.side.append(results);
  return [view.element];
}

applyLook();
guardSecondClicks();
byId("beat").onclick = reporting(byId("not-started"), () =>
  post("/replays/{token}/challenge", { params, reasons }).then(goToBoard),
);
fill(byId("viewer"), showGame);
