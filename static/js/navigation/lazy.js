/** Screens load when they are first opened, to keep the first visit small. */

/** @import {Game} from "../play/game.js" */
/** @import {Outcome} from "../types.js" */

import { boot, t } from "../boot.js";
import { attempt } from "../connection.js";
import { addStyles } from "../ui/dom.js";
import { notify } from "../ui/notice.js";

/**
 * The modules that load late, by their paths in static/js.
 * @typedef {{
 *   "daily/daily": typeof import("../daily/daily.js"),
 *   "daily/daily_card": typeof import("../daily/daily_card.js"),
 *   "daily/undo_question": typeof import("../daily/undo_question.js"),
 *   "devices/devices": typeof import("../devices/devices.js"),
 *   "devices/join": typeof import("../devices/join.js"),
 *   "history/history": typeof import("../history/history.js"),
 *   "leaderboard/leaderboard": typeof import("../leaderboard/leaderboard.js"),
 *   "learning/analysis": typeof import("../learning/analysis.js"),
 *   "learning/autoplay": typeof import("../learning/autoplay.js"),
 *   "learning/hint": typeof import("../learning/hint.js"),
 *   "learning/puzzles": typeof import("../learning/puzzles.js"),
 *   "learning/setup": typeof import("../learning/setup.js"),
 *   "navigation/menu": typeof import("../navigation/menu.js"),
 *   "navigation/router": typeof import("../navigation/router.js"),
 *   "sharing/challenge": typeof import("../sharing/challenge.js"),
 *   "learning/learn": typeof import("../learning/learn.js"),
 *   "settings/more": typeof import("../settings/more.js"),
 *   "settings/settings": typeof import("../settings/settings.js"),
 *   "sharing/win": typeof import("../sharing/win.js"),
 *   "sharing/share": typeof import("../sharing/share.js"),
 * }} LazyModules
 */

/** @type {Promise<unknown> | undefined} */
let shared;
let failures = 0;

/** @param {string} path */
async function fetchCatalogue(path) {
  /** @type {Outcome<Record<string, string>>} */
  const { answer } = await attempt({ path });
  if (!answer || answer.error) throw new Error("no catalogue");
  return answer;
}

/** English comes first, and stands wherever the player's language has no entry. */
async function addWords() {
  Object.assign(boot.words, ...(await Promise.all(boot.catalogues.map(fetchCatalogue))));
}

/**
 * A module, once the words and styles of the later screens are there too.
 * If that fails, the player is told and the result is undefined.
 * @template {keyof LazyModules} Name
 * @param {Name} name
 * @returns {Promise<LazyModules[Name] | undefined>}
 */
export async function loadModule(name) {
  shared ??= Promise.all([
    addWords(),
    addStyles(new URL("../../css/screens.css", import.meta.url)),
  ]);
  // A browser remembers a failed import, so another try needs another address.
  const retry = failures ? `?${failures}` : "";
  try {
    return (await Promise.all([import(`../${name}.js${retry}`), shared]))[0];
  } catch {
    failures++;
    shared = undefined;
    notify("note", { text: t("play.not_loaded") });
  }
}

/**
 * @param {string} address a name from router.js, and perhaps more: "history/3"
 * @param {Game} game
 */
export const openScreen = async (address, game) =>
  (await loadModule("navigation/router"))?.open(address, game);

/**
 * Show the screen that the address names, now and after every Back or Forward.
 * @param {Game} game
 */
export function followAddress(game) {
  const follow = async (/** @type {Event | null} */ event) =>
    (await loadModule("navigation/router"))?.follow(game, !event);
  addEventListener("popstate", follow);
  if (location.hash || history.state) follow(null);
}
