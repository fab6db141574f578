/** Which screen an address means, and loading it. */

/** @import {Game} from "../game.js" */

import { t } from "../boot.js";
import { loadScreen } from "../lazy.js";
import { notify } from "../view/notice.js";
import * as stack from "./stack.js";
import * as trail from "./trail.js";

const GAME_ID = /^\/[\w-]{1,64}$/;

/**
 * Each screen, and what may follow its name in an address. Its module is screens/NAME.js, whose
 * `open(game, detail, name)` returns a sheet's dialog; `detail` is what follows the "/" or "?".
 * @type {Record<string, RegExp>}
 */
const SCREENS = {
  menu: /^$/,
  history: /^(\/[1-9]\d{0,5})?$/,
  daily: /^$/,
  leaderboard: /^(\?.*)?$/,
  replay: GAME_ID,
  review: GAME_ID,
  share: GAME_ID,
  challenge: GAME_ID,
  devices: /^$/,
  join: /^$/,
  setup: /^$/,
  puzzles: /^$/,
};

/** The screens whose module has another name. @type {Record<string, string>} */
const MODULES = { replay: "analysis", review: "analysis" };

/** These act on the game in play, so no address may start them. */
const COMMANDS = ["hint", "autoplay"];

/** @param {string} address */
function isScreen(address) {
  const name = trail.nameOf(address);
  return Object.hasOwn(SCREENS, name) && SCREENS[name].test(address.slice(name.length));
}

/**
 * Load a screen's module, and give the function that builds its dialog.
 * @param {string} address
 * @param {Game} game
 * @param {string} [secret] a detail that no address may hold
 * @returns {Promise<(() => HTMLDialogElement) | undefined>}
 */
async function builderOf(address, game, secret) {
  const name = trail.nameOf(address);
  const module = await loadScreen(MODULES[name] ?? name);
  return module && (() => module.open(game, secret ?? address.slice(name.length + 1), name));
}

/**
 * Open a screen over the one in view. Without its game's id, it is about the game in play.
 * @param {string} address
 * @param {Game} game
 */
export async function open(address, game) {
  if (COMMANDS.includes(address)) return (await loadScreen(address))?.open(game);
  const whole = SCREENS[address] === GAME_ID ? `${address}/${game.state?.id ?? ""}` : address;
  if (isScreen(whole)) stack.push(whole, (one) => builderOf(one, game));
}

/**
 * Show what the browser's present entry names.
 * @param {Game} game
 * @param {boolean} atPageLoad
 */
export function follow(game, atPageLoad) {
  const joinKey = trail.takeJoinKey();
  if (trail.absorbOwnStep()) return;
  const addresses = trail.read() ?? trail.claimEntry(atPageLoad ? null : stack.addresses());
  // A question is not asked again after a reload or Forward.
  const screens = addresses.filter(isScreen);
  if (addresses.some((address) => address !== trail.QUESTION && !isScreen(address))) {
    notify("note", { text: t("missing.screen") });
  }
  if (joinKey !== undefined) stack.discard("join"); // which was about another link
  stack.become(screens, (one) => builderOf(one, game, one === "join" ? joinKey : undefined));
}
