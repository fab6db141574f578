/** Wiring: input → command → intent → game (queue, retry, state) → view. */

/** @import {Direction} from "./types.js" */

import { boot } from "./boot.js";
import { Game } from "./game.js";
import { listenToKeys } from "./input/keyboard.js";
import { guardSecondClicks } from "./input/second_press.js";
import { listenToSwipes } from "./input/swipe.js";
import { followAddress, loadScreen, openScreen } from "./lazy.js";
import { chosenRules, ownRules } from "./preferences.js";
import { focusBoard, listenToButtons } from "./view/controls.js";
import { resultIsOpen } from "./view/result.js";
import { createScreen } from "./view/screen.js";
import { applyLook } from "./view/theme.js";

const DIRECTIONS = ["left", "right", "up", "down"];
const SCREENS = [
  "menu",
  "hint",
  "autoplay",
  "review",
  "share",
  "leaderboard",
  "daily",
  "challenge",
];

/** @returns {{path: string, body: object}} */
const newGame = () => ({ path: "new", body: chosenRules(ownRules(game.state)) });

/** By its id, so that asking twice does not swap it out again. */
const restore = () => game.act({ path: "restore", body: { id: game.state?.worth_restoring?.id } });

/** The day's one ranked attempt is not given up without a question. */
async function undo() {
  const { daily, ranked, over } = game.state ?? {};
  if (daily && ranked && !over) (await loadScreen("undoing"))?.undoWithConsent(game);
  else game.act({ path: "undo" });
}

/** @param {string} command a direction, "start", a screen, or a route that takes no fields */
function run(command) {
  if (SCREENS.includes(command)) openScreen(command, game);
  else if (command === "start") game.act(newGame());
  else if (command === "restore") restore();
  else if (command === "undo") undo();
  else if (!DIRECTIONS.includes(command)) game.act({ path: command });
  else if (!resultIsOpen()) game.act(/** @type {Direction} */ (command));
}

/** @type {Game} */
const game = new Game(
  createScreen(run, () => game.automatic),
  newGame,
);

/** @param {string} command */
function runFromBoard(command) {
  if (!resultIsOpen()) focusBoard();
  run(command);
}

guardSecondClicks();
listenToButtons(run);
listenToSwipes(runFromBoard);
listenToKeys(runFromBoard);

addEventListener("focus", () => game.refresh());
document.addEventListener("visibilitychange", () => document.hidden || game.refresh());
addEventListener("pagehide", () => game.leave());
addEventListener("pageshow", (event) => event.persisted && game.refresh());

applyLook();
game.begin(boot);
followAddress(game);
// A request that was on its way at the reload may have landed after the page was built.
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (visit?.type !== "navigate") game.refresh();
