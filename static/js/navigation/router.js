/** Which screen an address means, and loading it. */

/** @import {Game} from "../play/game.js" */
/** @import {LazyModules} from "./lazy.js" */

import { t } from "../boot.js";
import { notify } from "../ui/notice.js";
import * as browserHistory from "./browser_history.js";
import { loadModule } from "./lazy.js";
import * as stack from "./stack.js";

const GAME_ID = /^\/[\w-]{1,64}$/;
const NOTHING = /^$/;

/**
 * A screen's module has `open(game, detail, name)`, which returns a sheet's dialog.
 * @typedef {{open: (game: Game, detail: string, name: string) => HTMLDialogElement}} Screen
 * @typedef {{[Name in keyof LazyModules]: LazyModules[Name] extends Screen ? Name : never}} Screens
 */

/**
 * Each screen's module, and the `detail` that may follow its name in an address.
 * @type {Record<string, {module: Screens[keyof Screens], detail: RegExp}>}
 */
const SCREENS = {
  menu: { module: "navigation/menu", detail: NOTHING },
  settings: { module: "settings/settings", detail: NOTHING },
  more: { module: "settings/more", detail: NOTHING },
  learn: { module: "learning/learn", detail: NOTHING },
  history: { module: "history/history", detail: /^(\/[1-9]\d{0,5})?$/ },
  daily: { module: "daily/daily", detail: NOTHING },
  leaderboard: { module: "leaderboard/leaderboard", detail: /^(\?.*)?$/ },
  replay: { module: "learning/analysis", detail: GAME_ID },
  review: { module: "learning/analysis", detail: GAME_ID },
  setup: { module: "learning/setup", detail: NOTHING },
  puzzles: { module: "learning/puzzles", detail: NOTHING },
  share: { module: "sharing/share", detail: GAME_ID },
  challenge: { module: "sharing/challenge", detail: GAME_ID },
  devices: { module: "devices/devices", detail: NOTHING },
  join: { module: "devices/join", detail: NOTHING },
};

/** @param {string} address */
function isScreen(address) {
  const name = browserHistory.nameOf(address);
  return Object.hasOwn(SCREENS, name) && SCREENS[name].detail.test(address.slice(name.length));
}

/**
 * Load a screen's module, and give the function that builds its dialog.
 * @param {string} address
 * @param {Game} game
 * @param {string} [secret] a detail that no address may hold
 * @returns {Promise<(() => HTMLDialogElement) | undefined>}
 */
async function builderOf(address, game, secret) {
  const name = browserHistory.nameOf(address);
  const module = await loadModule(SCREENS[name].module);
  return module && (() => module.open(game, secret ?? address.slice(name.length + 1), name));
}

/**
 * Open a screen over the one in view. Without its game's id, it is about the game in play.
 * @param {string} address
 * @param {Game} game
 */
export async function open(address, game) {
  if (address === "share_win") return (await loadModule("sharing/win"))?.open(game);
  // These two act on the game in play, so they are no screens: no address may start them.
  if (address === "hint" || address === "autoplay") {
    return (await loadModule(`learning/${address}`))?.open(game);
  }
  const whole =
    SCREENS[address]?.detail === GAME_ID ? `${address}/${game.state?.id ?? ""}` : address;
  if (isScreen(whole)) stack.push(whole, (one) => builderOf(one, game));
}

/**
 * Show what the browser's present entry names.
 * @param {Game} game
 * @param {boolean} atPageLoad
 */
export function follow(game, atPageLoad) {
  const joinKey = browserHistory.takeJoinKey();
  if (browserHistory.absorbOwnStep()) return;
  const addresses =
    browserHistory.read() ?? browserHistory.claimEntry(atPageLoad ? null : stack.addresses());
  // A question is not asked again after a reload or Forward.
  const screens = addresses.filter(isScreen);
  if (addresses.some((address) => address !== browserHistory.QUESTION && !isScreen(address))) {
    notify("note", { text: t("missing.screen") });
  }
  if (joinKey !== undefined) stack.discard("join"); // which was about another link
  stack.become(screens, (one) => builderOf(one, game, one === "join" ? joinKey : undefined));
}
