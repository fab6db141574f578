/**
 * This travels inside the game's page, and runs while the main script is on its way. It asks for a
 * newcomer's first game, and keeps the keys that are pressed. handover.js takes both from it.
 */

/** @import {HeadStart} from "./handover.js" */

import { boot } from "../boot.js";
import { attempt, newIdempotencyKey } from "../connection.js";
import { chosenRules } from "../settings/preferences.js";

/** Milliseconds, after which the queue tries again in its usual way. */
const TIMEOUT = 2000;

/** @type {HeadStart} */
const headStart = { keys: [], keepKey: (event) => headStart.keys.push(event) };
addEventListener("keydown", headStart.keepKey);

if (!boot.state && !boot.away) {
  const call = { path: "new", key: newIdempotencyKey(), body: chosenRules() };
  headStart.firstGame = attempt(call, { timeout: TIMEOUT });
}

Object.assign(window, { headStart });
