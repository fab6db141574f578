/** Wiring: input → command → intent → game (queue, retry, state) → view. */

/** @import {Direction} from "./types.js" */

import { boot } from "./boot.js";
import { Game } from "./game.js";
import { listenToKeys } from "./input/keyboard.js";
import { listenToSwipes } from "./input/swipe.js";
import { openScreen } from "./lazy.js";
import { chosenRules } from "./preferences.js";
import { focusBoard, listenToButtons } from "./view/controls.js";
import { byId } from "./view/dom.js";
import { resultIsOpen } from "./view/result.js";
import { createScreen } from "./view/screen.js";
import { applyLook } from "./view/theme.js";

const DIRECTIONS = ["left", "right", "up", "down"];
const SCREENS = ["menu", "hint", "autoplay", "review", "share"];

/** @returns {{path: string, body: object}} */
const fresh = () => ({ path: "new", body: chosenRules(game.state?.rules) });

/** @param {string} command a direction, "start", a screen, or a route that takes no fields */
function run(command) {
  if (SCREENS.includes(command)) openScreen(command, game);
  else if (command === "start") game.act(fresh());
  else if (!DIRECTIONS.includes(command)) game.act({ path: command });
  else if (!resultIsOpen()) game.act(/** @type {Direction} */ (command));
}

const game = new Game(createScreen(run), fresh);

listenToButtons(run);
listenToSwipes(byId("board"), (dir) => {
  focusBoard();
  run(dir);
});
listenToKeys((command) => {
  if (!resultIsOpen()) focusBoard();
  run(command);
});

addEventListener("focus", () => game.refresh());
document.addEventListener("visibilitychange", () => document.hidden || game.refresh());
addEventListener("pagehide", () => game.leave());
addEventListener("pageshow", (event) => event.persisted && game.refresh());

applyLook();
game.begin(boot);
// A request that was on its way at the reload may have landed after the page was built.
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (visit?.type !== "navigate") game.refresh();
