/** Wiring for the page of a shared game. It leaves the visitor's game alone unless asked. */

import { boot } from "../boot.js";
import { newKey } from "../connection.js";
import { guardSecondClicks } from "../play/input/second_click.js";
import { FrameCache } from "../replay/frame_cache.js";
import { viewer } from "../replay/viewer.js";
import { applyLook } from "../settings/theme.js";
import { byId, make } from "../ui/dom.js";
import { ask, fill, reporting } from "../ui/requests.js";
import { fetchResults, resultsTable } from "./results.js";

const { token, moves } = /** @type {NonNullable<typeof boot.shared>} */ (boot.shared);

/**
 * Start a game, and go to the first screen to play it.
 * @param {string} path
 * @param {object} body
 */
async function start(path, body) {
  await ask({ path, key: newKey(), body }, { not_found: "replay.missing" });
  location.assign(boot.root);
  // The button stays busy while this page is leaving, and works again if Back returns to it.
  await new Promise((resume) => addEventListener("pageshow", resume, { once: true }));
}

async function showGame() {
  const cache = new FrameCache(`replays/${token}/frames`, "replay.missing");
  const options = { over: true, reviewed: false, shared: true };
  const view = viewer(cache, await cache.around(moves), (body) => start("new", body), options);
  const results = make("div");
  fill(results, async () => [resultsTable(token, await fetchResults(token)).element]);
  view.side.append(results);
  return [view.element];
}

applyLook();
guardSecondClicks();
byId("beat").onclick = reporting(byId("not-started"), () =>
  start(`replays/${token}/challenge`, {}),
);
fill(byId("viewer"), showGame);
