/** Screens load when they are first opened, to keep the first visit small. */

/** @import {Game} from "./game.js" */

import { boot, t } from "./boot.js";
import { attempt } from "./connection.js";
import { addStyles } from "./view/dom.js";
import { notify } from "./view/notice.js";

const STYLES = ["screens", "coach", "records", "analysis", "player", "challenge"];

/** @type {Promise<unknown> | undefined} */
let shared;
let failures = 0;

async function addWords() {
  const { answer } = await attempt({ path: boot.catalogue });
  if (!answer || answer.error) throw new Error("no catalogue");
  Object.assign(boot.words, answer);
}

/**
 * A module of screens/, once the words and styles that all of them need are there too.
 * If that fails, the player is told and the result is undefined.
 * @param {string} name
 */
export async function loadScreen(name) {
  shared ??= Promise.all([
    addWords(),
    ...STYLES.map((style) => addStyles(new URL(`../css/${style}.css`, import.meta.url))),
  ]);
  // A browser remembers a failed import, so another try needs another address.
  const retry = failures ? `?${failures}` : "";
  try {
    return (await Promise.all([import(`./screens/${name}.js${retry}`), shared]))[0];
  } catch {
    failures++;
    shared = undefined;
    notify("note", { text: t("play.not_loaded") });
  }
}

/**
 * @param {string} address a name from screens/router.js, and perhaps more: "history/3"
 * @param {Game} game
 */
export const openScreen = async (address, game) =>
  (await loadScreen("router"))?.open(address, game);

/**
 * Show the screen that the address names, now and after every Back or Forward.
 * @param {Game} game
 */
export function followAddress(game) {
  const follow = async (/** @type {Event | null} */ event) =>
    (await loadScreen("router"))?.follow(game, !event);
  addEventListener("popstate", follow);
  if (location.hash || history.state) follow(null);
}
