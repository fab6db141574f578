/** Which screen an address means. */

/** @import {Game} from "../play/game.js" */

import { t } from "../boot.js";
import * as daily from "../daily/daily.js";
import * as devices from "../devices/devices.js";
import * as join from "../devices/join.js";
import * as history from "../history/history.js";
import * as leaderboard from "../leaderboard/leaderboard.js";
import * as moderator from "../leaderboard/moderator.js";
import * as analysis from "../learning/analysis.js";
import * as autoplay from "../learning/autoplay.js";
import * as hint from "../learning/hint.js";
import * as learn from "../learning/learn.js";
import * as lesson from "../learning/lesson.js";
import * as puzzles from "../learning/puzzles.js";
import * as setup from "../learning/setup.js";
import * as more from "../settings/more.js";
import * as settings from "../settings/settings.js";
import * as challenge from "../sharing/challenge.js";
import * as share from "../sharing/share.js";
import * as win from "../sharing/win.js";
import { notify } from "../ui/notice.js";
import * as browserHistory from "./browser_history.js";
import * as menu from "./menu.js";
import * as stack from "./stack.js";

const GAME_ID = /^\/[\w.-]{1,64}$/;
const GAME_AND_MOVE = /^\/[\w.-]{1,64}(\/[1-9]\d{0,8})?$/;
const LESSON_ID = /^\/[a-z]{1,32}$/;
const NOTHING = /^$/;

/**
 * A screen's module has `open(game, detail, name)`, which returns a sheet's dialog.
 * @typedef {{open: (game: Game, detail: string, name: string) => HTMLDialogElement}} Screen
 */

/**
 * Each screen's module, and the `detail` that may follow its name in an address.
 * @type {Record<string, {module: Screen, detail: RegExp}>}
 */
const SCREENS = {
  menu: { module: menu, detail: NOTHING },
  settings: { module: settings, detail: NOTHING },
  more: { module: more, detail: NOTHING },
  learn: { module: learn, detail: NOTHING },
  lesson: { module: lesson, detail: LESSON_ID },
  history: { module: history, detail: /^(\/[1-9]\d{0,5})?$/ },
  daily: { module: daily, detail: /^(\/\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01]))?$/ },
  leaderboard: { module: leaderboard, detail: /^(\?.*)?$/ },
  replay: { module: analysis, detail: GAME_AND_MOVE },
  review: { module: analysis, detail: GAME_AND_MOVE },
  setup: { module: setup, detail: NOTHING },
  puzzles: { module: puzzles, detail: NOTHING },
  share: { module: share, detail: GAME_ID },
  challenge: { module: challenge, detail: GAME_ID },
  devices: { module: devices, detail: NOTHING },
  join: { module: join, detail: NOTHING },
  moderator: { module: moderator, detail: NOTHING },
};

/** @param {string} address */
function isScreen(address) {
  const name = browserHistory.nameOf(address);
  return Object.hasOwn(SCREENS, name) && SCREENS[name].detail.test(address.slice(name.length));
}

/**
 * A screen's dialog.
 * @param {string} address
 * @param {Game} game
 * @param {string} [secret] a detail that no address may hold
 */
function build(address, game, secret) {
  const name = browserHistory.nameOf(address);
  return SCREENS[name].module.open(game, secret ?? address.slice(name.length + 1), name);
}

/**
 * Open a screen over the one in view. Without its game's id, it is about the game in play.
 * @param {string} address
 * @param {Game} game
 */
export function open(address, game) {
  if (address === "share_win") return win.open(game);
  // These two act on the game in play, so they are no screens: no address may start them.
  if (address === "hint") return hint.open(game);
  if (address === "autoplay") return autoplay.open(game);
  const needsGame = [GAME_ID, GAME_AND_MOVE].includes(SCREENS[address]?.detail);
  const whole = needsGame ? `${address}/${game.state?.id ?? ""}` : address;
  if (isScreen(whole)) stack.push(whole, (one) => build(one, game));
}

/**
 * Show what the browser's present entry names.
 * @param {Game} game
 * @param {boolean} atPageLoad
 */
export function follow(game, atPageLoad) {
  const { screen, secret } = browserHistory.takeSecret();
  if (browserHistory.absorbOwnStep()) return;
  const addresses =
    browserHistory.read() ?? browserHistory.claimEntry(atPageLoad ? null : stack.addresses());
  // A question is not asked again after a reload or Forward.
  const screens = addresses.filter(isScreen);
  if (addresses.some((address) => address !== browserHistory.QUESTION && !isScreen(address))) {
    notify("note", { text: t("missing.screen") });
  }
  if (screen) stack.discard(screen); // which was about another link
  stack.become(screens, (one) => build(one, game, one === screen ? secret : undefined));
}
