/**
 * This travels in the head of the game's page, and runs while the main script is on its way. It
 * asks for a newcomer's first game, paints the first board, and keeps the keys that are pressed.
 * handover.js takes the game and the keys from it.
 */

/** @import {State} from "../types.js" */
/** @import {HeadStart} from "./handover.js" */

import { boot } from "../boot.js";
import { attempt, newIdempotencyKey } from "../connection.js";
import { chosenRules, preference } from "../settings/preferences.js";
import { byId } from "../ui/dom.js";
import { lastShown, paint } from "./first_paint.js";
import { installWorker, reloadIfStale, tidyAddress } from "./installation.js";

/** Milliseconds, after which the queue tries again in its usual way. */
const TIMEOUT = 2000;

/** @type {HeadStart} */
const headStart = { keys: [], keepKey: (event) => headStart.keys.push(event) };
addEventListener("keydown", headStart.keepKey);
Object.assign(window, { headStart });

/** @type {State | undefined} */
const known = boot.state ?? lastShown();

if (!known && !boot.away) {
  const call = { path: "new", idempotencyKey: newIdempotencyKey(), body: chosenRules() };
  headStart.firstGame = attempt(call, { timeout: TIMEOUT });
}
const { firstGame } = headStart;

tidyAddress();
if (boot.cached) {
  // The server leaves the root's attributes empty here, since preferences change after caching.
  const { dataset } = document.documentElement;
  for (const name of Object.keys(dataset)) dataset[name] = preference(name);
  reloadIfStale();
}

/** The body has been parsed by now, and the main script has yet to run. */
async function paintFirstBoard() {
  // A board kept for a player whom the server says it does not know is not shown again.
  if (known && (boot.state || boot.away)) return paint(known);
  const answer = (await firstGame)?.answer;
  const isHandedOver = !headStart.firstGame;
  if (answer?.board && !isHandedOver) paint(answer);
}
document.addEventListener("readystatechange", paintFirstBoard, { once: true });

/** On a slow link a newcomer's game, which is small, must not queue behind the main script. */
function fetchMainScript() {
  const script = byId("script");
  if (script.dataset.src) script.setAttribute("src", script.dataset.src);
}
document.addEventListener("readystatechange", fetchMainScript, { once: true });

// The worker's downloads wait until the board can be played.
addEventListener("load", () => Promise.resolve(firstGame).then(installWorker));
