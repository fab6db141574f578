/** The other screens, with their styles and words, are fetched once the board can be played. */

/** @import {Game} from "../play/game.js" */
/** @import {Outcome} from "../types.js" */
/** @typedef {typeof import("../screens.js")} Screens */

import { boot, t } from "../boot.js";
import { attempt } from "../connection.js";
import { reload } from "../opening/reload.js";
import { make } from "../ui/dom.js";
import { notify } from "../ui/notice.js";

/** The server has been upgraded, and no longer has the files that go with this page. */
class Outdated extends Error {}

/** @type {Promise<Screens> | undefined} */
let loading;
let failures = 0;

/** @param {string} path */
async function fetchCatalogue(path) {
  /** @type {Outcome<Record<string, string>>} */
  const { answer } = await attempt({ path });
  if (answer?.error === "not_found") throw new Outdated();
  if (!answer || answer.error) throw new Error("no catalogue");
  return answer;
}

/** @param {string} href */
const addStyles = (href) =>
  new Promise((onload, onerror) => {
    document.head.append(make("link", { rel: "stylesheet", href, onload, onerror }));
  });

/** @returns {Promise<Screens>} */
async function fetchScreens() {
  // A browser remembers a failed import, so another try needs another address.
  const retry = failures ? `?${failures}` : "";
  const beside = (/** @type {string} */ name) => new URL(name + retry, import.meta.url).href;
  const code = Promise.all([import(beside("screens.js")), addStyles(beside("screens.css"))]);
  code.catch(() => {}); // The words are awaited first, since only their failure tells its cause.
  Object.assign(boot.words, await fetchCatalogue(boot.catalogue + retry));
  return (await code)[0];
}

function fetchScreensOnce() {
  loading ??= fetchScreens().catch((error) => {
    failures++;
    loading = undefined;
    throw error;
  });
  return loading;
}

/** What screens.js exports. If it cannot be had, the player is told and the result is undefined. */
export async function loadScreens() {
  try {
    const screens = await fetchScreensOnce();
    notify("loading");
    return screens;
  } catch (error) {
    notify(
      "loading",
      error instanceof Outdated
        ? { text: t("play.updated"), action: [t("play.reload"), reload] }
        : { text: t("play.out_of_reach") },
    );
  }
}

/**
 * @param {string} address a name from router.js, and perhaps more: "history/3"
 * @param {Game} game
 */
export const openScreen = async (address, game) => (await loadScreens())?.open(address, game);

/**
 * Show the screen that the address names, now and after every Back or Forward.
 * With none named, fetch the screens as soon as the game has nothing to wait for.
 * @param {Game} game
 */
export function followAddress(game) {
  const follow = async (/** @type {Event | null} */ event) =>
    (await loadScreens())?.follow(game, !event);
  addEventListener("popstate", follow);
  if (location.hash || history.state) follow(null);
  // Nobody has asked for a screen yet, so a failure is not worth a word.
  else game.whenIdle(() => fetchScreensOnce().catch(() => {}));
}
